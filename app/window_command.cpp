#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include <unistd.h>

#include "app/commands.h"
#include "engine/base/errors.h"
#include "engine/base/os/process.h"

namespace framemill::app {

int openWindow(const Context& context) {
    const auto isSet = [](const char* name) {
        const char* value = std::getenv(name);
        return value && *value != '\0';
    };
    if (std::ranges::none_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, isSet))
        throw Refusal("There is no display to open the window on. `framemill --help` lists the commands.");
    const std::filesystem::path window = framemillProgram().parent_path() / "framemill-gui";
    execl(window.c_str(), window.c_str(), "--data-dir", context.dataFolder.c_str(), nullptr);
    throw Refusal("The window's program, " + window.string() +
                  ", cannot be started: " + std::strerror(errno) +
                  ". Install Framemill again, or see `framemill --help` for the commands.");
}

}  // namespace framemill::app
