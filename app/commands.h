#pragma once

#include "app/command.h"

namespace framemill::app {

Command runCommand();
Command planCommand();
Command compareCommand();
Command benchCommand();
Command shardCommand();
Command summaryCommand();
Command countingCommand();
Command reviewCommand();
Command correctCommand();
Command exportCommand();
Command evaluateCommand();
Command batchProcessingCommand();
Command dataStagingCommand();
Command rfCloudCommand();
Command modelsCommand();
Command modelCheckCommand();
Command workflowsCommand();
Command blocksCommand();
Command doctorCommand(const std::string& version);

/// For `framemill` alone: becomes the window, which is a program of its own so that this one needs no Qt.
int openWindow(const Context& context);

}  // namespace framemill::app
