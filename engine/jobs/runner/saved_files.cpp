#include "engine/jobs/runner/saved_files.h"

#include <cstdio>
#include <set>

#include "engine/jobs/prepared_job.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

/// By the names that they have had so far, the inputs whose files move, with their new names. That is empty
/// for one whose rows are to give way.
std::map<std::string, std::string> namesToCome(const JobInputs& inputs, const InputComparison& comparison) {
    const std::set<size_t> outdated(comparison.outdated.begin(), comparison.outdated.end());
    std::map<std::string, std::string> names;
    for (const size_t file : outdated) names[inputs.listing.files[file].relativePath] = "";
    for (const InputComparison::Move& move : comparison.moves) names[move.to] = "";
    for (const InputComparison::Move& move : comparison.moves)
        names[move.from] = move.file && outdated.contains(*move.file) ? "" : move.to;
    return names;
}

std::set<std::string> namesOfSavedOutputs(const JobSettings& settings, const fs::path& dataFolder) {
    const PreparedJob job(settings, dataFolder);
    std::set<std::string> names;
    for (const Workflow::Output& output : job.workflow().outputs) names.insert(output.name);
    for (const auto& [name, column] : videoOutputs(job.workflow(), settings)) names.insert(name);
    return names;
}

/// Renames the files that are still there, and syncs each folder once.
void renameThoseLeft(const std::vector<std::pair<fs::path, fs::path>>& moves,
                     const results::OutputFolder::SetAsideLog& log) {
    std::set<fs::path> folders;
    for (const auto& [from, to] : moves) {
        if (!pathExists(from)) continue;
        createFolders(to.parent_path());
        results::setAside(to, log);
        if (std::rename(from.c_str(), to.c_str()) != 0) throwStorageError("rename a file to", to);
        folders.insert({from.parent_path(), to.parent_path()});
    }
    for (const fs::path& folder : folders) syncFolder(folder);
}

}  // namespace

SavedFileMoves planSavedFileMoves(const JobRecord& job, const JobInputs& inputs,
                                  const InputComparison& comparison) {
    const JobSettings settings = job.settings();
    if (!settings.saveImageOutputs && !settings.saveVideo) return {};
    const std::map<std::string, std::string> names = namesToCome(inputs, comparison);
    if (names.empty()) return {};
    const results::OutputFolder output(settings.output);
    const std::set<std::string> saved = output.savedFiles();
    const std::string aside = output.nextFolderOfReplacedFiles();
    const std::set<std::string> outputs = namesOfSavedOutputs(settings, job.store().dataFolder());
    SavedFileMoves moves;
    for (const auto& [before, after] : names)
        for (const std::string& name : outputs) {
            const std::string from = results::savedOutputStem(before, name);
            const std::string to =
                after.empty() ? aside + from.substr(from.find('/')) : results::savedOutputStem(after, name);
            moves.stems[before].emplace_back(from, to);
            for (auto file = saved.lower_bound(from); file != saved.end() && file->starts_with(from); ++file)
                moves.files.emplace_back(*file, to + file->substr(from.size()));
        }
    return moves;
}

/// Files may swap names, so all leave theirs before any takes one.
void finishSavedFileMoves(const JobRecord& job, const results::OutputFolder::SetAsideLog& log) {
    Ledger ledger(job);
    const std::vector<SavedMove> moves = ledger.savedMoves();
    if (moves.empty()) return;
    const results::OutputFolder output(job.summary().output);
    // Whoever went on from it would move the files again.
    removePath(output.ledgerCopy());
    std::vector<std::pair<fs::path, fs::path>> leaving, arriving;
    for (const SavedMove& move : moves) {
        const fs::path stop = output.hidden() / "moving" / std::to_string(arriving.size());
        if (!move.hasLeft) leaving.emplace_back(output.path() / move.from, stop);
        arriving.emplace_back(stop, output.path() / move.to);
        output.recordMoved(move.to);
    }
    renameThoseLeft(leaving, log);
    ledger.markSavedMovesAsLeft();
    renameThoseLeft(arriving, log);
    for (const SavedMove& move : moves) output.removeEmptyFoldersAbove(move.from);
    ledger.forgetSavedMoves();
}

}  // namespace framemill::jobs
