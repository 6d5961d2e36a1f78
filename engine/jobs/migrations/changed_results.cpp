#include "engine/jobs/migrations/changed_results.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "engine/base/units.h"
#include "engine/jobs/prepared_job.h"

namespace framemill::jobs {
namespace {

/// A sentence on what changes all rows; empty if nothing does.
std::string changeOfModels(const JobRecord& job) {
    PreparedJob prepared(job.settings(), job.store().dataFolder());
    for (const std::string& id : prepared.modelIds())
        if (const std::string change = prepared.models().changeSinceFirstRelease(id); !change.empty())
            return fmt::format("Model '{}' gives other results than in Framemill 0.1.0, since now {}.", id,
                               change);
    return "";
}

/// The inputs whose rows of release 0.1.0 are in doubt. None if it has no others, and is about to get none.
std::vector<std::string> inputsAboutToBeMixed(const JobRecord& job, const InputComparison& comparison) {
    const std::set<std::string> dropped(comparison.dropped.begin(), comparison.dropped.end());
    bool mixes = !comparison.fresh.empty() || !comparison.outdated.empty() || !comparison.reopened.empty();
    std::vector<std::string> paths;
    Ledger(job).forEachKnown([&](const KnownInput& known) {
        mixes |= !known.isFinished && !dropped.contains(known.path);
        mixes |= known.hasRows && !known.isOfFirstRelease;
        if (known.isOfFirstRelease && !known.isOutdated && !known.isVetted) paths.push_back(known.path);
    });
    if (!mixes) paths.clear();
    return paths;
}

std::optional<size_t> existingFileNamed(const JobInputs& inputs, const std::string& path) {
    const std::optional<size_t> file = inputs.fileNamed(path);
    return file && inputs.listing.files[*file].exists() ? file : std::nullopt;
}

LogRecord noteOnChange(const std::string& change, const std::string& consequence) {
    return {Severity::Warning, "changed_results", change + ' ' + consequence};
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

std::vector<LogRecord> outdateChangedResults(const JobRecord& job, const JobInputs& inputs,
                                             const ChangeOfFile& changeOfFile, InputComparison& comparison) {
    const std::vector<std::string> paths = inputsAboutToBeMixed(job, comparison);
    if (paths.empty()) return {};
    const std::string ofModels = changeOfModels(job);
    const auto changeOf = [&](size_t file) -> std::optional<std::string> {
        if (!ofModels.empty()) return ofModels;
        std::optional<std::string> change = changeOfFile(file);
        if (!change || change->empty()) return change;
        return "Some files give other results than in Framemill 0.1.0, since now " + *change + '.';
    };

    std::map<std::string, std::optional<size_t>> moved;
    for (const InputComparison::Move& move : comparison.moves) moved[move.from] = move.file;
    std::set<size_t> outdated(comparison.outdated.begin(), comparison.outdated.end());
    std::map<std::string, int64_t> redone;
    int64_t gone = 0;
    for (const std::string& path : paths) {
        const auto move = moved.find(path);
        const std::optional<size_t> file =
            move != moved.end() ? move->second : existingFileNamed(inputs, path);
        gone += file ? 0 : 1;
        if (!file || outdated.contains(*file)) continue;
        if (const std::optional<std::string> change = changeOf(*file); change == "") {
            comparison.vetted.push_back(*file);
        } else if (change) {
            outdated.insert(*file);
            ++redone[*change];
            ++comparison.changes.replaced;
        }
    }
    comparison.outdated.assign(outdated.begin(), outdated.end());

    std::vector<LogRecord> notes;
    notes.reserve(redone.size() + 1);
    for (const auto& [change, count] : redone)
        notes.push_back(noteOnChange(
            change,
            fmt::format("So that all rows are alike, the job does {} again, and sets the old rows aside.",
                        formatCount(count, "file"))));
    if (gone > 0 && !ofModels.empty())
        notes.push_back(
            noteOnChange(ofModels, fmt::format("The old rows of {} stay until the job can read them again.",
                                               formatCount(gone, "missing file"))));
    return notes;
}

}  // namespace framemill::jobs
