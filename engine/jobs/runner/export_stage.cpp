#include "engine/jobs/runner/export_stage.h"

#include "engine/base/json.h"
#include "engine/base/text.h"
#include "engine/jobs/job_option.h"
#include "engine/jobs/runner/saved_files.h"
#include "engine/jobs/secrets.h"
#include "engine/jobs/store/ledger.h"
#include "engine/jobs/store/ledger_copy.h"
#include "engine/jobs/substitutes.h"
#include "engine/results/csv.h"
#include "engine/results/output_folder.h"
#include "engine/results/result_row.h"
#include "engine/results/seen_files.h"
#include "engine/results/transform_file.h"
#include "engine/workflow/json.h"

namespace framemill::jobs {
namespace {

constexpr int64_t mostWarningsInReport = 100;

bool isSorted(const Ledger& ledger) {
    int64_t end = 0;
    bool isContiguous = true;
    ledger.forEachSpan([&](const Span& span) {
        isContiguous &= span.offset == end;
        end += span.bytes;
    });
    return isContiguous && end == ledger.rowFile().bytes;
}

void setReplacedRowsAside(const Ledger& ledger, const File& rows, const results::OutputFolder& output) {
    const std::vector<Span> spans = ledger.replacedSpans();
    if (spans.empty()) return;
    const std::filesystem::path draft = output.hidden() / "replaced.draft";
    ReplacingFile file(draft);
    for (const Span& span : spans)
        for (const std::string& line : split(rows.read(span.offset, span.bytes), '\n'))
            if (!line.empty()) file.write(std::string(results::rowAlone(line)) + '\n');
    file.commit();
    output.keepReplacedRows(draft);
}

/// The old generation stays until the store points to the new one.
void sortRows(Ledger& ledger, const results::OutputFolder& output) {
    const RowFileRecord old = ledger.rowFile();
    output.reclaimRows(old);
    const File source(output.rowFile(old.generation), File::Mode::Read);
    setReplacedRowsAside(ledger, source, output);
    const File target(output.rowFile(old.generation + 1), File::Mode::Replace);
    int64_t written = 0, start = 0, bytes = 0;
    const auto copyRun = [&] {
        target.copy(written, source, start, bytes);
        written += std::exchange(bytes, 0);
    };
    try {
        ledger.forEachSpan([&](const Span& span) {
            if (span.offset != start + bytes) {
                copyRun();
                start = span.offset;
            }
            bytes += span.bytes;
        });
        copyRun();
        target.sync();
    } catch (const StorageError&) {
        output.removeRowFilesExcept(old.generation);
        throw;
    }
    syncFolder(output.hidden());
    ledger.commitSortedRows();
}

/// No results stay in sight while their transforms are replaced.
void exportTransforms(const JobRecord& job, const Ledger& ledger, const results::OutputFolder& output) {
    const std::filesystem::path draft = output.hidden() / "transforms.draft";
    results::copyTransformsAlone(output.rowFile(ledger.rowFile().generation), draft);
    output.vacate(output.results(AggregationFormat::Jsonl), setAsideLogOf(job));
    output.publish(draft, output.transforms(), setAsideLogOf(job));
}

void exportJsonl(const JobRecord& job, Ledger& ledger, const results::OutputFolder& output) {
    if (!isSorted(ledger)) sortRows(ledger, output);
    const RowFileRecord rows = ledger.rowFile();
    const std::filesystem::path results = output.results(AggregationFormat::Jsonl);
    const std::filesystem::path working = output.rowFile(rows.generation);
    if (output.findRows(rows) == results && !results::hasTransforms(working)) return output.keepSpareRows();
    output.reclaimRows(rows);
    if (!results::hasTransforms(working)) {
        output.publish(working, results, setAsideLogOf(job));
        return output.keepSpareRows();
    }
    const std::filesystem::path draft = output.hidden() / "results.draft";
    results::copyRowsAlone(working, draft);
    exportTransforms(job, ledger, output);
    output.publish(draft, results, setAsideLogOf(job));
}

void exportCsv(const JobRecord& job, Ledger& ledger, const results::OutputFolder& output) {
    // Sorted, the row file can be exported from without the store.
    if (!isSorted(ledger)) sortRows(ledger, output);
    output.reclaimRows(ledger.rowFile());
    const File rows(output.rowFile(ledger.rowFile().generation), File::Mode::Read);
    // All rows of images have the same keys, as have all rows of videos; the first key tells them apart.
    results::CsvLayout layout;
    std::vector<std::string> shapes;
    ledger.forEachSpan([&](const Span& span) {
        if (shapes.size() == 2) return;
        std::string shape = rows.read(span.offset, std::ssize(std::string_view("{\"image\"")));
        if (!shapes.empty() && shapes.front() == shape) return;
        shapes.push_back(std::move(shape));
        layout.addColumnsOf(results::rowAlone(rows.read(span.offset, span.bytes)));
    });

    const std::filesystem::path draft = output.hidden() / "results.draft";
    results::CsvFile file(draft);
    layout.writeHeader(file);
    ledger.forEachSpan([&](const Span& span) {
        const std::string text = rows.read(span.offset, span.bytes);
        for (size_t start = 0; start < text.size(); start = std::min(text.find('\n', start), text.size()) + 1)
            layout.writeRow(file, results::rowAlone(
                                      std::string_view(text).substr(start, text.find('\n', start) - start)));
    });
    file.commit();
    if (results::hasTransforms(output.rowFile(0))) exportTransforms(job, ledger, output);
    output.publish(draft, output.results(AggregationFormat::Csv), setAsideLogOf(job));
}

void exportFailures(const JobRecord& job, const Ledger& ledger, const results::OutputFolder& output) {
    const std::filesystem::path draft = output.hidden() / "failures.draft";
    ReplacingFile file(draft);
    ledger.forEachFailure([&](const Failure& failure) {
        std::string line;
        JsonWriter json(line);
        json.beginObject()
            .key(failure.kind == media::MediaKind::Video ? "video" : "image")
            .string(failure.path);
        if (failure.frame) json.key("frame_number").integer(*failure.frame);
        json.key("cause").string(failure.cause.name()).key("message").string(failure.message).endObject();
        file.write(line + '\n');
    });
    file.commit();
    output.publish(draft, output.failures(), setAsideLogOf(job));
}

void exportDoubts(const JobRecord& job, const Ledger& ledger, const results::OutputFolder& output) {
    const results::DoubtfulInputs inputs = ledger.doubts();
    if (inputs.empty()) return output.vacate(output.doubts(), setAsideLogOf(job));
    const std::filesystem::path draft = output.hidden() / "doubts.draft";
    ReplacingFile file(draft);
    for (const auto& [input, doubts] : inputs) file.write(results::doubtLines(input, doubts));
    file.commit();
    output.publish(draft, output.doubts(), setAsideLogOf(job));
}

void exportSeenFiles(const Ledger& ledger, const results::OutputFolder& output) {
    ReplacingFile list(output.seenFiles());
    ledger.forEachKnown([&](const KnownInput& known) {
        if (known.hasRows) results::writeSeenFile(list, known.path, {known.fingerprint, known.header});
    });
    list.commit();
}

/// A video that broke off may be tried again from there, and then needs its earlier segments.
void removeSpentSegments(const Ledger& ledger, const results::OutputFolder& output) {
    if (!ledger.pendingAfter("", 1).empty()) return;
    std::vector<std::string> broken;
    ledger.forEachFailure([&](const Failure& failure) {
        if (failure.kind == media::MediaKind::Video && !failure.frame) broken.push_back(failure.path);
    });
    output.removeVideoSegmentsExcept(broken);
}

void removeSpentAnswers(const Ledger& ledger, const results::OutputFolder& output) {
    if (!pathExists(output.answers()) || !ledger.pendingAfter("", 1).empty()) return;
    bool hasFailures = false;
    ledger.forEachFailure([&](const Failure&) { hasFailures = true; });
    if (!hasFailures) removePath(output.answers());
}

void writeFindings(JsonWriter& json, const Findings& findings) {
    json.beginObject();
    for (auto entry = findings.begin(); entry != findings.end();) {
        const std::string& output = entry->first.first;
        json.key(output).beginObject();
        for (; entry != findings.end() && entry->first.first == output; ++entry)
            json.key(entry->first.second).integer(entry->second);
        json.endObject();
    }
    json.endObject();
}

/// None of a Workflow that this release cannot read, which is then not shown either.
Secrets secretsIfReadable(const JobSettings& settings) try {
    return findSecrets(settings);
} catch (const Error&) {
    return {};
}

std::vector<std::string> optionsThatDecideRows(const JobSettings& settings) {
    std::vector<std::string> words;
    for (const JobOption& option : jobOptions()) {
        const bool decides =
            option.is(&JobSettings::saveImageOutputs) || (option.decidesRows && option.decidesRows(settings));
        if (!decides || option.isDefaultIn(settings)) continue;
        if (option.holds<bool>()) words.emplace_back(option.flag.name);
        for (const std::string& word : option.wordsIn(settings))
            words.insert(words.end(), {std::string(option.flag.name), word});
    }
    return words;
}

results::MadeBy madeByOf(const JobRecord& job, const JobSummary& summary, const JobSettings& settings,
                         const Secrets& secrets) {
    results::MadeBy madeBy{.definition = toJson(secrets.definition),
                           .parameters = toJson(secrets.parameters),
                           .options = optionsThatDecideRows(settings),
                           .makers = Ledger(job).makers(!isActive(summary.state))};
    const JsonDocument hashes(job.identity().parts, JsonAuthor::Framemill);
    for (const Json model : hashes["models"].members()) {
        const std::string id(model.key());
        madeBy.models.push_back({id, nameOfModel(settings, id), std::string(model.string())});
    }
    for (const auto& [id, ofFiles] : Ledger(job).chosenModels())
        madeBy.models.push_back({id, nameOfModel(settings, id), ofFiles.substr(0, ofFiles.find(' '))});
    return madeBy;
}

}  // namespace

void exportResults(const JobRecord& job) {
    const JobSettings settings = job.settings();
    const results::OutputFolder output(settings.output);
    Ledger ledger(job);
    output.requireRows(ledger.rowFile());
    finishSavedFileMoves(job, setAsideLogOf(job));
    // It must never describe other rows than the folder has.
    removePath(output.ledgerCopy());
    // First, so that no row is ever in sight without its doubts.
    exportDoubts(job, ledger, output);
    const bool isCsv = settings.aggregationFormat == AggregationFormat::Csv;
    if (isCsv)
        exportCsv(job, ledger, output);
    else
        exportJsonl(job, ledger, output);
    output.vacate(output.results(isCsv ? AggregationFormat::Jsonl : AggregationFormat::Csv),
                  setAsideLogOf(job));
    output.removeRowFilesExcept(ledger.rowFile().generation);
    exportSeenFiles(ledger, output);
    exportFailures(job, ledger, output);
    if (settings.saveVideo) removeSpentSegments(ledger, output);
    removeSpentAnswers(ledger, output);
    exportLedger(job);
}

void exportLedger(const JobRecord& job) {
    const JobSettings settings = job.settings();
    const results::OutputFolder output(settings.output);
    saveLedgerCopy(job, output.ledgerCopy(), secretsIfReadable(settings).texts);
    removePath(output.setupsBeforeMoving());
}

std::string jobReport(const JobRecord& job, const JobSummary& summary) {
    const JobSettings settings = job.settings();
    const Secrets secrets = secretsIfReadable(settings);
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("job_id").string(summary.id).key("name").string(summary.name);
    json.key("state").string(nameOf(summary.state)).key("stage").string(summary.stage());
    json.key("cause").string(summary.cause.name());
    json.key("message").string(withSecretsMasked(summary.message, secrets.texts));
    json.key("input").string(summary.input.native()).key("output").string(summary.output.native());
    json.key("bands").string(job.settings().bands);
    json.key("created_at").string(toIsoText({summary.created}));
    json.key("images").integer(summary.images).key("videos").integer(summary.videos);
    json.key("inputs_left").integer(summary.inputs() - summary.finishedInputs);
    json.key("rows").integer(summary.rows).key("failed").integer(summary.failed);
    json.key("skipped").integer(summary.skipped).key("progress").number(summary.progress);
    const InputChanges& changes = summary.inputChanges;
    json.key("added").integer(changes.added).key("moved").integer(changes.moved);
    json.key("replaced").integer(changes.replaced).key("missing").integer(changes.missing);
    json.key("machine_seconds").number(summary.machineSeconds);
    json.key("budget_seconds_used").number(summary.budgetSeconds);
    json.key("machine_type").string(summary.machineType).key("device").string(summary.device);
    json.key("workers").integer(summary.workers).key("peak_memory_bytes").integer(summary.peakMemory);
    json.key("peak_gpu_memory_bytes").integer(summary.peakGpuMemory);
    json.key("step_seconds").beginObject();
    for (const auto& [step, seconds] : job.stepSeconds()) json.key(step).number(seconds);
    writeFindings(json.endObject().key("found"), Ledger(job).findings());
    json.key("warnings").beginArray();
    for (const std::string& warning : job.warnings(mostWarningsInReport))
        json.string(withSecretsMasked(warning, secrets.texts));
    json.endArray().key("hashes").raw(job.identity().parts);
    const results::OutputFolder output(summary.output);
    writeJson(json.key("coordinates"), results::coordinatesForReport(output, summary.rows > 0));
    results::writeMadeBy(json.key("made_by"), madeByOf(job, summary, settings, secrets));
    json.endObject();
    return text;
}

void refreshJobReport(JobStore& store, const std::string& id, const std::optional<Outcome>& outcome) try {
    const JobRecord job(store, id);
    const results::OutputFolder output(job.summary().output);
    awaitOutput(output.path());
    if (output.owner() != results::OutputFolder::Owner{job.id(), job.token()}) return;
    const FileLock lock = output.lock();
    JobSummary summary = job.summary();
    if (outcome) {
        summary.state = outcome->state;
        summary.cause = outcome->cause;
        summary.message = outcome->message;
    }
    writeJobReport(job, summary);
} catch (const Error&) {
    return;
}

void writeJobReport(const JobRecord& job, const JobSummary& summary) {
    replaceFile(results::OutputFolder(summary.output).report(), indentJson(jobReport(job, summary)));
}

results::OutputFolder::SetAsideLog setAsideLogOf(JobRecord job) {
    return [job = std::move(job)](const std::string& message) mutable {
        job.log({Severity::Warning, "set_aside", message});
    };
}

}  // namespace framemill::jobs
