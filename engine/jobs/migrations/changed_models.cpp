#include "engine/jobs/migrations/changed_models.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "engine/base/units.h"
#include "engine/jobs/prepared_job.h"

namespace framemill::jobs {
namespace {

/// A sentence; empty if all are read as they were.
std::string changeOfModels(const JobRecord& job) {
    PreparedJob prepared(job.settings(), job.store().dataFolder());
    for (const std::string& id : prepared.modelIds())
        if (const std::string change = prepared.models().changeSinceFirstRelease(id); !change.empty())
            return fmt::format("Model '{}' gives other results than in Framemill 0.1.0, since now {}.", id,
                               change);
    return "";
}

/// The inputs that have rows of release 0.1.0. None if it has no others, and is not about to get any.
std::vector<std::string> inputsAboutToBeMixed(const JobRecord& job, const InputComparison& comparison) {
    const std::set<std::string> dropped(comparison.dropped.begin(), comparison.dropped.end());
    bool mixes = !comparison.fresh.empty() || !comparison.outdated.empty() || !comparison.reopened.empty();
    std::vector<std::string> paths;
    Ledger(job).forEachKnown([&](const KnownInput& known) {
        mixes |= !known.isFinished && !dropped.contains(known.path);
        mixes |= known.hasRows && !known.isOfFirstRelease;
        if (known.isOfFirstRelease && !known.isOutdated) paths.push_back(known.path);
    });
    if (!mixes) paths.clear();
    return paths;
}

std::optional<size_t> listedFileNamed(const JobInputs& inputs, const std::string& path) {
    const std::vector<media::InputFile>& files = inputs.listing.files;
    const auto found = std::ranges::lower_bound(files, path, {}, &media::InputFile::relativePath);
    if (found == files.end() || found->relativePath != path || !found->exists()) return std::nullopt;
    return size_t(found - files.begin());
}

}  // namespace

void upgradeIdentity(JobRecord job, const JobIdentity& identity) {
    if (identity.hash == identity.hashOfFirstRelease || job.identity().hash != identity.hashOfFirstRelease)
        return;
    bool hasLaterRows = false;
    Ledger(job).forEachKnown(
        [&](const KnownInput& known) { hasLaterRows |= known.hasRows && !known.isOfFirstRelease; });
    if (!hasLaterRows) job.setIdentity(identity);
}

std::vector<LogRecord> outdateRowsOfChangedModels(const JobRecord& job, const JobInputs& inputs,
                                                  InputComparison& comparison) {
    const std::vector<std::string> paths = inputsAboutToBeMixed(job, comparison);
    const std::string change = paths.empty() ? "" : changeOfModels(job);
    if (change.empty()) return {};

    std::map<std::string, size_t> moved;
    for (const InputComparison::Move& move : comparison.moves) moved[move.from] = move.to;
    std::set<size_t> outdated(comparison.outdated.begin(), comparison.outdated.end());
    int64_t redone = 0, gone = 0;
    for (const std::string& path : paths) {
        const auto move = moved.find(path);
        const std::optional<size_t> file = move != moved.end() ? move->second : listedFileNamed(inputs, path);
        if (!file)
            ++gone;
        else if (outdated.insert(*file).second)
            ++redone;
    }
    comparison.outdated.assign(outdated.begin(), outdated.end());
    comparison.changes.replaced += redone;
    std::erase_if(comparison.notReplayed,
                  [&](const std::string& path) { return std::ranges::binary_search(paths, path); });

    std::vector<LogRecord> notes;
    if (redone > 0)
        notes.push_back({Severity::Warning, "changed_model",
                         fmt::format("{} So that all rows are alike, the job does {} again, and sets the old "
                                     "rows aside.",
                                     change, formatCount(redone, "file"))});
    if (gone > 0)
        notes.push_back({Severity::Warning, "changed_model",
                         fmt::format("{} The old rows of {} stay until the job can read them again.", change,
                                     formatCount(gone, "missing file"))});
    return notes;
}

}  // namespace framemill::jobs
