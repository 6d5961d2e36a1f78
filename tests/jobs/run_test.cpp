// `framemill run` as its user sees it.

#include <QElapsedTimer>
#include <csignal>

#include "engine/base/text.h"
#include "tests/jobs/job_site.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::jobs;
namespace fs = std::filesystem;

namespace {

const std::string resultsFile = "out/results.jsonl", failures = "out/failures.jsonl";

/// Changes a file's bytes behind the job's back, so that a second reading would fail.
void spoilUnnoticed(const JobSite& site, const std::string& name) {
    const fs::file_time_type modified = fs::last_write_time(site.path(name));
    site.write(name, std::string(fs::file_size(site.path(name)), 'x'));
    fs::last_write_time(site.path(name), modified);
}

}  // namespace

class RunTest : public QObject {
    Q_OBJECT
private slots:
    void everyInputEndsAsRowsAFailureOrASkip() {
        const JobSite site;
        site.add("z/deep/a [1].PNG", "trio.png");
        site.add("b.mkv", "crossing.mkv");
        site.add("a.png", "trio.png");
        site.write("in/c.jpg", "");
        site.write("in/d.mp4", "not a video");
        site.write("in/notes.txt", "");
        const RunResult result = site.run({"--max-video-fps", "1"});
        VERIFY_STATUS(result, 3);
        QCOMPARE(site.column(resultsFile, "image"), "a.png - - z/deep/a [1].PNG");
        QCOMPARE(site.column(resultsFile, "frame_number"), "- 0 10 -");
        QCOMPARE(site.column(failures, "cause"), "empty_file not_a_video");
        QCOMPARE(site.column(failures, "video"), "- d.mp4");
        for (const auto& [key, value] : std::map<std::string, std::string>{{"state", "done"},
                                                                           {"rows", "4"},
                                                                           {"failed", "2"},
                                                                           {"skipped", "1"},
                                                                           {"machine_type", "cpu"}})
            QCOMPARE(site.report(key), value);
        VERIFY_CONTAINS(site.report("step_seconds"), "model");
        VERIFY_CONTAINS(site.report("hashes"), "shapes/1");
        VERIFY_CONTAINS(result.text, "Found in 'found': ");
        VERIFY_CONTAINS(result.text, site.path(resultsFile).string());
    }

    void workersAndChunksChangeNothing() {
        const JobSite site(workflows::counting);
        site.addImages(12);
        // The line lies outside the small pictures.
        for (const char* name : {"001.png", "006.png", "011.png"}) site.add(name, "trio.png");
        for (const char* name : {"003a.mp4", "007a.mp4", "007b.mp4"}) site.add(name, "crossing.mp4");
        VERIFY_STATUS(site.run({"--workers-per-machine", "7", "--chunk-size", "5"}), 0);
        QVERIFY(site.outputs() == site.undisturbed({"--workers-per-machine", "1"}));
    }

    void theSameCommandDoesWhatIsLeft() {
        const JobSite site;
        site.addImages(4);
        site.write("in/broken.png", "no picture");
        site.write("in/hopeless.png", "no picture");
        VERIFY_STATUS(site.run(), 3);
        const std::string id = site.report("job_id");

        site.add("000a.png", "trio.png");
        site.add("001.png", "trio.png");
        site.add("broken.png", "wide.png");
        fs::remove(site.path("in/hopeless.png"));
        auto expected = site.undisturbed();
        expected["replaced-1.jsonl"] = split(site.read(resultsFile), '\n').at(1) + '\n';
        spoilUnnoticed(site, "in/000.png");
        fs::remove(site.path("in/002.png"));
        VERIFY_STATUS(site.run({"--workers-per-machine", "3"}), 0);
        QVERIFY(site.outputs() == expected);
        QCOMPARE(site.report("job_id"), id);
        const std::string found = site.report("found");
        site.write("out/job.json", site.read("calm-out/job.json"));
        QCOMPARE(found, site.report("found"));
    }

    void otherWorkIsRefusedUnlessOverwritten() {
        const JobSite site;
        site.addImages(2);
        site.write("out/mine.txt", "precious");
        site.write("params.json", "{\"confidence\": 0.9}");
        site.write("other.json", workflows::echo);
        fs::copy(site.path("in"), site.path("copy"));
        VERIFY_STATUS(site.run(), 0);
        const auto before = site.outputs();
        const std::string otherModel = "shapes/1=" + testData("conformance/models/shapes/2.onnx").string();
        for (const Arguments& change :
             std::vector<Arguments>{{"--workflow", "other.json"},
                                    {"--workflow-params", "params.json"},
                                    {"--model", otherModel},
                                    {"--max-video-fps", "2"},
                                    {"--save-image-outputs"},
                                    {"--input", "copy"},
                                    {"--data-dir", "elsewhere", "--input", "copy"}}) {
            const RunResult result = site.run(change);
            VERIFY_STATUS(result, 2);
            VERIFY_CONTAINS(result.text, "--overwrite");
        }
        VERIFY_STATUS(site.run({"--overwrite", "--input", "missing"}), 2);
        QVERIFY(site.outputs() == before);
        VERIFY_STATUS(site.run({"--workflow", "other.json", "--overwrite"}), 0);
        QCOMPARE(site.column(resultsFile, "image_output"), "<deducted_image> <deducted_image>");
        QCOMPARE(site.read("out/mine.txt"), "precious");
    }

    void badUsageIsRefusedBeforeAnyWork() {
        const JobSite site;
        site.addImages(1);
        site.write("list.json", "[]");
        for (const auto& [arguments, named] : std::vector<std::pair<Arguments, std::string>>{
                 {{"--workers-per-machine", "0"}, "--workers-per-machine"},
                 {{"--max-memory", "lots"}, "--max-memory"},
                 {{"--max-image-failure-rate", "2"}, "--max-image-failure-rate"},
                 {{"--machine-type", "tpu"}, "cpu|gpu"},
                 {{"--job-id", "../up"}, "job id"},
                 {{"--workflow", "absent"}, "absent"},
                 {{"--workflow-params", "list.json"}, "JSON object"},
                 {{"--output", "in"}, "never writes"}}) {
            const RunResult result = site.run(arguments);
            VERIFY_STATUS(result, 2);
            VERIFY_CONTAINS(result.text, named);
        }
        QVERIFY(!fs::exists(site.path("out")) && !fs::exists(site.path("in/.framemill")));
    }

    void lostOrEditedResultsAreWrittenAgain() {
        const JobSite site;
        site.addImages(3);
        VERIFY_STATUS(site.run({"--job-id", "mine"}), 0);
        const std::string expected = site.read(resultsFile);
        site.write(resultsFile, "my own edits\n");
        VERIFY_STATUS(site.run(), 0);
        QCOMPARE(site.read(resultsFile), expected);
        QCOMPARE(site.read("out/results-kept-1.jsonl"), "my own edits\n");
        fs::remove_all(site.path("out"));
        VERIFY_STATUS(site.run({"--job-id", "mine"}), 0);
        QCOMPARE(site.read(resultsFile), expected);
    }

    void anEditOfTheSameLengthIsNoticedButACopyContinues() {
        const JobSite site;
        site.addImages(3);
        VERIFY_STATUS(site.run(), 0);
        const std::string rows = site.read(resultsFile);
        const size_t second = rows.find('\n') + 1;
        const std::string reordered = rows.substr(second) + rows.substr(0, second);
        site.write(resultsFile, reordered);
        site.add("000a.png", "trio.png");
        VERIFY_CONTAINS(site.run().text, "kept as results-kept-1.jsonl");
        QCOMPARE(site.read("out/results-kept-1.jsonl"), reordered);
        const auto expected = site.undisturbed();
        QCOMPARE(site.read(resultsFile), expected.at("results.jsonl"));

        fs::remove(site.path("out/results-kept-1.jsonl"));
        fs::copy(site.path("out"), site.path("copy"), fs::copy_options::recursive);
        fs::remove_all(site.path("out"));
        spoilUnnoticed(site, "in/000.png");
        VERIFY_STATUS(site.run({"--output", "copy"}), 0);
        QVERIFY(site.outputs("copy") == expected);
    }

    void theExportSetsAsideWhatItDidNotWrite() {
        const JobSite site(workflows::echo);
        site.addImages(1);
        const Arguments asCsv{"--aggregation-format", "csv"};
        VERIFY_STATUS(site.run(), 0);
        site.write("out/results.csv", "converted");
        VERIFY_CONTAINS(site.run().text, "kept as results-kept-1.csv");
        VERIFY_STATUS(site.run(asCsv), 0);
        auto expected = site.outputs();
        QCOMPARE(expected.size(), 3);
        QCOMPARE(expected.at("results-kept-1.csv"), "converted");

        site.write("out/results.csv", expected["results-kept-2.csv"] = "edited");
        site.write(resultsFile, expected["results-kept-1.jsonl"] = "put there");
        site.write(failures, expected["failures-kept-1.jsonl"] = "annotated");
        VERIFY_STATUS(site.run(asCsv), 0);
        QVERIFY(site.outputs() == expected);

        site.write("out/results.csv", expected["results-kept-3.csv"] = "edited again");
        VERIFY_CONTAINS(site.run({"--aggregation-format", "csv", "--overwrite"}).text, "results-kept-3.csv");
        QVERIFY(site.outputs() == expected);
    }

    void overwritingRemovesOnlyThePicturesThatAJobSaved() {
        const JobSite site(workflows::echo);
        site.add("a.png", "small.png");
        site.add("deep/b.mkv", "crossing.mkv");
        site.write("out/image-outputs/mine-20240101.png", "precious");
        VERIFY_STATUS(site.run({"--overwrite"}), 0);
        const auto expected = site.outputs();
        QCOMPARE(expected.size(), 3);
        VERIFY_STATUS(
            site.run({"--overwrite", "--save-image-outputs", "--save-video", "--max-video-fps", "1"}), 0);
        QCOMPARE(site.outputs().size(), 7);
        VERIFY_STATUS(site.run({"--overwrite"}), 0);
        QVERIFY(site.outputs() == expected);
        QVERIFY(!fs::exists(site.path("out/image-outputs/deep")));
    }

    void anUnfinishedJobOutlastsItsMissingDisk() {
        const JobSite site(workflows::echo);
        site.addImages(50);
        const Arguments options{"--job-id", "un", "--output", "disk/out"};
        {
            const Faults slow({{"FAULT_DELAY_MS", "400"}});
            VERIFY_STATUS(
                site.run({"--job-id", "un", "--output", "disk/out", "--max-runtime-seconds", "0.1"}), 4);
        }
        fs::rename(site.path("disk"), site.path("disk2"));
        const RunResult result = site.run(options);
        VERIFY_STATUS(result, 2);
        VERIFY_CONTAINS(result.text, "Plug their disk in");
        QVERIFY(!fs::exists(site.path("disk")));
        VERIFY_STATUS(site.run({"--job-id", "un", "--output", "disk2/out"}), 0);
        QCOMPARE(site.lines("disk2/out/results.jsonl").size(), 50);
    }

    void failedFramesNeverCostAVideoItsRows() {
        // The third character of a box's left edge is a digit in some frames only.
        const JobSite site(R"({"version": "1.0", "inputs": [{"type": "WorkflowImage", "name": "image"}],
            "steps": [{"type": "roboflow_core/roboflow_object_detection_model@v2", "name": "model",
                       "images": "$inputs.image", "model_id": "shapes/1"},
                      {"type": "roboflow_core/property_definition@v1", "name": "digit",
                       "data": "$steps.model.predictions", "operations": [
                           {"type": "DetectionsPropertyExtract", "property_name": "x_min"},
                           {"type": "SequenceAggregate", "mode": "first"}, {"type": "ToString"},
                           {"type": "StringSubSequence", "start": 2, "end": 3},
                           {"type": "ToNumber", "cast_to": "int"}]}],
            "outputs": [{"type": "JsonField", "name": "digit", "selector": "$steps.digit.output"}]})");
        site.add("a.mp4", "crossing.mp4");
        VERIFY_STATUS(site.run(), 3);
        QVERIFY(site.report("rows") != "0");
        VERIFY_CONTAINS(site.read(failures), "frame_number");
        const auto expected = site.outputs();
        {
            const Faults slow({{"FAULT_DELAY_MS", "400"}});
            const RunResult result = site.run({"--max-runtime-seconds", "0.1"});
            VERIFY_STATUS(result, 3);
            VERIFY_CONTAINS(result.text, "failed frames of a.mp4 are not retried");
            QVERIFY(site.outputs() == expected);
        }

        // One that also broke off goes on from there, and keeps the earlier failures.
        fs::remove_all(site.path("out"));
        {
            const Faults faults({{"FAULT_CRASH_PACKET", "711"}});
            VERIFY_STATUS(site.run(), 3);
        }
        VERIFY_CONTAINS(site.column(failures, "cause"), "step_failed crashed");
        VERIFY_STATUS(site.run(), 3);
        QVERIFY(site.outputs() == expected);
    }

    void savedImagesHaveNamesThatExFatTellsApart() {
        const JobSite site(workflows::echo);
        for (const char* name : {"a.png", "A.png", "a?.png", "a*.png", "dot./a.png"})
            site.add(name, "small.png");
        site.add(std::string(250, 'n') + ".png", "small.png");
        const RunResult result = site.run({"--save-image-outputs", "--output", "in/out"});
        VERIFY_STATUS(result, 0);
        VERIFY_CONTAINS(result.text, "'image_output'");
        VERIFY_STATUS(site.run({"--save-image-outputs", "--output", "in/out"}), 0);
        std::set<std::string> names;
        for (const Value& row : site.lines("in/out/results.jsonl")) {
            const std::string name = row.find("image_output")->find("value")->asString();
            QVERIFY(name.find_first_of("?*") == name.npos && name.find("./") == name.npos);
            QVERIFY(site.read("in/out/" + name).starts_with("\x89PNG"));
            QVERIFY(names.insert(toLowerAscii(name)).second);
        }
        QCOMPARE(names.size(), 6);
    }

    void csvHasAColumnForEachKey() {
        const JobSite site(workflows::echo);
        site.add("a,\"b\".png", "small.png");
        site.add("v.mkv", "crossing.mkv");
        VERIFY_STATUS(site.run({"--aggregation-format", "csv", "--max-video-fps", "1"}), 0);
        QCOMPARE(site.read("out/results.csv"),
                 "\ufeffimage,image_output,video,frame_number,timestamp\n"
                 "\"a,\"\"b\"\".png\",<deducted_image>,,,\n"
                 "<deducted_image>,,v.mkv,0,0.0\n"
                 "<deducted_image>,,v.mkv,10,1.0\n");
        spoilUnnoticed(site, "in/v.mkv");
        VERIFY_STATUS(site.run({"--max-video-fps", "1"}), 0);
        QCOMPARE(site.lines(resultsFile).size(), 3);
        QVERIFY(!fs::exists(site.path("out/results.csv")));
    }

    void sidecarsFeedInputs() {
        const JobSite site;
        for (const char* name : {"a.png", "b.png", "c.png", "d.png"}) site.add(name, "trio.png");
        site.write("in/a.png.json", "{\"least\": 0.1}");
        site.write("in/b.png.json", "{\"least\": 1.0}");
        site.write("in/c.png.json", "{}");
        VERIFY_STATUS(site.run({"--metadata-mapping", "confidence=least"}), 3);
        const std::vector<Value> rows = site.lines(resultsFile);
        QCOMPARE(rows.at(0).find("found")->find("predictions")->asList().size(), 3);
        QCOMPARE(rows.at(1).find("found")->find("predictions")->asList().size(), 0);
        QCOMPARE(site.column(failures, "cause"), "bad_metadata bad_metadata");
    }

    void theFailureRateIsAShareOfTheWholeJob() {
        const JobSite site(workflows::echo);
        site.addImages(3);
        site.write("in/0.png", "no picture");
        VERIFY_STATUS(site.run({"--max-image-failure-rate", "0.2"}), 1);
        QCOMPARE(site.report("cause"), "too_many_failures");
        VERIFY_STATUS(site.run({"--max-image-failure-rate", "0.25", "--chunk-size", "1"}), 3);
    }

    void aTimeoutKeepsItsRowsAndSaysWhatWouldFinish() {
        const JobSite site(workflows::echo);
        site.addImages(300);
        {
            const Faults slow({{"FAULT_DELAY_MS", "400"}});
            const auto process = site.start({"--max-runtime-seconds", "1000"});
            QTRY_VERIFY_WITH_TIMEOUT(site.committedRows() > 0, patience);
            process->terminate();
            VERIFY_STATUS(JobSite::finish(*process), 4);
            QCOMPARE(site.report("state"), "interrupted");
            QCOMPARE(std::to_string(site.lines(resultsFile).size()), site.report("rows"));

            // After an interruption the budget goes on, so this one is spent already.
            const std::string used = site.report("budget_seconds_used");
            const RunResult result = site.run({"--max-runtime-seconds", used});
            VERIFY_STATUS(result, 4);
            VERIFY_CONTAINS(result.text, "of 300 inputs left");
            VERIFY_CONTAINS(result.text, "with --max-runtime-seconds ");
            QCOMPARE(site.report("state"), "timed_out");
            QCOMPARE(site.report("budget_seconds_used"), site.report("machine_seconds"));
        }
        const double before = std::stod(site.report("machine_seconds"));
        VERIFY_STATUS(site.run({"--max-runtime-seconds", "1000"}), 0);
        QVERIFY(std::abs(std::stod(site.report("machine_seconds")) - before -
                         std::stod(site.report("budget_seconds_used"))) < 1e-6);
        QVERIFY(site.outputs() == site.undisturbed());
    }

    void theMachineIsKeptAwakeAndSuspendedTimeIsFree() {
        const JobSite site(workflows::echo);
        site.addImages(300);
        site.write("inhibit", "#!/bin/sh\necho \"$@\" > inhibited\nexec cat\n");
        fs::permissions(site.path("inhibit"), fs::perms::owner_all);
        const Faults slow({{"FAULT_DELAY_MS", "400"}, {"FRAMEMILL_SLEEP_INHIBITOR", site.path("inhibit")}});
        QElapsedTimer clock;
        clock.start();
        const auto process = site.start();
        QTRY_VERIFY_WITH_TIMEOUT(fs::exists(site.path("inhibited")), patience);
        // The supervisor spends nearly all its time waiting, which is where it notices.
        for (int i = 0; i < 3; ++i) {
            kill(-int(process->processId()), SIGSTOP);
            QTest::qSleep(1500);
            kill(-int(process->processId()), SIGCONT);
            QTest::qSleep(150);
        }
        kill(-int(process->processId()), SIGINT);
        VERIFY_STATUS(JobSite::finish(*process), 4);
        VERIFY_CONTAINS(site.read("inhibited"), "--what=sleep");
        QCOMPARE_LT(std::stod(site.report("machine_seconds")), double(clock.elapsed()) / 1000 - 2);
    }

    void twoCommandsNeverShareAJobOrAFolder() {
        const JobSite site(workflows::echo);
        site.addImages(300);
        {
            const Faults slow({{"FAULT_DELAY_MS", "1000"}});
            const auto first = site.start({"--job-id", "one"}), second = site.start({"--job-id", "one"});
            QTRY_VERIFY_WITH_TIMEOUT(first->state() != second->state(), patience);
            QProcess& loser = first->state() == QProcess::NotRunning ? *first : *second;
            QProcess& winner = &loser == first.get() ? *second : *first;
            VERIFY_STATUS(JobSite::finish(loser), 2);
            VERIFY_CONTAINS(site.run({"--overwrite", "--data-dir", "elsewhere"}).text, "already working");
            VERIFY_CONTAINS(site.run({"--job-id", "one", "--output", "out2"}).text, "already running");
            winner.terminate();
            VERIFY_STATUS(JobSite::finish(winner), 4);
        }
        VERIFY_STATUS(site.run(), 0);
        QVERIFY(site.outputs() == site.undisturbed());
    }
};

FRAMEMILL_TEST(RunTest)
#include "run_test.moc"
