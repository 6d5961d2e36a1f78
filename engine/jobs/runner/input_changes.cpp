#include "engine/jobs/runner/input_changes.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "engine/base/json_writer.h"
#include "engine/base/units.h"
#include "engine/jobs/runner/export_stage.h"
#include "engine/jobs/runner/shards/sharded_run.h"
#include "engine/jobs/store/input_comparison.h"
#include "engine/results/output_folder.h"

namespace framemill::jobs {
namespace {

void refuseOtherFiles(const JobRecord& job, const InputComparison& comparison) {
    constexpr int64_t fewestRefused = 3;
    const int64_t usurped = std::ssize(comparison.usurped);
    if (usurped < fewestRefused || usurped <= comparison.intact) return;
    throw Refusal(fmt::format(
        "{} that the job '{}' has finished now have other contents, such as {}. Is this another card or "
        "folder? Its results are untouched. To keep both, choose another --output, or put the new files in "
        "a subfolder of their own. To replace the results, pass --overwrite.",
        formatCount(usurped, "file"), job.id(), comparison.usurped.front()));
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

/// Appends the rows under their new names, where they are void until the ledger knows the file's new length.
int64_t appendMovedRows(const Ledger& ledger, const results::OutputFolder& output, const JobInputs& inputs,
                        std::vector<InputComparison::Move>& moves) {
    const RowFileRecord record = ledger.rowFile();
    if (moves.empty()) return record.bytes;
    std::map<std::string, InputComparison::Move*> byOldName;
    for (InputComparison::Move& move : moves) byOldName[move.from] = &move;
    output.reclaimRows(record);
    const File file(output.rowFile(record.generation), File::Mode::Update);
    int64_t end = record.bytes;
    ledger.forEachSpan([&](const Span& span) {
        const auto found = byOldName.find(span.path);
        if (found == byOldName.end()) return;
        const std::string& name = inputs.listing.files[found->second->to].relativePath;
        const std::string rows = withInputRenamed(file.read(span.offset, span.bytes), span.path, name);
        file.write(end, rows);
        found->second->spans.push_back({name, span.firstFrame, end, std::ssize(rows), span.rows});
        end += std::ssize(rows);
    });
    file.sync();
    return end;
}

}  // namespace

bool recognisesInputs(const JobRecord& job, const JobInputs& inputs) {
    const InputComparison comparison = compareInputs(Ledger(job), inputs);
    return 2 * comparison.recognised > std::min<int64_t>(comparison.known, std::ssize(inputs.listing.files));
}

void requireSameFiles(const JobRecord& job, const JobInputs& inputs) {
    refuseOtherFiles(job, compareInputs(Ledger(job), inputs));
}

void takeInInputs(JobRecord job, const JobInputs& inputs) {
    closeAbandonedRound(job);
    Ledger ledger(job);
    const results::OutputFolder output(job.summary().output);
    if (!output.findRows(ledger.rowFile())) {
        job.log({Severity::Warning, "rows_lost",
                 "The job's earlier rows were removed or changed, so it starts afresh."});
        output.setResultsAside(setAsideLogOf(job));
        ledger.forgetRows();
    }
    InputComparison comparison = compareInputs(ledger, inputs);
    refuseOtherFiles(job, comparison);
    const int64_t rowFileBytes = appendMovedRows(ledger, output, inputs, comparison.moves);
    Transaction transaction(job.store().database());
    ledger.synchronise(inputs, comparison, rowFileBytes);
    if (const std::string text = describe(comparison.changes); !text.empty())
        job.log({Severity::Info, "inputs", text});
    transaction.commit();
}

}  // namespace framemill::jobs
