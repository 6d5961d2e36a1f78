// The parts that whole jobs do not show well.

#include <future>
#include <thread>

#include <sys/socket.h>

#include "engine/base/os/machine.h"
#include "engine/base/os/process.h"
#include "engine/base/sha256.h"
#include "engine/base/units.h"
#include "engine/jobs/job_inputs.h"
#include "engine/jobs/patience.h"
#include "engine/jobs/pipeline/item_queue.h"
#include "engine/jobs/pipeline/recorder.h"
#include "engine/jobs/pipeline/resource_plan.h"
#include "engine/jobs/pipeline/split_video_reader.h"
#include "engine/jobs/runner/shards/records.h"
#include "engine/jobs/runner/worker/work_records.h"
#include "engine/jobs/store/job_record.h"
#include "engine/jobs/store/schema.h"
#include "engine/jobs/substitutes.h"
#include "engine/results/csv.h"
#include "tests/jobs/job_site.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::jobs;

namespace {

constexpr int64_t mebibyte = 1 << 20, gibibyte = 1 << 30;

Rows rowsOf(std::string text, bool isLast = true) {
    return {{.isLast = isLast, .rows = 1}, std::move(text)};
}

}  // namespace

class PartsTest : public QObject {
    Q_OBJECT
private slots:
    void theDeviceIsWhereTheModelsRun() {
        const auto described = [](const std::map<std::string, std::string>& whyOnCpu) {
            const Device device = describeDevice("Card", 2, whyOnCpu);
            return device.machineType + "|" + device.name + "|" + device.whyNotGpu;
        };
        QCOMPARE(described({{"a", ""}}), "gpu|Card|");
        QCOMPARE(described({{"a", "Quantised."}}),
                 "cpu|CPU, 2 cores, with Card for decoding|Model 'a': Quantised.");
        QCOMPARE(described({{"a", ""}, {"b", "Odd."}}), "gpu|Card, with 1 model on the CPU|Model 'b': Odd.");
    }

    void aReadThatNeverAnswersIsLeftBehind() {
        std::promise<void> release;
        const auto hang = [never = release.get_future().share()](const std::stop_token&) { never.wait(); };
        const std::chrono::milliseconds little(300);
        VERIFY_CONTAINS(messageOf<Error>([&] { readPatiently("/share", hang, {}, little); }),
                        "/share has not answered");
        QVERIFY_THROWS_EXCEPTION(Stopped, readPatiently("/share", hang, [] { return true; }));
        release.set_value();

        const auto slowButAlive = [little](const std::stop_token&) {
            for (const auto end = std::chrono::steady_clock::now() + 3 * little;
                 std::chrono::steady_clock::now() < end;)
                std::this_thread::yield();
        };
        QVERIFY_THROWS_NO_EXCEPTION(readPatiently("/share", slowButAlive, {}, little));
    }

    void aLocatedModelGoesByItsOwnName() {
        const JobSettings job{.definition = loadDefinition("detect", "/nowhere")};
        const JobSettings located = withSubstitute(job, "yolox-s", "/models/seals.onnx");
        QCOMPARE(located.parameters, R"({"model_id":"seals"})");
        const JobSettings again = withSubstitute(located, "seals", "/models/deer/weights.onnx");
        QCOMPARE(again.parameters, R"({"model_id":"deer"})");
        QCOMPARE(again.modelFiles.size(), size_t(1));
        QVERIFY(again.modelFiles.at("deer") == "/models/deer/weights.onnx");
        QCOMPARE(nameOfModel({.modelFiles = {{"shapes/1", "/moved/shapes/1.onnx"}}}, "shapes/1"), "shapes/1");
    }

    void migrationsRunOnceAndWhollyOrNotAtAll() {
        const JobSite site;
        const std::string_view scripts[] = {"CREATE TABLE t (a); INSERT INTO t VALUES (1)",
                                            "UPDATE t SET a = a + 1", "UPDATE t SET a = 100; NONSENSE"};
        const auto open = [&](size_t count) { return openStore(site.path("store"), {scripts, count}); };
        QCOMPARE(open(1).integer("SELECT a FROM t"), 1);
        QCOMPARE(open(2).integer("SELECT a FROM t"), 2);
        QVERIFY_THROWS_EXCEPTION(StorageError, open(3));
        QCOMPARE(open(2).integer("SELECT a FROM t"), 2);
        QCOMPARE(open(2).integer("PRAGMA synchronous"), 2);

        const std::string before = site.read("store/framemill.db");
        VERIFY_CONTAINS(messageOf<Refusal>([&] { open(1); }), "newer Framemill");
        QVERIFY(site.read("store/framemill.db") == before);
    }

    void aFinishedJobsProgressIsWholeHoweverItsPiecesAddUp() {
        const JobSite site;
        JobStore store(site.path("data"));
        const JobRecord job = JobRecord::create(store, {.id = "a"}, {}, "token");
        QCOMPARE(job.summary().progress, 0.0);
        store.database().run("UPDATE jobs SET videos = 1, total_size = 8, finished_size = 7");
        QCOMPARE(job.summary().progress, 0.875);
        store.database().run("UPDATE jobs SET finished_inputs = 1");
        QCOMPARE(job.summary().progress, 1.0);
    }

    void settingsSurviveTheStoreWithAnyBytes() {
        const JobSettings settings{.modelFolders = {"/b", "/a"},
                                   .modelFiles = {{"x/1", "/m=1.onnx"}},
                                   .maxVideoFps = 0.1,
                                   .input = "/caf\xe9",
                                   .machineType = MachineType::Gpu,
                                   .maxMemory = 5 * gibibyte};
        const JobSettings decoded = decodeSettings(encodeSettings(settings));
        QVERIFY(decoded.modelFolders == settings.modelFolders && decoded.modelFiles == settings.modelFiles);
        QVERIFY(decoded.input == settings.input && decoded.machineType == MachineType::Gpu);
        QVERIFY(decoded.maxVideoFps == 0.1 && decoded.maxMemory == 5 * gibibyte);
    }

    void aJournalHasTheBytesOfTheFirstRelease() {
        const auto number = [](char low) { return low + std::string(7, low < 0 ? '\xff' : '\0'); };
        const auto text = [&](const std::string& bytes) { return number(char(bytes.size())) + bytes; };
        const std::string half("\0\0\0\0\0\0\xe0\x3f", 8);
        const std::string found = number(1) + text("out") + text("car") + number(9);
        const std::string failures = number(2) + text("v") + number(1) + number(0) + text("crashed") +
                                     text("m") + text("v") + number(1) + number(-1) + text("") + text("");
        const std::string piece = text("v") + number(3) + number(4) + text("state") + number(0) + half +
                                  number(5) + number(6) + number(7) + found + failures + number(1) +
                                  text("saved");
        const std::string payload = number(1) + piece + number(13) + number(1) + text("step") + half +
                                    number(1) + number(2) + text("why") + text("what") + number(20) +
                                    number(21) + text("gpu") + text("card") + number(8);
        const std::string length =
            char(payload.size() % 256) + number(char(payload.size() / 256)).substr(0, 7);
        const std::string record = length + sha256(payload).substr(0, 16) + payload;
        const JobSite site;
        site.write("journal", record + record.substr(0, record.size() - 1));

        RecordReader reader(site.path("journal"));
        JournalEntry entry;
        QVERIFY(reader.next(entry));
        const Piece& read = entry.checkpoint.pieces.at(0);
        QVERIFY(read.nextFrame == 4 && !read.isLast && read.progress == 0.5 &&
                read.found.at({"out", "car"}) == 9);
        QVERIFY(read.failures.at(0).frame == 0 && !read.failures.at(1).frame);
        QVERIFY(entry.checkpoint.log.at(0).severity == Severity::Error && entry.device.workers == 8);
        QVERIFY(!read.origin.file.isKnown());
        QVERIFY(!reader.next(entry));

        entry.checkpoint.pieces.at(0).origin = {{1, 2, 3, 4, 5}, 6, "{}"};
        entry.checkpoint.pieces.at(0).doubts = {};
        const std::string origins = number(1) + number(1) + number(2) + number(3) + number(4) + number(5) +
                                    number(6) + number(2) + "{}" + number(0);
        QVERIFY(encodeRecord(entry).ends_with(payload + origins));
        site.write("journal", encodeRecord(entry));
        JournalEntry newer;
        QVERIFY(RecordReader(site.path("journal")).next(newer));
        QCOMPARE(newer.checkpoint.pieces.at(0).origin.file.contents, 2);
    }

    void whatAnotherJobHasMadeIsNoInput() {
        const JobSite site;
        for (const char* file : {"in/old/.framemill/owner", "in/old/image-outputs/a.png",
                                 "in/old/exports/b.png", "in/old/own.png", "in/plain/exports/c.png"})
            site.write(file, "x");
        const auto namesIn = [&](const char* folder) {
            std::string names;
            const JobInputs inputs = listJobInputs({.input = site.path(folder)}, {});
            for (const media::InputFile& file : inputs.listing.files) names += file.relativePath + ' ';
            return names;
        };
        QCOMPARE(namesIn("in"), "old/own.png plain/exports/c.png ");
        QCOMPARE(namesIn("in/old"), "exports/b.png image-outputs/a.png own.png ");
    }

    void earlyRowsWaitForTheirTurnUpToAPoint() {
        const JobSite site;
        site.write("rows", "kept,void");
        Recorder recorder(site.path("rows"), 5, {});
        recorder.add(2, rowsOf("d"));
        recorder.add(1, rowsOf("b", false));
        QVERIFY(recorder.takeCheckpoint().pieces.empty());
        recorder.add(0, rowsOf("a"));
        recorder.add(1, rowsOf("c"));
        QCOMPARE(site.read("rows"), "kept,abcd");
        QCOMPARE(recorder.takeCheckpoint().pieces.back().offset, 8);
        recorder.add(4, rowsOf(std::string(260 * mebibyte, 'x')));
        QCOMPARE(recorder.takeCheckpoint().rowFileBytes, 9 + 260 * mebibyte);
    }

    void imagesThatWereDecodedLateGoAheadInTheQueue() {
        ItemQueue queue;
        for (const int64_t first : {4, 0, 6, 2}) {
            std::vector<Item> items(2);
            items[0].inputNumber = first;
            items[1].inputNumber = first + 1;
            queue.push(std::move(items));
        }
        std::vector<int64_t> numbers;
        for (const Item& item : queue.take({gibibyte, 8}, {})) numbers.push_back(item.inputNumber);
        QCOMPARE(numbers, (std::vector<int64_t>{0, 1, 2, 3, 4, 5, 6, 7}));
    }

    void aSplitVideoGivesTheFramesOfOneReader_data() {
        QTest::addColumn<double>("maxFps");
        QTest::addColumn<int>("decoders");
        QTest::addColumn<bool>("isCut");
        QTest::newRow("all frames") << 0.0 << 8 << false;
        QTest::newRow("sub-sampled, one helper") << 7.0 << 1 << false;
        QTest::newRow("cut off") << 0.0 << 8 << true;
    }
    void aSplitVideoGivesTheFramesOfOneReader() {
        QFETCH(double, maxFps);
        QFETCH(int, decoders);
        QFETCH(bool, isCut);
        const JobSite site;
        site.add("clip.mp4", testData("media/clips/open-gop.mp4"));
        const std::filesystem::path file = site.path("in/clip.mp4");
        if (isCut) std::filesystem::resize_file(file, std::filesystem::file_size(file) / 20 * 19);
        Admission room({gibibyte, decoders});
        int parts = 0;
        const auto admit = [&](int64_t, int64_t) {
            std::optional<Admission::Lease> lease = room.tryAcquire({});
            parts += lease ? 1 : 0;
            return lease;
        };
        const auto readAll = [&](auto&& reader, bool waitsForHelp) {
            std::vector<std::string> frames;
            const std::string error = messageOf<InputError>([&] {
                while (const std::optional<media::VideoFrame> frame = reader.next()) {
                    frames.push_back(
                        std::to_string(frame->index) + " " + std::to_string(frame->timestamp) +
                        media::encodeImage(Image(frame->pixels, "frame"), media::ImageFormat::Png));
                    if (waitsForHelp && parts == 0) QTest::qSleep(100);
                }
            });
            return std::pair(frames, error);
        };
        const auto split =
            readAll(SplitVideoReader(file, {.maxFps = maxFps}, {[] { return true; }, admit, 50}), true);
        QCOMPARE_GT(parts, 0);
        QVERIFY(split == readAll(media::VideoReader(file, {.maxFps = maxFps}), false));
    }

    void aPlanFitsTheMemoryAndHalvesBatchesBeforeWorkers() {
        const Demand demand{.workers = 8, .modelFootprint = [](int batch) {
                                return models::ModelFootprint{200 * mebibyte, size_t(batch) * 100 * mebibyte};
                            }};
        MachineResources machine{.cores = 16, .hostMemory = 64 * gibibyte, .gpuMemory = 2 * gibibyte};
        ResourcePlan plan = planResources(machine, demand);
        QCOMPARE(plan.modelBatch, 8);
        QCOMPARE_LT(800 * mebibyte + plan.bytesInFlight + plan.readerBytes, 2 * gibibyte);
        while (plan.batchItems > 1) QVERIFY(plan.halve() && plan.workers == 8);
        for (const int workers : {4, 2, 1}) QVERIFY(plan.halve() && plan.workers == workers);
        QVERIFY(!plan.halve());
        machine.hostMemory = 300 * mebibyte;
        QCOMPARE_LT(planResources(machine, demand).workers, 8);
    }

    void aChannelCarriesMessagesOfAnyLength() {
        int ends[2];
        QCOMPARE(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends), 0);
        const Channel sender{Descriptor(ends[0])}, receiver{Descriptor(ends[1])};
        for (const size_t length : {1, 32'765, 32'766, 32'767, 65'534, 1'000'000}) {
            Channel::Message message{"a", std::string(length, 'b')};
            message.back().back() = 'c';
            const std::jthread sending([&] { sender.send(message); });
            QVERIFY(receiver.receive() == message);
        }
    }

    void theTightestCgroupDecides() {
        const JobSite site;
        site.write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    8000 kB\n");
        QCOMPARE(availableMemory(site.path()), 8000 * 1024);
        site.write("proc/self/cgroup", "0::/outer/inner\n");
        site.write("sys/fs/cgroup/outer/inner/memory.max", "max\n");
        site.write("sys/fs/cgroup/outer/memory.max", "5000\n");
        site.write("sys/fs/cgroup/outer/memory.current", "4000\n");
        site.write("sys/fs/cgroup/outer/memory.stat", "anon 1000\ninactive_file 2000\nactive_file 1000\n");
        site.write("sys/fs/cgroup/outer/cpu.max", "50000 100000\n");
        QCOMPARE(availableMemory(site.path()), 4000);
        QCOMPARE(usableCores(site.path()), 1);
        site.write("proc/self/cgroup", "4:memory:/job\n");
        site.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "700\n");
        QCOMPARE(availableMemory(site.path()), 700);
    }

    void slurmsAllotmentCountsHoweverItWasAskedFor() {
        const JobSite site;
        for (const auto& [each, count, mebibytes] :
             {std::tuple("SLURM_MEM_PER_NODE", "SLURM_CPUS_ON_NODE", 5),
              std::tuple("SLURM_MEM_PER_CPU", "SLURM_CPUS_ON_NODE", 15),
              std::tuple("SLURM_MEM_PER_GPU", "SLURM_GPUS_ON_NODE", 15)}) {
            qputenv(each, "5");
            qputenv(count, "3");
            const int64_t bytes = availableMemory(site.path());
            qunsetenv(each);
            qunsetenv(count);
            QCOMPARE(bytes, mebibytes << 20);
        }
        qputenv("SLURM_CPUS_ON_NODE", "1");
        const int cores = usableCores(site.path());
        qunsetenv("SLURM_CPUS_ON_NODE");
        QCOMPARE(cores, 1);
    }

    void jsonIsLaidOutAsPythonDoes() {
        const std::string row =
            "{\"a\":[1,{\"b,\":\"\\\"}한😀\"}],\"c\":{},\"d\":true,\"e\":null,\"f\":\"x\\n\\udce9\"}";
        results::CsvLayout layout;
        layout.addColumnsOf(row);
        std::string text;
        CsvWriter table([&](std::string_view line) { text += line; });
        layout.writeHeader(table);
        layout.writeRow(table, row);
        QCOMPARE(
            text,
            "a,c,d,e,f\n\"[1, {\"\"b,\"\": \"\"\\\"\"}\\ud55c\\ud83d\\ude00\"\"}]\",{},True,,\"x\n\\xe9\"\n");
    }

    void unitsAndHashes() {
        QCOMPARE(parseByteSize("1.5G"), 1536 * mebibyte);
        QCOMPARE(parseByteSize("512MiB"), 512 * mebibyte);
        for (const char* bad : {"", "G", "-1G", "nan", "1e30"})
            QVERIFY_THROWS_EXCEPTION(Refusal, parseByteSize(bad));
        QCOMPARE(formatBytes(1536 * mebibyte), "1.5 GiB");
        QCOMPARE(formatDuration(185), "3 min 05 s");
        QCOMPARE(formatCount(12345, "row"), "12,345 rows");
        const JobSite site("abc");
        QCOMPARE(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
        QCOMPARE(sha256OfFile(site.path("workflow.json")), sha256("abc"));
    }
};

FRAMEMILL_TEST(PartsTest)
#include "parts_test.moc"
