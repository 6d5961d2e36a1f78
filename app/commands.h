#pragma once

#include "app/command.h"

namespace framemill {

Command runCommand();
Command planCommand();
Command exportCommand();
Command batchProcessingCommand();
Command dataStagingCommand();
Command rfCloudCommand();
Command modelsCommand();
Command workflowsCommand();
Command blocksCommand();

}  // namespace framemill
