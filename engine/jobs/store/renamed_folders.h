#pragma once

// Users delete the photos that show nothing, and later rename the folder. The rows of those photos must stay
// with the others, or one camera would become two.

#include <functional>
#include <map>
#include <string>

namespace framemill::jobs {

/// By the names that inputs have had so far, those that they have now.
using PresentNames = std::map<std::string, std::string>;

/// What tells a folder that was renamed from one whose last few files were taken out.
struct RenamingSigns {
    /// Whether `name` lies in the very folder in which the job saw `former`.
    std::function<bool(const std::string& former, const std::string& name)> hasKeptFolder;
    std::function<bool(const std::string& folder)> exists;
};

/// Takes all inputs that have rows, with an empty name for those whose file is gone. Gives those of the
/// latter whose folder was renamed, with the names that they would have now, which others may have taken.
PresentNames namesInRenamedFolders(const PresentNames& inputs, const RenamingSigns& signs);

/// Drops those of `followed` that would take the name of one of `inputs`, or of each other.
void dropTakenNames(PresentNames& followed, const PresentNames& inputs);

}  // namespace framemill::jobs
