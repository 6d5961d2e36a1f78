#pragma once

#include <filesystem>
#include <string>

#include "engine/base/files.h"
#include "engine/base/os/process.h"

namespace framemill::inline base {

/// The Python that makes environments. A packaged Framemill has one beside it, which need not be in PATH.
inline std::string basePython() {
    const std::filesystem::path packaged = framemillProgram().parent_path() / "python3";
    return pathExists(packaged) ? packaged.string() : "python3";
}

}  // namespace framemill::inline base
