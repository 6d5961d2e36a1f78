#include "engine/results/job_warnings.h"

#include "engine/base/files.h"
#include "engine/base/json.h"
#include "engine/results/output_folder.h"

namespace framemill::results {

std::vector<std::string> readJobWarnings(const std::filesystem::path& outputFolder) {
    const std::filesystem::path report = OutputFolder(outputFolder).report();
    if (!pathExists(report)) return {};
    const auto document =
        JsonDocument::ifValid(readFile(report, mostMebibytesOfReport), JsonAuthor::Framemill);
    if (!document) return {};
    std::vector<std::string> warnings;
    for (const Json warning : document->root()["warnings"].elements())
        warnings.emplace_back(warning.string());
    return warnings;
}

}  // namespace framemill::results
