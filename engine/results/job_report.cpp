#include "engine/results/job_report.h"

#include "engine/base/files.h"
#include "engine/results/output_folder.h"

namespace framemill::results {

std::optional<JsonDocument> readJobReport(const std::filesystem::path& outputFolder) {
    const std::filesystem::path report = OutputFolder(outputFolder).report();
    if (!pathExists(report)) return {};
    return JsonDocument::ifValid(readFile(report, mostMebibytesOfReport), JsonAuthor::Framemill);
}

std::vector<std::string> readJobWarnings(const std::filesystem::path& outputFolder) {
    const auto document = readJobReport(outputFolder);
    if (!document) return {};
    std::vector<std::string> warnings;
    for (const Json warning : document->root()["warnings"].elements())
        warnings.emplace_back(warning.string());
    return warnings;
}

}  // namespace framemill::results
