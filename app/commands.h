#pragma once

#include "app/command.h"

namespace framemill {

Command runCommand();
Command workflowsCommand();
Command blocksCommand();

}  // namespace framemill
