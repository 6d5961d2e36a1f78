#pragma once

#include "app/command.h"

namespace framemill {

Command runCommand();
Command planCommand();
Command workflowsCommand();
Command blocksCommand();

}  // namespace framemill
