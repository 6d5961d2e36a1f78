#pragma once

#include "app/command.h"

namespace framemill {

Command runCommand();

}  // namespace framemill
