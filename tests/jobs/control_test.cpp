// Background jobs, controlled through the engine as the window does.

#include <mutex>
#include <thread>

#include "engine/base/errors.h"
#include "engine/jobs/jobs.h"
#include "engine/jobs/store/ledger.h"
#include "tests/jobs/job_site.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::jobs;
namespace fs = std::filesystem;

namespace {

std::string settledState(JobStore& store, const std::string& id) {
    return std::string(nameOf(waitForJob(store, id).state));
}

/// Pauses and resumes a video job after every few rows, and gives the number of pauses that cut it short.
int runInFitsAndStarts(const JobSite& site, const JobSettings& settings, const char* delay) {
    const Faults slow({{"FAULT_DELAY_MS", delay}});
    JobStore store(site.path("data"));
    const std::string id = submitJob(store, settings);
    int pauses = 0;
    for (int64_t rows = 0; pauses < 3; ++pauses) {
        waitForJob(store, id, {.isInterrupted = [&] { return store.get(id).rows > rows; }});
        if (!messageOf<Refusal>([&] { pauseJob(store, id); }).empty()) break;
        const JobSummary job = waitForJob(store, id);
        if (job.state != JobState::Paused || std::ssize(site.lines("out/results.jsonl")) != job.rows) break;
        rows = job.rows;
        resumeJob(store, id, {&JobSettings::workersPerMachine, pauses + 1});
    }
    waitForJob(store, id);
    return pauses;
}

}  // namespace

class ControlTest : public QObject {
    Q_OBJECT
private slots:
    void aPausedVideoKeepsItsTracksAndCounts() {
        const JobSite site(workflows::counting);
        site.add("crossing.mkv", "crossing.mkv");
        QCOMPARE_GE(runInFitsAndStarts(site, site.settings(), "150"), 2);
        QCOMPARE(site.report("state"), "done");
        QVERIFY(site.outputs() == site.undisturbed());
        QVERIFY(!site.column("out/results.jsonl", "in").ends_with(" 0"));
    }

    void aResumedVideoGivesTheFramesOfAStraightRead_data() {
        QTest::addColumn<QString>("file");
        for (const char* name : {"open-gop.mp4", "edit-list.mp4", "variable-rate.mp4"})
            QTest::newRow(name) << testData(fs::path("media/clips") / name).c_str();
        for (const char* name : {"media/formats/edit-list.mp4", "media/formats/vfr.mp4"})
            if (!sharedData(name).empty()) QTest::newRow(name) << sharedData(name).c_str();
    }
    void aResumedVideoGivesTheFramesOfAStraightRead() {
        QFETCH(QString, file);
        const JobSite site(workflows::echo);
        site.add("clip.mp4", file.toStdString());
        JobSettings settings = site.settings();
        settings.saveImageOutputs = true;
        QCOMPARE_GE(runInFitsAndStarts(site, settings, file.endsWith("gop.mp4") ? "4" : "25"), 1);
        QVERIFY(site.outputs() == site.undisturbed({"--save-image-outputs"}));
    }

    void jobsQueueInOrderAndCanBeAbortedAnywhere() {
        const JobSite site(workflows::echo);
        site.addImages(200);
        JobStore store(site.path("data"));
        JobSettings settings = site.settings();
        settings.output.clear();
        {
            const Faults slow({{"FAULT_DELAY_MS", "500"}});
            for (const char* id : {"a", "b", "c", "a"}) {
                settings.id = id;
                QCOMPARE(submitJob(store, settings), id);
            }
        }
        QCOMPARE(store.list().size(), 3);
        QTRY_VERIFY_WITH_TIMEOUT(store.get("a").rows > 0, patience);
        QCOMPARE(store.queue().front(), "b");
        VERIFY_CONTAINS(messageOf<Refusal>([&] { deleteJob(store, "a"); }), "running");
        VERIFY_CONTAINS(messageOf<Refusal>([&] { restartJob(store, "a"); }), "Pause or abort");

        abortJob(store, "b");
        pauseJob(store, "c");
        QCOMPARE(settledState(store, "c"), "paused");
        abortJob(store, "c");
        abortJob(store, "a");
        for (const char* id : {"a", "b", "c"}) QCOMPARE(settledState(store, id), "aborted");
        QCOMPARE(std::ssize(site.lines("data/jobs/a/results.jsonl")), store.get("a").rows);
        VERIFY_CONTAINS(site.read("data/jobs/b/job.json"), "aborted");
        VERIFY_CONTAINS(messageOf<Refusal>([&] { resumeJob(store, "a"); }), "Restart this one");

        restartJob(store, "c");
        restartJob(store, "a", {&JobSettings::workersPerMachine, 3});
        QCOMPARE(settledState(store, "a"), "done");
        QCOMPARE_LT(store.get("c").exportStarted, store.get("a").processingStarted);
        QCOMPARE(store.get("a").workers, 3);
        QCOMPARE_LT(store.get("a").budgetSeconds, store.get("a").machineSeconds);
        QVERIFY(site.outputs("data/jobs/a") == site.outputs("data/jobs/c"));
        deleteJob(store, "a");
        QVERIFY(!store.find("a") && !fs::exists(site.path("data/jobs/a")));
    }

    void aVanishedDiskPausesAndMayComeBackElsewhere_data() {
        QTest::addColumn<QString>("disk");
        QTest::newRow("input") << "in";
        QTest::newRow("output") << "out";
    }
    void aVanishedDiskPausesAndMayComeBackElsewhere() {
        QFETCH(QString, disk);
        const JobSite site(workflows::echo);
        site.addImages(200);
        const auto expected = site.undisturbed();
        {
            const Faults slow({{"FAULT_DELAY_MS", "300"}});
            const auto process = site.start({"--job-id", "job"});
            QTRY_VERIFY_WITH_TIMEOUT(site.committedRows() > 0, patience);
            fs::rename(site.path(disk.toStdString()), site.path("remounted"));
            const RunResult result = JobSite::finish(*process);
            VERIFY_STATUS(result, 4);
            VERIFY_CONTAINS(result.text, "Plug its disk in");
        }
        JobStore store(site.path("data"));
        QCOMPARE(settledState(store, "job"), "paused");
        QCOMPARE(store.get("job").failed, 0);
        QVERIFY(!fs::exists(site.path(disk.toStdString())));
        QVERIFY(!messageOf<Refusal>([&] { resumeJob(store, "job"); }).empty());
        resumeJob(store, "job",
                  {disk == "in" ? &JobSettings::input : &JobSettings::output, site.path("remounted")});
        QCOMPARE(settledState(store, "job"), "done");
        QVERIFY(site.outputs(disk == "in" ? "out" : "remounted") == expected);
    }

    void aRestartRetriesFailuresButNotWithAnotherModel() {
        const JobSite site;
        site.addImages(3);
        site.write("in/broken.png", "no picture");
        const fs::path models = testData("conformance/models/shapes");
        fs::copy(models / "1.onnx", site.path("model.onnx"));
        JobSettings settings = site.settings();
        settings.modelFiles["shapes/1"] = site.path("model.onnx");
        settings.chunkSize = 3;
        JobStore store(site.path("data"));
        const std::string id = submitJob(store, settings);
        QCOMPARE(waitForJob(store, id).failed, 1);
        const std::vector<Chunk> chunks = Ledger({store, id}).chunks();
        QCOMPARE(chunks.size(), 2);
        QVERIFY(chunks[0].finished == 3 && chunks[0].failed == 0 && chunks[1].failed == 1);

        site.add("broken.png", "trio.png");
        fs::copy(models / "2.onnx", site.path("model.onnx"), fs::copy_options::overwrite_existing);
        VERIFY_CONTAINS(messageOf<Refusal>([&] { restartJob(store, id); }), "two models");
        fs::copy(models / "1.onnx", site.path("model.onnx"), fs::copy_options::overwrite_existing);
        restartJob(store, id);
        QCOMPARE(exitStatusOf(waitForJob(store, id)), 0);
        QVERIFY(site.outputs() == site.undisturbed());
    }

    void anInputListNamesFilesThatLieAnywhere() {
        const JobSite site(workflows::echo);
        site.add("one/x.png", "small.png");
        site.add("other/x.png", "trio.png");
        writeInputList(site.path("list"), {{"b.png", site.path("in/one/x.png")},
                                           {"a.png", site.path("in/other/x.png")},
                                           {"gone.png", site.path("in/one/gone.png")}});
        JobSettings settings = site.settings();
        settings.input = site.path("list");
        settings.inputIsList = true;
        QCOMPARE(exitStatusOf(runJob(site.path("data"), settings)), 3);
        QCOMPARE(site.column("out/results.jsonl", "image"), "a.png b.png");
        QCOMPARE(site.column("out/failures.jsonl", "cause"), "unreadable");
    }

    void aWatcherSeesJobsComeDieAndGo() {
        const JobSite site(workflows::echo);
        site.addImages(200);
        std::mutex mutex;
        std::string seen;
        const auto lastSeen = [&] {
            const std::scoped_lock lock(mutex);
            return seen;
        };
        const std::jthread watcher([&](const std::stop_token& stop) {
            watchJobs(site.path("data"), std::chrono::milliseconds(20), stop, [&](const JobChanges& changes) {
                const std::scoped_lock lock(mutex);
                for (const JobSummary& job : changes.changed) seen = nameOf(job.state);
                if (!changes.removed.empty()) seen = "removed";
            });
        });
        const Faults slow({{"FAULT_DELAY_MS", "1000"}});
        const auto process = site.start({"--job-id", "job"});
        QTRY_COMPARE_WITH_TIMEOUT(lastSeen(), "running", patience);
        process->kill();
        JobSite::finish(*process);
        QTRY_COMPARE_WITH_TIMEOUT(lastSeen(), "interrupted", patience);
        JobStore store(site.path("data"));
        deleteJob(store, "job");
        QTRY_COMPARE_WITH_TIMEOUT(lastSeen(), "removed", patience);
        QVERIFY(fs::exists(site.path("out")));
    }
};

FRAMEMILL_TEST(ControlTest)
#include "control_test.moc"
