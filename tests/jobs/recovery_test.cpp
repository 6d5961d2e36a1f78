// Whatever happens to a job, running it again gives the files of an undisturbed run.
// FRAMEMILL_SOAK=N kills N times and tries every fault at every point; FRAMEMILL_SEED picks other moments.

#include <QElapsedTimer>
#include <csignal>
#include <random>

#include "engine/base/text.h"
#include "engine/jobs/store/job_record.h"
#include "engine/media/video_reader.h"
#include "tests/jobs/job_site.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::jobs;
namespace fs = std::filesystem;

namespace {

int soak() {
    return qEnvironmentVariableIntValue("FRAMEMILL_SOAK");
}

std::string integrityOf(const JobSite& site) {
    JobStore store(site.path("data"));
    Statement check = store.database().query("PRAGMA integrity_check");
    return check.next() ? check.text(0) : "";
}

/// A saved video's bytes are not repeatable, so the times of its decoded frames stand in for them.
std::map<std::string, std::string> repeatableOutputs(const JobSite& site, const std::string& folder) {
    std::map<std::string, std::string> files = site.outputs(folder);
    for (auto& [name, contents] : files) {
        if (!name.ends_with(".mp4")) continue;
        contents.clear();
        media::VideoReader video(site.path(folder) / name);
        while (const auto frame = video.next()) contents += std::to_string(frame->timestamp) + " ";
    }
    return files;
}

/// Leaves of the output folder only what the trace shows to have been synced. The store keeps everything,
/// which is the worst case for a record that points to data.
void loseUnsyncedOutput(const JobSite& site) {
    struct Name {
        /// Where the file was when a folder was last synced with it inside; empty if never.
        fs::path lasting;
        int64_t bytes = 0;
    };
    std::map<fs::path, Name> files;
    for (const std::string& line : split(trimmed(site.read("trace")), '\n')) {
        const std::vector<std::string> fields = split(line, '\t');
        const fs::path path = fields.at(1);
        if (!path.string().starts_with(site.path("out").string())) continue;
        if (fields[0] == "write") files[path];
        if (fields[0] == "rename") files[fields[2]] = files[path], files.erase(path);
        if (fields[0] == "sync" && !fs::is_directory(path)) files[path].bytes = std::stoll(fields[2]);
        for (auto& [name, file] : files)
            if (fields[0] == "sync" && name.parent_path() == path) file.lasting = name;
    }
    for (const auto& [name, file] : files) {
        if (!fs::exists(name)) continue;
        fs::resize_file(name, std::min<int64_t>(file.bytes, int64_t(fs::file_size(name))));
        if (file.lasting.empty())
            fs::remove(name);
        else
            fs::rename(name, file.lasting);
    }
}

}  // namespace

class RecoveryTest : public QObject {
    Q_OBJECT
private slots:
    void killingAtRandomChangesNothing_data() {
        QTest::addColumn<bool>("isVideo");
        QTest::newRow("images") << false;
        QTest::newRow("tracked videos") << true;
    }
    void killingAtRandomChangesNothing() {
        QFETCH(bool, isVideo);
        const JobSite site(isVideo ? workflows::counting : workflows::detection);
        if (isVideo)
            for (const char* name : {"a.mp4", "b.mp4", "c.mp4"}) site.add(name, "crossing.mp4");
        else
            site.addImages(60);
        const Faults slow({{"FAULT_DELAY_MS", isVideo ? "30" : "20"}});
        QElapsedTimer clock;
        clock.start();
        const auto expected = site.undisturbed();
        std::uniform_int_distribution<int> moment(0, int(clock.elapsed()));
        const int seed = qEnvironmentVariableIntValue("FRAMEMILL_SEED");
        qInfo("FRAMEMILL_SEED=%d", seed);
        std::mt19937 random(seed);

        for (int kills = 0; kills < (soak() > 0 ? soak() : 5);) {
            const auto process = site.start({"--workers-per-machine", std::to_string(1 + random() % 4)});
            if (!process->waitForFinished(moment(random))) {
                // The supervisor alone, whose worker must follow, or both at once.
                kill(int(process->processId()) * (random() % 2 == 0 ? 1 : -1), SIGKILL);
                JobSite::finish(*process);
                ++kills;
                continue;
            }
            VERIFY_STATUS(JobSite::finish(*process), 0);
            QCOMPARE(site.report("warnings"), "[]");
            QVERIFY(site.outputs() == expected);
            fs::remove_all(site.path("out"));
        }
        VERIFY_STATUS(site.run(), 0);
        QCOMPARE(site.report("warnings"), "[]");
        QVERIFY(site.outputs() == expected);
    }

    void everyWriteSyncAndRenameMayFail_data() {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<int>("firstPoint");
        QTest::newRow("one fails") << "once" << 1;
        QTest::newRow("the disk fills") << "full" << 2;
        QTest::newRow("the power goes") << "power" << 3;
    }
    void everyWriteSyncAndRenameMayFail() {
        QFETCH(QString, mode);
        QFETCH(int, firstPoint);
        const JobSite site(workflows::echo);
        site.add("b.png", "small.png");
        site.add("c.mkv", "crossing.mkv");
        const Arguments options{"--save-image-outputs", "--save-video", "--max-video-fps", "0.1"};
        site.add("a.png", "small.png");
        site.undisturbed(options);
        const auto expected = repeatableOutputs(site, "calm-out");
        // Short of a soak, the three faults share the points out among them.
        const int stride = soak() > 0 ? 1 : 3;

        int point = soak() > 0 ? 1 : firstPoint;
        for (;; point += stride) {
            for (const char* name : {"out", "data", "trace", "counter"}) fs::remove_all(site.path(name));
            fs::copy(site.path("calm-data"), site.path("data"));
            RunResult result;
            {
                const Faults faults({{"FAULT_FOLDER", site.path()},
                                     {"FAULT_AT", std::to_string(point)},
                                     {"FAULT_MODE", mode.toStdString()}});
                // The second command finds a file that sorts first, so its export has to reorder the rows.
                fs::rename(site.path("in/a.png"), site.path("a.png"));
                result = site.run(options);
                fs::rename(site.path("a.png"), site.path("in/a.png"));
                if (result.status == 0) result = site.run(options);
            }
            const std::string trace = site.read("trace");
            if (trace.find("fault\t") == std::string::npos) break;
            const auto context = qScopeGuard([&] {
                if (QTest::currentTestFailed())
                    qInfo("At %d: %s\n%s", point, result.text.c_str(), trace.c_str());
            });
            if (mode == "power") {
                loseUnsyncedOutput(site);
            } else if (result.status == 0) {
                // SQLite gets over some faults, and a refused copy is done by hand.
                QVERIFY(repeatableOutputs(site, "out") == expected);
            } else {
                QVERIFY(result.status == 1 || result.status == 2);
                VERIFY_CONTAINS(result.text, "try again");
            }
            QCOMPARE(integrityOf(site), "ok");
            VERIFY_STATUS(site.run(options), 0);
            QVERIFY(site.report("warnings").find("afresh") == std::string::npos);
            QVERIFY(repeatableOutputs(site, "out") == expected);
        }
        QCOMPARE_GT(point, 60);
    }

    void movingAndReplacingRowsMayFailAnywhere_data() { everyWriteSyncAndRenameMayFail_data(); }
    void movingAndReplacingRowsMayFailAnywhere() {
        QFETCH(QString, mode);
        QFETCH(int, firstPoint);
        const JobSite site(workflows::echo);
        site.addImages(3);
        VERIFY_STATUS(site.run(), 0);
        const auto copyJob = [&](const std::string& from, const std::string& to) {
            for (const std::string name : {"out", "data"}) {
                fs::remove_all(site.path(to + name));
                fs::copy(site.path(from + name), site.path(to + name), fs::copy_options::recursive);
            }
        };
        copyJob("", "first-");
        fs::rename(site.path("in/000.png"), site.path("in/renamed.png"));
        site.add("001.png", "wide.png");
        VERIFY_STATUS(site.run(), 0);
        const auto expected = site.outputs();
        QCOMPARE(site.column("out/results.jsonl", "image"), "001.png 002.png renamed.png");
        QCOMPARE(site.column("out/replaced-1.jsonl", "image"), "001.png");

        int point = soak() > 0 ? 1 : firstPoint;
        for (;; point += soak() > 0 ? 1 : 3) {
            for (const char* name : {"trace", "counter"}) fs::remove(site.path(name));
            copyJob("first-", "");
            {
                const Faults faults({{"FAULT_FOLDER", site.path()},
                                     {"FAULT_AT", std::to_string(point)},
                                     {"FAULT_MODE", mode.toStdString()}});
                site.run();
            }
            if (site.read("trace").find("fault\t") == std::string::npos) break;
            if (mode == "power") loseUnsyncedOutput(site);
            VERIFY_STATUS(site.run(), 0);
            QVERIFY2(site.outputs() == expected, site.read("trace").c_str());
        }
        QCOMPARE_GT(point, 30);
    }

    void aKilledWorkerCostsOnlyTheWorkInFlight() {
        const JobSite site(workflows::counting);
        site.addImages(6);
        site.add("001.png", "trio.png");  // The line lies outside the small picture.
        site.add("003a.mkv", "crossing.mkv");
        const auto expected = site.undisturbed();
        const Faults slow({{"FAULT_DELAY_MS", "150"}});
        const auto process = site.start();
        QTRY_VERIFY_WITH_TIMEOUT(site.committedRows() > 4, patience);
        kill(childrenOf(process->processId()).at(0), SIGKILL);
        const RunResult result = JobSite::finish(*process);
        VERIFY_STATUS(result, 0);
        VERIFY_CONTAINS(result.text, "The job crashed (Killed)");
        QVERIFY(site.outputs() == expected);
    }

    void anInputThatIsAlwaysFatalIsNamedAndPassedOver_data() {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("cause");
        QTest::newRow("crash") << "FAULT_CRASH" << "crashed";
        QTest::newRow("memory") << "FAULT_NO_MEMORY" << "out_of_memory";
    }
    void anInputThatIsAlwaysFatalIsNamedAndPassedOver() {
        QFETCH(QString, fault);
        QFETCH(QString, cause);
        const JobSite site;
        site.addImages(20);
        site.add("005a.mkv", "crossing.mkv");
        const auto expected = site.undisturbed();
        site.add("010-poison.png", "trio.png");
        {
            const Faults faults({{fault.toStdString(), "poison"}});
            VERIFY_STATUS(site.run(), 3);
        }
        QCOMPARE(site.column("out/failures.jsonl", "image"), "010-poison.png");
        QCOMPARE(site.column("out/failures.jsonl", "cause"), cause.toStdString());
        QCOMPARE(site.read("out/results.jsonl"), expected.at("results.jsonl"));
        VERIFY_STATUS(site.run(), 0);
        QVERIFY(site.outputs() == site.undisturbed());
    }

    void aVideoThatCrashesTheDecoderKeepsItsRowsAndGoesOnLater() {
        const JobSite site(workflows::counting);
        site.add("a.mkv", "crossing.mkv");
        site.add("b.mp4", "crossing.mp4");
        {
            const Faults faults({{"FAULT_CRASH_PACKET", "711"}});
            VERIFY_STATUS(site.run(), 3);
        }
        QCOMPARE(site.column("out/failures.jsonl", "video"), "b.mp4");
        QCOMPARE_GT(site.lines("out/results.jsonl").size(), 20);
        VERIFY_STATUS(site.run(), 0);
        QVERIFY(site.outputs() == site.undisturbed());
    }

    void aStateThatCannotBeRestoredIsRebuilt() {
        const JobSite site(workflows::counting);
        site.add("a.mkv", "crossing.mkv");
        {
            const Faults slow({{"FAULT_DELAY_MS", "400"}});
            const auto process = site.start();
            QTRY_VERIFY_WITH_TIMEOUT(site.committedRows() > 0, patience);
            process->terminate();
            VERIFY_STATUS(JobSite::finish(*process), 4);
        }
        JobStore(site.path("data")).database().run("UPDATE inputs SET state = x'ff'");
        VERIFY_CONTAINS(site.run().text, "processed again from its start");
        QVERIFY(site.outputs() == site.undisturbed());
    }

    void runningOutOfMemoryHalvesAndGoesOn() {
        const JobSite site;
        site.addImages(20);
        const auto expected = site.undisturbed();
        const Faults faults({{"FAULT_NO_MEMORY", "010.png"}, {"FAULT_TIMES", "2"}});
        const RunResult result = site.run({"--workers-per-machine", "4"});
        VERIFY_STATUS(result, 0);
        VERIFY_CONTAINS(result.text, "Going on with 4 workers, batches of up to ");
        QVERIFY(site.outputs() == expected);
    }

    void aLimitBelowTheProgramItselfFailsWithItsSize() {
        const JobSite site;
        site.addImages(1);
        const RunResult result = site.run({"--max-memory", "8M"});
        VERIFY_STATUS(result, 1);
        VERIFY_CONTAINS(result.text, "Raise --max-memory");
        VERIFY_STATUS(site.run({"--max-memory", "2G"}), 0);
    }
};

FRAMEMILL_TEST(RecoveryTest)
#include "recovery_test.moc"
