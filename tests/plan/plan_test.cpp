// Forecasts and advice on a made-up machine. tests/commands/plan_test.py compares plans with real jobs.

#include "engine/plan/plan.h"

#include <QTemporaryDir>
#include <algorithm>

#include <opencv2/imgcodecs.hpp>

#include "engine/base/errors.h"
#include "engine/base/os/file.h"
#include "engine/base/os/folders.h"
#include "engine/media/media_hardware.h"
#include "engine/models/described_gpu.h"
#include "engine/models/gpu.h"
#include "engine/models/model.h"
#include "engine/models/networks/network.h"
#include "engine/workflow/json.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::plan;

namespace {

constexpr int64_t gibibyte = int64_t{1} << 30;
constexpr Size fourK{3840, 2160}, fullHd{1920, 1080};

constexpr const char* roboflowsSlicing = R"(
    {'type': 'roboflow_core/image_slicer@v1', 'name': 'slicer', 'image': '$inputs.image'},
    {'type': 'roboflow_core/roboflow_object_detection_model@v2', 'name': 'model',
     'images': '$steps.slicer.slices', 'model_id': 'shapes/1'},
    {'type': 'roboflow_core/detections_stitch@v1', 'name': 'stitch', 'reference_image': '$inputs.image',
     'predictions': '$steps.model.predictions', 'iou_threshold': '$inputs.iou'})";
constexpr const char* roboflowsTracking = R"(,
    {'type': 'roboflow_core/byte_tracker@v1', 'name': 'tracker', 'metadata': '$inputs.video',
     'detections': '$steps.stitch.predictions', 'lost_track_buffer': 60},
    {'type': 'roboflow_core/line_counter@v1', 'name': 'counter', 'metadata': '$inputs.video',
     'detections': '$steps.tracker.tracked_detections', 'line_segment': [[0, 9], [99, 9]]})";

const Advice* find(const Plan& plan, const std::string& code) {
    const auto found = std::ranges::find(plan.advice, code, &Advice::code);
    return found == plan.advice.end() ? nullptr : &*found;
}

std::string codesOf(const Plan& plan) {
    std::string codes;
    for (const Advice& advice : plan.advice) codes += (codes.empty() ? "" : " ") + advice.code;
    return codes;
}

}  // namespace

class PlanTest : public QObject {
    Q_OBJECT

    void use(const std::string& name, const std::string& model = "shapes/1") {
        m_settings.definition = jobs::loadDefinition(name, m_planner.dataFolder);
        m_settings.parameters = toJson(Value::Object{{"model_id", model}});
    }
    void replace(const std::string& from, const std::string& to) {
        m_settings.definition.replace(m_settings.definition.find(from), from.size(), to);
    }
    /// As Roboflow's editor would have made it.
    void useImported(const std::string& steps, const std::string& selector) {
        std::string text =
            "{'version': '1.0', 'inputs': [{'type': 'WorkflowImage', 'name': 'image'},"
            " {'type': 'WorkflowVideoMetadata', 'name': 'video'},"
            " {'type': 'WorkflowParameter', 'name': 'iou', 'default_value': 0.3}], 'steps': [" +
            steps + "], 'outputs': [{'type': 'JsonField', 'name': 'result', 'selector': '" + selector +
            "'}]}";
        std::ranges::replace(text, '\'', '"');
        m_settings.definition = text;
        m_settings.parameters = R"({"iou": 0.4})";
    }
    void addImages(int count, Size size) {
        m_planner.survey.inputs.insert(m_planner.survey.inputs.end(), count,
                                       {.input = {"a.jpg"}, .size = size, .decodedBytes = 3 * size.area()});
    }
    void addVideo(int64_t frames, double fps) {
        m_planner.survey.inputs.push_back({.input = {"a.mp4", "", media::MediaKind::Video},
                                           .size = fullHd,
                                           .decodedBytes = 3 * fullHd.area(),
                                           .fps = fps,
                                           .sourceFrames = frames});
    }
    Plan plan() const { return m_planner.plan(m_settings); }
    /// The plan after one click. Throws if there is no such advice, or if it has no change.
    Plan follow(const std::string& code) const {
        const Plan before = plan();
        const Advice* advice = find(before, code);
        if (!advice) throw std::runtime_error("No " + code + " among: " + codesOf(before));
        return m_planner.plan(advice->settings.value());
    }

    QTemporaryDir m_folder;
    models::DescribedGpu m_gpu{"NVIDIA H100", {80 * gibibyte, 80 * gibibyte}};
    Planner m_planner;
    jobs::JobSettings m_settings;

private slots:
    void init() {
        m_planner = {m_folder.path().toStdString(), {.cores = 16, .freeMemory = 64 * gibibyte}};
        m_settings = {.modelFolders = {testData("conformance/models")}, .input = "in"};
    }

    void gridsAreRoboflows() {
        use("sahi");
        addImages(10, fourK);
        addImages(3, {641, 640});
        const Forecast forecast = plan().forecast;
        QCOMPARE(forecast.totals.slices, 10 * 32 + 3 * 2);
        QCOMPARE(forecast.totals.inferences, 10 * 33 + 3 * 3);
        const SliceGrid& grid = forecast.groups.at(0).work.grids.at(0);
        QCOMPARE(grid.image, fourK);
        QCOMPARE(grid.counts, (Size{8, 4}));
        QCOMPARE(grid.overviews, 1);
        QCOMPARE(grid.slices.back().origin(), (Point{3200, 1520}));
        QVERIFY(forecast.contentDependentSteps.empty());
        QVERIFY(forecast.leastSeconds < forecast.totals.seconds &&
                forecast.totals.seconds < forecast.mostSeconds);
    }

    void aModestJobNeedsNoAdvice() {
        use("sahi");
        addImages(100, fullHd);
        QCOMPARE(codesOf(plan()), "");
    }

    void manySlicesHaveThreeRemedies() {
        use("sahi");
        addImages(100, fourK);
        const Plan before = plan();
        QCOMPARE(codesOf(before), "larger_slices resize_first larger_model_input");
        for (const Advice& advice : before.advice) {
            QCOMPARE(advice.after.slices, 800);
            VERIFY_CONTAINS(advice.message, "slices 3,200 -> 800");
        }
        QVERIFY(!before.advice.back().settings);
        for (const char* code : {"larger_slices", "resize_first"})
            VERIFY_CONTAINS(find(before, code)->fullText(), "How many objects that loses was not measured");

        const Plan larger = follow("larger_slices");
        QCOMPARE(larger.forecast.totals.slices, 800);
        QCOMPARE(larger.settings.definition, m_settings.definition);
        QCOMPARE(parseJson(larger.settings.parameters).find("slice_size")->asInteger(), 1280);
        QCOMPARE(follow("resize_first").forecast.groups.at(0).work.grids.at(0).image, fullHd);
    }

    void literalSliceSizesChangeInTheDefinition() {
        use("sahi");
        for (int i = 0; i < 2; ++i) replace("\"$inputs.slice_size\"", "640");
        addImages(1, fourK);
        QCOMPARE(follow("larger_slices").forecast.totals.slices, 8);
    }

    void aThinStripGetsLongerSlices() {
        use("sahi");
        addImages(1, {30'000, 100});
        QCOMPARE(parseJson(follow("larger_slices").settings.parameters).find("slice_size")->asInteger(),
                 1280);
    }

    void slicedVideoIsThinned() {
        use("sahi");
        addVideo(3000, 30);
        QCOMPARE(plan().forecast.totals.slices, 24'000);
        VERIFY_CONTAINS(plan().advice.at(0).message, "may lose what is in view for less than 0.5 s");
        const Plan after = follow("sliced_video");
        QCOMPARE(after.forecast.totals.frames, 200);
        QCOMPARE(codesOf(after), "");
    }

    void slicedMasksAreCosted() {
        use("sahi-segment", "shapes-seg/1");
        addImages(1000, fullHd);
        const Plan before = plan();
        QCOMPARE(codesOf(before), "sliced_segmentation");
        QVERIFY(before.advice[0].after.seconds < before.forecast.totals.seconds);
        use("segment", "shapes-seg/1");
        QCOMPARE(codesOf(plan()), "");
    }

    void aTrackerNeedsFrames() {
        use("count-crossings");
        addVideo(3000, 30);
        QCOMPARE(codesOf(plan()), "");
        m_settings.maxVideoFps = 2;
        const Plan after = follow("tracker_frame_rate");
        QCOMPARE(after.forecast.totals.frames, 500);
        QCOMPARE(codesOf(after), "");

        m_settings.maxVideoFps = 0;
        addVideo(100, 1);
        QCOMPARE(codesOf(plan()), "tracker_frame_rate");
        QVERIFY(!plan().advice[0].settings);
    }

    void roboflowsSlicingIsSwappedWhereNothingElseSeesTheSlices() {
        useImported(roboflowsSlicing, "$steps.stitch.predictions");
        addImages(1, fullHd);
        VERIFY_CONTAINS(plan().advice.at(0).message, "These settings are removed: stitch.iou_threshold.");
        const Plan after = follow("swap_slicing");
        VERIFY_CONTAINS(after.settings.definition, "framemill/slicer@v1");
        VERIFY_CONTAINS(after.settings.definition, "framemill/stitch@v1");
        QCOMPARE(after.settings.parameters, "{}");
        QCOMPARE(codesOf(after), "");
        QVERIFY(after.warnings.empty());

        useImported(roboflowsSlicing, "$steps.model.predictions");
        QVERIFY(!find(plan(), "swap_slicing"));
    }

    void roboflowsTrackingIsSwappedWhereTheOutputsKeepTheirNames() {
        useImported(std::string(roboflowsSlicing) + roboflowsTracking, "$steps.counter.count_in");
        addVideo(3000, 30);
        const Plan after = follow("swap_tracking");
        VERIFY_CONTAINS(after.settings.definition, "framemill/tracker@v1");
        VERIFY_CONTAINS(after.settings.definition, "framemill/crossing_counter@v1");
        QCOMPARE(codesOf(after), "swap_slicing sliced_video");
        QVERIFY(after.warnings.empty());

        // Ours has two outputs more than version 1.
        replace("counter.count_in", "counter.*");
        QVERIFY(!find(plan(), "swap_tracking"));
    }

    void noRateIsOfferedAtWhichTheTrackerMiscounts() {
        useImported(std::string(roboflowsSlicing) + roboflowsTracking, "$steps.counter.count_in");
        addVideo(3000, 30);
        QCOMPARE(codesOf(plan()), "swap_slicing swap_tracking");
        m_settings.maxVideoFps = 15;
        QCOMPARE(follow("tracker_frame_rate").forecast.totals.frames, 3000);
        m_settings = follow("swap_tracking").settings;
        QCOMPARE(codesOf(plan()), "swap_slicing");
        m_settings.maxVideoFps = 0;
        QCOMPARE(follow("sliced_video").settings.maxVideoFps, 5);
    }

    void surplusWorkersOnlyTakeMemory() {
        use("detect");
        addImages(1000, fullHd);
        m_settings.workersPerMachine = 16;
        QCOMPARE(codesOf(plan()), "");
        m_settings.workersPerMachine = 100;
        const Forecast after = follow("too_many_workers").forecast;
        QCOMPARE(after.workers, 16);
        QVERIFY(after.totals.memory < plan().forecast.totals.memory);
    }

    void theTimeOnAGpuFollowsItsMeasuredRates() {
        const QTemporaryDir cache;
        qputenv("XDG_CACHE_HOME", cache.path().toLocal8Bit());
        const std::filesystem::path file = cacheFolder() / "gpu-rates.json";
        const auto keep = [&](const std::string& card, double rate) {
            createFolders(cacheFolder());
            replaceFile(file, toJson(Value::Object{{"card", card},
                                                   {"yardsticks", 1e6},
                                                   {"jpeg_pixels", rate},
                                                   {"stream_pixels", 1e9},
                                                   {"video_pixels", 1e9}}));
        };
        keep("Another card", 1e7);
        QVERIFY(!keptRatesOf(m_gpu).isMeasured);

        use("detect");
        addImages(1, {10'000, 10'000});
        m_planner.machine.gpu = &m_gpu;
        const auto secondsAt = [&](double rate) {
            keep(m_gpu.name(), rate);
            m_planner.machine.gpuRates = ratesOf(m_gpu);
            return plan().forecast.totals.seconds;
        };
        QCOMPARE(std::round(secondsAt(1e6) - secondsAt(1e7)), 90.0);
        qunsetenv("XDG_CACHE_HOME");
    }

    void whatOnlyTheCpuDecodesIsForecastAtItsRate_data() {
        QTest::addColumn<bool>("isVideo");
        QTest::newRow("progressive JPEGs") << false;
        QTest::newRow("4:2:2 video") << true;
    }
    void whatOnlyTheCpuDecodesIsForecastAtItsRate() {
        QFETCH(bool, isVideo);
        const std::filesystem::path folder = m_folder.path().toStdString();
        const cv::Mat grey(16, 16, CV_8UC3, cv::Scalar::all(99));
        cv::imwrite(folder / "plain.jpg", grey);
        cv::imwrite(folder / "progressive.jpg", grey, {cv::IMWRITE_JPEG_PROGRESSIVE, 1});
        use("detect");
        m_planner.machine.gpu = &m_gpu;
        m_planner.machine.gpuRates = {2e4, 1e11, 1e11, 1e11, true};
        if (isVideo)
            addVideo(50'000, 30);
        else
            addImages(50'000, fullHd);
        const auto secondsAs = [&](const std::filesystem::path& file) {
            SurveyedInput probed = m_planner.survey.inputs.front();
            probeInput(probed, file, false, {});
            for (SurveyedInput& input : m_planner.survey.inputs) input.isCpuOnly = probed.isCpuOnly;
            return plan().forecast.totals.seconds;
        };
        QCOMPARE_GT(secondsAs(isVideo ? testData("media/clips/10-bit-422.mov") : folder / "progressive.jpg"),
                    4 * secondsAs(isVideo ? testData("media/clips/open-gop.mp4") : folder / "plain.jpg"));
    }

    void anIdleGpuIsWorthItsStartUpOnlyForLargeJobs() {
        use("detect");
        m_settings.machineType = jobs::MachineType::Gpu;
        QVERIFY_THROWS_EXCEPTION(Refusal, plan());
        m_planner.machine.gpu = &m_gpu;
        m_planner.machine.gpuRates = {2e4, 1e10, 1e9, 8e9, true};
        m_settings.machineType = jobs::MachineType::Cpu;
        addImages(1, fullHd);
        QCOMPARE(codesOf(plan()), "");
        addImages(42'999, fullHd);
        const Forecast after = follow("idle_gpu").forecast;
        QVERIFY(after.usesGpu && after.totals.gpuMemory > 0);
        // A second to start, 8.9 to decode at that rate, and a little for the tiny model.
        QCOMPARE_GT(after.totals.seconds, 9.9);
        QCOMPARE_LT(after.totals.seconds, 10.2);
    }

    void theSuggestedTimeoutIsTwiceTheForecast() {
        use("detect");
        addVideo(10'000'000, 30);
        m_settings.maxRuntimeSeconds = 60;
        const Plan after = follow("over_timeout");
        const double spare = after.settings.maxRuntimeSeconds - 2 * after.forecast.totals.seconds;
        QVERIFY(spare >= 0 && spare < 60);
        QCOMPARE(after.suggestedTimeoutSeconds, after.settings.maxRuntimeSeconds);
        QCOMPARE(codesOf(after), "");
    }

    void aSmallDiskGetsTheMildestRemedy() {
        use("detect");
        addImages(1000, fullHd);
        m_settings.saveImageOutputs = true;
        m_planner.machine.freeDisk = gibibyte;
        QCOMPARE(follow("over_disk").settings.imageFormat, media::ImageFormat::Jpeg);
        m_planner.machine.freeDisk = gibibyte / 10;
        QVERIFY(!follow("over_disk").settings.saveImageOutputs);
        m_planner.machine.freeDisk = 1000;
        QCOMPARE(codesOf(plan()), "over_disk");
        QVERIFY(!plan().advice[0].settings);
    }

    void aPictureBeyondTheMemoryLimitIsFlagged() {
        use("detect");
        addImages(1, {30'000, 30'000});
        m_settings.maxMemory = gibibyte;
        QCOMPARE(codesOf(follow("over_memory")), "");
    }

    void unusedStepsCanBeRemoved() {
        use("detect-and-classify");
        replace("mobilenetv2", "shapes-cls/1");
        addImages(1, fullHd);
        QCOMPARE(plan().forecast.contentDependentSteps, std::vector<std::string>{"classifier"});
        replace("\"selector\": \"$steps.labels.image\"", "\"selector\": \"$inputs.image\"");
        VERIFY_CONTAINS(plan().advice.at(0).message, "'boxes', 'labels'");
        QCOMPARE(codesOf(follow("unused_steps")), "");
    }

    void theBestEvidenceSetsTheTime() {
        use("detect");
        addImages(1000, fullHd);
        const auto working = [this] {
            const Forecast forecast = plan().forecast;
            return forecast.totals.seconds - forecast.startupSeconds;
        };
        const double typical = working();
        m_planner.pastJobs = {{true, {"shapes/1"}, 100}};
        QCOMPARE(working(), typical);
        m_planner.pastJobs.push_back({false, {"shapes/2"}, 2});
        QCOMPARE(working(), 2 * typical);
        m_planner.pastJobs.push_back({false, {"shapes/1"}, 3});
        QCOMPARE(working(), 3 * typical);
        m_planner.sample = {.modelIds = {"shapes/2"},
                            .byKind = {{media::MediaKind::Image, {.timeFactor = 4}}}};
        QCOMPARE(plan().forecast.basis, Basis::SimilarJobs);
        m_planner.sample->modelIds = {"shapes/1"};
        QCOMPARE(working(), 4 * typical);
    }
};

FRAMEMILL_TEST(PlanTest)
#include "plan_test.moc"
