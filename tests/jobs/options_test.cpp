#include <set>

#include "engine/base/text.h"
#include "engine/jobs/job_option.h"
#include "engine/jobs/store/job_record.h"
#include "tests/jobs/job_site.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::jobs;

class OptionsTest : public QObject {
    Q_OBJECT
private slots:
    void identitiesAreThoseOfTheFirstRelease_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("beginning");
        const auto add = [](const char* arguments, const char* beginning) {
            QTest::newRow(*arguments != 0 ? arguments : "defaults")
                << QString(arguments) << QString(beginning);
        };
        // From the store of release 0.1.0. Its unfinished jobs go on only while these hold.
        add("", "2a6ad7a55af10421");
        add("--max-video-fps 2.5", "9ef188aaf34b8c1b");
        add("--workflow-params parameters.json", "1d38d921be455b94");
        add("--metadata-mapping confidence=least", "516131f2555ff912");
        add("--save-image-outputs", "22d15b812e0b920d");
        add("--save-image-outputs --image-format jpg", "40e0373b4a9c1df3");
        add("--save-video", "a43a39cc277cc395");
        add("--save-video --image-outputs-to-save b", "b22c8bfe438c2504");
        add("--save-image-outputs --image-outputs-to-save b --image-outputs-to-save a "
            "--image-outputs-to-save b",
            "de8c9ffa9d6743f5");
        add("--max-video-fps 3 --metadata-mapping confidence=least --save-image-outputs --image-format jpg "
            "--save-video --image-outputs-to-save a",
            "bf9ccf949b5d4a04");
        add("--image-format jpg --image-outputs-to-save a --aggregation-format csv --chunk-size 7 "
            "--allow-network --job-name other",
            "2a6ad7a55af10421");
    }
    void identitiesAreThoseOfTheFirstRelease() {
        QFETCH(QString, arguments);
        QFETCH(QString, beginning);
        const JobSite site(R"({"version": "1.0",
    "inputs": [{"type": "WorkflowImage", "name": "image"},
               {"type": "WorkflowParameter", "name": "confidence", "default_value": 0.4}],
    "steps": [{"type": "roboflow_core/roboflow_object_detection_model@v2", "name": "model",
               "images": "$inputs.image", "model_id": "shapes/1", "confidence": "$inputs.confidence"}],
    "outputs": [{"type": "JsonField", "name": "a", "selector": "$inputs.image"},
                {"type": "JsonField", "name": "b", "selector": "$inputs.image"}]})");
        site.addImages(1);
        site.write("in/000.png.json", R"({"least": 0.5})");
        site.write("parameters.json", R"({"confidence": 0.5})");
        VERIFY_STATUS(site.run(split(arguments.toStdString(), ' ')), 0);
        JobStore store(site.path("data"));
        QCOMPARE(JobRecord(store, store.list().front().id).identity().hash.substr(0, 16),
                 beginning.toStdString());
    }

    void noOptionSharesANameOrMayChangeTheRows() {
        std::set<std::string_view> names;
        for (const JobOption& option : jobOptions()) {
            QVERIFY(&optionFor(option.member) == &option);
            QVERIFY(!(option.mayChange && option.decidesRows));
            for (const std::string_view name : {option.storedName, option.flag.name, option.flag.shortName})
                QVERIFY(name.empty() || names.insert(name).second);
        }
    }

    void decodesWhatTheFirstReleaseStored() {
        using namespace std::string_literals;
        const JobSettings expected{.modelFiles = {{"a/1", "/a.onnx"}},
                                   .maxVideoFps = 3,
                                   .saveVideo = true,
                                   .imageFormat = media::ImageFormat::Jpeg,
                                   .machineType = MachineType::Gpu,
                                   .backend = Backend::External,
                                   .slurmOptions = {"time=5", "exclusive"}};
        QVERIFY(decodeSettings({{"model_file", "a/1\0/a.onnx"s},
                                {"max_video_fps", "3.0"},
                                {"save_video", "1"},
                                {"image_format", "1"},
                                {"metadata_folder", ""},
                                {"machine_type", "2"},
                                {"backend", "2"},
                                {"slurm_option", "time=5"},
                                {"slurm_option", "exclusive"}}) == expected);
    }

    void everyNumberIsHeldToItsRange() {
        for (const JobOption& option : jobOptions()) {
            if (!option.isNumber()) continue;
            JobSettings settings{.input = "/in"};
            option.setNumber(settings, option.range.min);
            QVERIFY(checkedSettings(settings) == settings);
            option.setNumber(settings, option.range.max < 1e9 ? option.range.max + 1 : -1);
            VERIFY_CONTAINS(messageOf<Refusal>([&] { checkedSettings(settings); }),
                            std::string(option.flag.name));
        }
    }

    void overridesChangeOnlyWhatTheyNameAndWhatNoLongerFits() {
        const JobSettings job{
            .modelFiles = {{"a", "/a"}, {"b", "/b"}}, .input = "/in", .workersPerMachine = 3, .gpus = "0,1"};
        QVERIFY(JobOverrides().appliedTo(job) == job);
        QCOMPARE(JobOverrides(&JobSettings::workersPerMachine, 0).appliedTo(job).workersPerMachine, 0);
        const JobSettings moved = JobOverrides(&JobSettings::modelFiles, {{"b", "/c"}}).appliedTo(job);
        QVERIFY(moved.modelFiles.at("a") == "/a" && moved.modelFiles.at("b") == "/c");
        QCOMPARE(JobOverrides(&JobSettings::machineType, MachineType::Cpu).appliedTo(job).gpus, "");

        JobSettings onCluster = JobOverrides(&JobSettings::backend, Backend::Slurm).appliedTo(job);
        QCOMPARE(onCluster.gpus, "");
        onCluster.slurmOptions = {"time=5"};
        QVERIFY(
            JobOverrides(&JobSettings::backend, Backend::Local).appliedTo(onCluster).slurmOptions.empty());
        QVERIFY_THROWS_EXCEPTION(Refusal, JobOverrides(&JobSettings::gpus, "0").appliedTo(onCluster));
        QVERIFY_THROWS_EXCEPTION(std::logic_error, JobOverrides(&JobSettings::maxVideoFps, 2).appliedTo(job));
    }
};
FRAMEMILL_TEST(OptionsTest)
#include "options_test.moc"
