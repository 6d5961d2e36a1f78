// What one job hands to another machine: manifests, shards' records and the ledger. Also what users type.

#include <climits>

#include <fmt/format.h>

#include "engine/base/files.h"
#include "engine/base/sha256.h"
#include "engine/base/units.h"
#include "engine/jobs/job_option.h"
#include "engine/jobs/runner/shards/manifest.h"
#include "engine/jobs/runner/shards/records.h"
#include "engine/jobs/store/ledger.h"
#include "engine/jobs/store/ledger_copy.h"
#include "engine/media/bands.h"
#include "engine/media/capture_info.h"
#include "engine/media/video_probe.h"
#include "engine/results/clock_setting.h"
#include "engine/results/export/export.h"
#include "engine/results/summary/filter.h"
#include "engine/workflow/json.h"
#include "tests/fuzz/targets.h"

namespace framemill::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr size_t recordHeaderBytes = 24;

jobs::JobSettings sampleSettings() {
    return {.id = "job", .definition = "{}", .modelFiles = {{"cars", "/cars.onnx"}}, .input = "/in"};
}

jobs::Checkpoint sampleCheckpoint(int64_t firstFrame) {
    const jobs::Failure failure{"a.mp4", media::MediaKind::Video, 3, Cause::StepFailed, "No."};
    const jobs::Piece piece{.path = "a.mp4",
                            .firstFrame = firstFrame,
                            .nextFrame = firstFrame + 9,
                            .isLast = false,
                            .rows = 8,
                            .offset = 10 * firstFrame,
                            .bytes = 90,
                            .found = {{{"predictions", "car"}, 2}},
                            .failures = {failure},
                            .savedFiles = {"image-outputs/a.png"},
                            .doubts = results::Doubts("blank 2 5 ")};
    return {.pieces = {piece},
            .rowFileBytes = piece.offset + piece.bytes,
            .stepSeconds = {{"model", 1.5}},
            .log = {{.cause = "note"}}};
}

jobs::Manifest sampleManifest(const fs::path& folder) {
    const jobs::Manifest manifest{
        .folder = jobs::roundsIn(folder / "split") / "1", .shards = 2, .settings = sampleSettings()};
    fs::create_directories(manifest.folder);
    return manifest;
}

Inputs shardSeeds(const fs::path& folder) {
    jobs::writeManifest(sampleManifest(folder));
    Inputs seeds{readFile(sampleManifest(folder).file())};
    for (char kind = 0; const std::string& record :
                        {jobs::encodeRecord(jobs::JournalEntry{sampleCheckpoint(0), {"cpu", "CPU", 2}}),
                         jobs::encodeRecord(jobs::AttemptStatus{1.5, true, Cause::Stopped, "Stopped."}),
                         jobs::encodeRecord(std::vector<jobs::MergeCursor>(2)),
                         jobs::encodeRecord(std::vector<jobs::PendingInput>{{"a.mp4", "b.mp4"}})})
        seeds.push_back(kind++ + record.substr(recordHeaderBytes));
    return seeds;
}

void feedManifest(std::string_view text, const fs::path& folder) {
    const fs::path file = sampleManifest(folder).file();
    writeBytes(file, text);
    const jobs::JobSettings settings = jobs::readManifest(file).settings;
    jobs::identityOfOptions(settings);
    for (const jobs::JobOption& option : jobs::jobOptions()) option.wordsIn(settings);
}

template <class T>
void readRecord(const fs::path& file) {
    if (T value; !jobs::RecordReader(file).next(value)) throw std::logic_error("The checksum does not fit.");
}

/// A manifest, or a byte that chooses the type of a record, and that record without its length and checksum.
void feedShards(std::string_view input, const fs::path& folder) {
    if (input.empty() || input.starts_with('{')) return feedManifest(input, folder);
    constexpr std::array readers{readRecord<jobs::JournalEntry>, readRecord<jobs::AttemptStatus>,
                                 readRecord<std::vector<jobs::MergeCursor>>,
                                 readRecord<std::vector<jobs::PendingInput>>};
    const std::string payload(input.substr(1));
    std::string length = bigEndianBytes(payload.size(), 8);
    std::ranges::reverse(length);
    writeBytes(folder / "record", (length + sha256(payload)).substr(0, recordHeaderBytes) + payload);
    readers[uint8_t(input.front()) % readers.size()](folder / "record");
}

/// The copy that a job with one video leaves in its output folder.
fs::path sampleLedger(const fs::path& folder) {
    const fs::path file = folder / "sample-ledger";
    if (fs::exists(file)) return file;
    jobs::JobStore store(folder / "data");
    jobs::JobRecord job = jobs::JobRecord::create(store, sampleSettings(), {"hash", "{}"}, "token");
    store.database().run(
        "INSERT INTO inputs (job, path, source, is_video, size, modified) VALUES (?, 'a.mp4', '', 1, 9, 9)",
        job.key());
    jobs::Ledger ledger(job);
    for (const int firstFrame : {0, 9}) {
        jobs::Checkpoint checkpoint = sampleCheckpoint(firstFrame);
        checkpoint.maker = ledger.numberOf({"0.2.0", firstFrame == 0 ? "cpu" : "gpu"});
        ledger.commit(checkpoint);
    }
    ledger.chooseModel("cars", "0123");
    jobs::saveLedgerCopy(job, file, {});
    job.remove();
    return file;
}

/// For each table of the sample, its first row.
Inputs ledgerSeeds(const fs::path& folder) {
    jobs::Database database(sampleLedger(folder));
    Value::Object tables;
    for (jobs::Statement table = database.query("SELECT name FROM sqlite_schema"); table.next();) {
        Value::Object row;
        jobs::Statement cells = database.query("SELECT * FROM " + table.text(0));
        if (!cells.next()) continue;
        for (jobs::Statement column =
                 database.query("SELECT cid, name, type FROM pragma_table_info(?)", table.text(0));
             column.next();) {
            const int place = int(column.integer(0));
            row.emplace_back(column.text(1), column.text(2) == "INT"    ? Value(cells.integer(place))
                                             : column.text(2) == "REAL" ? Value(cells.real(place))
                                                                        : Value(cells.text(place)));
        }
        tables.emplace_back(table.text(0), std::move(row));
    }
    Inputs seeds{toJson(tables)};
    for (const auto& table : tables) seeds.push_back(toJson(Value::Object{table}));
    return seeds;
}

void changeCells(const fs::path& file, const Value& tables) {
    jobs::Database database(file);
    for (const auto& [table, row] : tables.asObject())
        for (const auto& [column, value] : row.asObject()) {
            if ((table + column).find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string::npos)
                throw Refusal("The description names no column.");
            database.run(fmt::format(R"(UPDATE "{}" SET "{}" = ? WHERE rowid = 1)", table, column),
                         textOf(value));
        }
}

/// SQLite reads the file, so the input only changes what the sample's cells hold.
void feedLedger(std::string_view input, const fs::path& folder) {
    writeBytes(folder / "ledger", readFile(sampleLedger(folder)));
    changeCells(folder / "ledger", parseJson(input));
    jobs::JobStore store(folder / "data");
    if (store.find("job")) jobs::JobRecord(store, "job").remove();
    const jobs::JobRecord job = jobs::JobRecord::create(store, sampleSettings(), {}, "token");
    if (!jobs::loadLedgerCopy(job, folder / "ledger")) throw Refusal("The ledger is damaged.");
    jobs::Ledger ledger(job);
    ledger.recount();
    job.summary();
    ledger.findings();
    ledger.chunks();
    ledger.doubts();
    ledger.pendingAfter("", 10);
    ledger.forEachKnown([](const jobs::KnownInput&) {});
    ledger.forEachFailure([](const jobs::Failure&) {});
    for (const results::RowMaker& maker : ledger.makers(true)) maker.rows();
    ledger.commitSortedRows();
    ledger.commit(sampleCheckpoint(18));
}

/// A letter that chooses the parser, a space, and the text.
void feedText(std::string_view input, const fs::path&) {
    if (input.size() < 2) return;
    const std::string text(input.substr(2));
    switch (input.front()) {
    case 'b': media::parseBands(text); break;
    case 'c': results::parseClockSetting(text); break;
    case 'i': results::parseInterval(text); break;
    case 'r':
        if (media::rateInName(text.substr(0, NAME_MAX)) >= 1000)
            throw std::logic_error("No camera has this rate.");
        break;
    case 's': formatBytes(parseByteSize(text)); break;
    case 't': results::objects::parseTime(text, true); break;
    default: media::findDateAndTime(text);
    }
}

}  // namespace

const Target shardsTarget{"shards", shardSeeds, feedShards};
const Target ledgerTarget{"ledger", ledgerSeeds, feedLedger};
const Target textTarget{"text", [](const fs::path&) { return linesOf("fuzz/seeds/text.txt"); }, feedText};

}  // namespace framemill::fuzz
