#include "engine/jobs/runner/input_changes.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "engine/base/json_writer.h"
#include "engine/base/units.h"
#include "engine/jobs/migrations/changed_results.h"
#include "engine/jobs/runner/export_stage.h"
#include "engine/jobs/runner/input_reader.h"
#include "engine/jobs/runner/saved_files.h"
#include "engine/jobs/runner/shards/sharded_run.h"
#include "engine/jobs/runner/users_work.h"
#include "engine/jobs/store/input_comparison.h"
#include "engine/results/output_folder.h"

namespace framemill::jobs {
namespace {

[[noreturn]] void refuseOtherCard(const JobRecord& job, int64_t files, const std::string& example) {
    throw Refusal(fmt::format(
        "{} that the job '{}' has finished now have other contents, such as {}. Is this another card or "
        "folder? Its results are untouched. To keep both, choose another --output, or put the new files in "
        "a subfolder of their own. In a folder named DCIM, subfolders count as one site. To replace the "
        "results, pass --overwrite.",
        formatCount(files, "file"), job.id(), example));
}

/// Each camera may have a folder, whose card is changed alone.
void refuseOtherFiles(const JobRecord& job, const InputComparison& comparison) {
    constexpr int64_t fewestRefused = 3;
    for (const auto& [path, folder] : comparison.folders)
        if (folder.usurped >= fewestRefused && folder.usurped > folder.intact)
            refuseOtherCard(job, folder.usurped, folder.firstUsurped);
    if (const int64_t retaken = std::ssize(comparison.retaken); retaken >= fewestRefused)
        refuseOtherCard(job, retaken, comparison.retaken.front());
}

std::string asJsonString(const std::string& text) {
    std::string json;
    JsonWriter(json).string(text);
    return json;
}

/// Whether a string that follows `json` names an input. Elsewhere the same text is the user's own.
bool endsWithKeyOfInput(std::string_view json) {
    constexpr std::string_view keys[] = {R"({"image":)", R"({"video":)", R"(parent_id":)",
                                         R"("video_identifier":)"};
    return std::ranges::any_of(keys, [&](std::string_view key) { return json.ends_with(key); });
}

std::string withInputRenamed(std::string_view rows, const std::string& from, const std::string& to) {
    const std::string before = asJsonString(from), after = asJsonString(to);
    std::string renamed;
    for (size_t found = 0; (found = rows.find(before)) != std::string_view::npos;) {
        renamed += rows.substr(0, found);
        renamed += endsWithKeyOfInput(renamed) ? after : before;
        rows.remove_prefix(found + before.size());
    }
    return renamed.append(rows);
}

std::string withPathsChanged(std::string rows, const PathChanges& stems) {
    for (const auto& [from, to] : stems) {
        // Without their closing quotes, since paths go on after their stems.
        std::string before = asJsonString(from), after = asJsonString(to), changed;
        before.pop_back();
        after.pop_back();
        size_t start = 0;
        for (size_t found = 0; (found = rows.find(before, start)) != std::string::npos;
             start = found + before.size())
            changed.append(rows, start, found - start).append(after);
        rows = changed.append(rows, start);
    }
    return rows;
}

struct RewrittenRows {
    /// Under the names that their inputs have had so far.
    std::vector<Span> spans;
    int64_t rowFileBytes = 0;
};

/// Appends the rows whose input or pictures get another name. They are void until the ledger knows of them.
RewrittenRows appendRenamedRows(const Ledger& ledger, const results::OutputFolder& output,
                                const InputComparison& comparison, const SavedFileMoves& saved) {
    const RowFileRecord record = ledger.rowFile();
    RewrittenRows rewritten{.rowFileBytes = record.bytes};
    if (comparison.moves.empty() && saved.stems.empty()) return rewritten;
    std::map<std::string, std::string> newNames;
    for (const InputComparison::Move& move : comparison.moves) newNames[move.from] = move.to;
    output.reclaimRows(record);
    const File file(output.rowFile(record.generation), File::Mode::Update);
    ledger.forEachSpan([&](const Span& span) {
        const auto name = newNames.find(span.path);
        const auto stems = saved.stems.find(span.path);
        if (name == newNames.end() && stems == saved.stems.end()) return;
        std::string rows = file.read(span.offset, span.bytes);
        if (name != newNames.end()) rows = withInputRenamed(rows, span.path, name->second);
        if (stems != saved.stems.end()) rows = withPathsChanged(std::move(rows), stems->second);
        file.write(rewritten.rowFileBytes, rows);
        rewritten.spans.push_back(
            {span.path, span.firstFrame, rewritten.rowFileBytes, std::ssize(rows), span.rows});
        rewritten.rowFileBytes += std::ssize(rows);
    });
    file.sync();
    return rewritten;
}

}  // namespace

bool recognisesInputs(const JobRecord& job, const JobInputs& inputs) {
    const InputComparison comparison = compareInputs(Ledger(job), inputs);
    return 2 * comparison.recognised > std::min<int64_t>(comparison.known, std::ssize(inputs.listing.files));
}

void requireSameFiles(const JobRecord& job, const JobInputs& inputs) {
    refuseOtherFiles(job, compareInputs(Ledger(job), inputs));
}

void takeInInputs(JobRecord job, const JobInputs& inputs, const std::function<bool()>& isInterrupted) {
    Ledger ledger(job);
    const results::OutputFolder output(job.summary().output);
    output.requireRows(ledger.rowFile());
    if (output.wasDeleted(output.results(job.settings().aggregationFormat)))
        job.log({Severity::Warning, "rows_lost",
                 "The results file was missing, and is written again from the job's own copy. To process "
                 "everything anew, pass --overwrite."});
    closeAbandonedRound(job);
    finishSavedFileMoves(job, setAsideLogOf(job));
    InputReader reader(inputs, isInterrupted);
    InputComparison comparison =
        compareInputs(ledger, inputs, [&](size_t file) { return reader.checksumOf(file); });
    refuseOtherFiles(job, comparison);
    const std::vector<LogRecord> notes = outdateChangedResults(
        job, inputs, [&](size_t file) { return reader.changeSinceFirstRelease(file); }, comparison);
    const SavedFileMoves saved = planSavedFileMoves(job, inputs, comparison);
    const RewrittenRows rewritten = appendRenamedRows(ledger, output, comparison, saved);
    // Before the commit, after which no run would find these moves again.
    moveUsersWork(ledger, output, inputs, comparison);
    Transaction transaction(job.store().database());
    ledger.relocate(rewritten.spans);
    ledger.addSavedMoves(saved.files);
    ledger.synchronise(inputs, comparison, rewritten.rowFileBytes);
    for (const LogRecord& note : notes) job.log(note);
    if (const std::string text = describe(comparison.changes); !text.empty())
        job.log({Severity::Info, "inputs", text});
    transaction.commit();
    finishSavedFileMoves(job, setAsideLogOf(job));
}

}  // namespace framemill::jobs
