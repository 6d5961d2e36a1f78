#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace framemill::app {

struct Check {
    /// `Limited` works, but less well than it could.
    enum class Verdict { Ok, Limited, Broken };

    std::string name;
    Verdict verdict = Verdict::Ok;
    /// What was found and, unless all is well, the remedy.
    std::string finding;
};

/// Tries the GPU, the decoders, the job store and the disk. A part that throws is `Broken`.
std::vector<Check> checkThisMachine(const std::filesystem::path& dataFolder);

}  // namespace framemill::app
