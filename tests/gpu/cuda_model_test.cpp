#include <thread>

#include <opencv2/imgcodecs.hpp>

#include "engine/cuda/device_pixels.h"
#include "engine/vision/slice_grid.h"
#include "tests/models/network_set_checks.h"
#include "tests/models/split_checks.h"
#include "tests/support/gpu.h"

using namespace framemill;
using namespace framemill::cuda;

namespace {

cv::Mat fixture(const std::string& name, int flags = cv::IMREAD_COLOR) {
    return cv::imread(testData("conformance/media/" + name), flags);
}

/// On the host and on the GPU, whole, sliced, far apart and grey.
std::vector<Image> variedImages() {
    const Image host = models::toImage(fixture("mixed.png")),
                device(DevicePixels::upload(fixture("trio.png")), "trio");
    const Image other = models::toImage(fixture("trio.png"));
    std::vector images{host,
                       device,
                       models::toImage(fixture("tall.png")),
                       models::toImage(fixture("trio.png", cv::IMREAD_GRAYSCALE)),
                       other.cropped({10, 30, 90, 70}, "a"),
                       other.cropped({236, 170, 9, 9}, "b")};
    for (const Rect& slice : sliceGrid(host.size(), {128, 128}))
        for (const Image& whole : {host, device}) images.push_back(whole.cropped(slice, "slice"));
    return images;
}

bool agree(const Detection& a, const Detection& b) {
    if (a.classId != b.classId || std::abs(a.confidence - b.confidence) > 0.03) return false;
    if (intersectionOverUnion(a.box, b.box) < 0.8) return false;
    for (size_t i = 0; a.keypoints && i < a.keypoints->size(); ++i) {
        const PointF first = (*a.keypoints)[i].position, second = (*b.keypoints)[i].position;
        if (std::hypot(first.x - second.x, first.y - second.y) > 2 + a.box.height() / 50) return false;
    }
    return !a.mask || a.mask->intersected(*b.mask).area() >= a.mask->united(*b.mask).area() * 7 / 10;
}

struct Agreement {
    int objects = 0;
    int alone = 0;
};

/// Counts the objects of either side that are clear of the threshold, and those without a partner.
Agreement compare(const models::Model& first, const models::Model& second, std::span<const Image> images) {
    const std::array results{first.detect(images, {}, {}), second.detect(images, {}, {})};
    Agreement agreement;
    for (int side = 0; side < 2; ++side) {
        for (size_t image = 0; image < images.size(); ++image) {
            for (const Detection& object : results[side][image]) {
                if (object.confidence < 0.45) continue;
                ++agreement.objects;
                agreement.alone += std::ranges::none_of(
                    results[1 - side][image], [&](const Detection& other) { return agree(object, other); });
            }
        }
    }
    return agreement;
}

}  // namespace

class CudaModelTest : public QObject {
    Q_OBJECT

    std::string m_notes;

    models::ModelStoreOptions onGpu(const std::filesystem::path& folder) {
        return {.folders = {folder}, .gpu = &models::openGpu(), .note = [this](const std::string& text) {
                    m_notes += text;
                }};
    }

private slots:
    void initTestCase() { SKIP_WITHOUT_GPU(); }
    void init() { m_notes.clear(); }

    void agreesWithTheCpu() {
        models::ModelStore gpu(onGpu(testData("conformance/models"))),
            cpu({.folders = {testData("conformance/models")}});
        const std::vector<Image> images = variedImages();
        for (const char* id : {"shapes/1", "shapes-seg/1", "shapes-pose/1"}) {
            const Agreement agreement = compare(gpu.load(id), cpu.load(id), images);
            QCOMPARE_GT(agreement.objects, 40);
            QCOMPARE(agreement.alone, 0);
        }
        const auto found = gpu.load("shapes-cls/1").classify(images, models::Labels::Single, {});
        const auto expected = cpu.load("shapes-cls/1").classify(images, models::Labels::Single, {});
        for (size_t i = 0; i < images.size(); ++i)
            QCOMPARE_LT(cv::norm(found[i], expected[i], cv::NORM_INF), 0.005);
        QCOMPARE(m_notes, "");
    }

    void theSameBitsAloneAndInAnyBatchFromAnyThread() {
        models::ModelStore store(onGpu(testData("conformance/models")));
        const models::Model& model = store.load("shapes-seg/1");
        const std::vector<Image> images = variedImages();
        std::vector<std::string> alone;
        alone.reserve(images.size());
        for (const Image& image : images)
            alone.push_back(models::fingerprint(model.detect({&image, 1}, {}, {})[0]));

        std::atomic<int> different = 0;
        std::vector<std::jthread> callers;
        callers.reserve(8);
        for (int first = 0; first < 8; ++first) {
            callers.emplace_back([&, first] {
                for (const int maxBatch : {32, 5, 1}) {
                    store.setMaxBatch(maxBatch);
                    const std::vector<Detections> found =
                        model.detect(std::span(images).subspan(first), {}, {});
                    for (size_t i = 0; i < found.size(); ++i)
                        different += models::fingerprint(found[i]) != alone[first + i];
                }
            });
        }
        callers.clear();
        QCOMPARE(different, 0);
        QVERIFY(model.detect({}, {}, {}).empty());

        const std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Stopped, model.detect(images, {}, stop.get_token()));
    }

    void aCrowdedPictureKeepsAllItsObjects() {
        models::ModelStore gpu(onGpu(testData("conformance/models"))),
            cpu({.folders = {testData("conformance/models")}});
        // Every cell of a red picture is an object, and at this threshold none hides another.
        const models::DetectOptions keepAll{.iouThreshold = 1, .maxDetections = 1'000'000};
        const std::vector images{models::toImage(fixture("trio.png")),
                                 models::toImage({256, 256, CV_8UC3, cv::Scalar(0, 0, 255)})};
        const std::vector<Detections> sparse = gpu.load("shapes/1").detect({&images[0], 1}, keepAll, {});
        const std::vector<Detections> found = gpu.load("shapes/1").detect(images, keepAll, {});
        QCOMPARE_GT(found[1].size(), 1000U);
        QCOMPARE(found[1].size(), cpu.load("shapes/1").detect(images, keepAll, {})[1].size());
        QCOMPARE(models::fingerprint(found[0]), models::fingerprint(sparse[0]));
    }

    void masksLargerThanATurnAreWhole() {
        models::ModelStore gpu(onGpu(testData("conformance/models"))),
            cpu({.folders = {testData("conformance/models")}});
        const Image small = models::toImage(fixture("trio.png"));
        const std::vector images(24, small.resized({5120, 3840}));
        const std::vector<Detections> found = gpu.load("shapes-seg/1").detect(images, {}, {});
        QCOMPARE(models::fingerprint(found.back()), models::fingerprint(found.front()));
        QVERIFY(agree(found.back().at(0), cpu.load("shapes-seg/1").detect({&images[0], 1}, {}, {})[0].at(0)));
    }

    void anImageThatOverflowsIsRunOnTheCpu() {
        models::ModelBuilder builder({-1, 3, 8, 8});
        const auto scaled = [&](const std::string& input, float factor) {
            return builder.add(
                "Conv", {input, builder.floats({factor, 0, 0, 0, factor, 0, 0, 0, factor}, {3, 3, 1, 1})});
        };
        const std::string huge = builder.add(
            "Relu", {scaled(builder.add("Relu", {scaled(models::ModelBuilder::image, 1000)}), 1000)});
        builder.output(builder.add("Flatten", {builder.add("GlobalAveragePool", {scaled(huge, 0.0001F)})}),
                       2);
        models::ModelFolder folder;
        folder.save(builder, "m",
                    {{"task", "classify"}, {"imgsz", "8"}, {"names", "{0: 'r', 1: 'g', 2: 'b'}"}});
        folder.write("m.json", "{'gives_probabilities': true}");

        const models::Model& model = folder.store(&models::openGpu()).load("m");
        const std::vector images{models::toImage({8, 8, CV_8UC1, cv::Scalar(1)}),
                                 models::toImage({8, 8, CV_8UC1, cv::Scalar(255)})};
        model.classify({&images[0], 1}, models::Labels::Single, {});
        QCOMPARE(folder.notes, "");
        const auto scores = model.classify(images, models::Labels::Single, {});
        QCOMPARE_LT(std::abs(scores[0][0] - 100.0 / 255), 0.002);
        QCOMPARE(scores[1][0], 100.0F);
        VERIFY_CONTAINS(folder.notes, "16-bit");
    }

    void anUnknownOperatorSendsTheModelToTheCpu() {
        models::ModelBuilder builder({-1, 3, 2, 2});
        builder.output(builder.add("Det", {models::ModelBuilder::image}), 2);
        models::ModelFolder folder;
        folder.save(builder, "m", {});
        QCOMPARE(folder.store(&models::openGpu())
                     .load("m")
                     .classify({{models::blankImage({2, 2})}}, models::Labels::Multiple, {})[0]
                     .size(),
                 3U);
        VERIFY_CONTAINS(folder.notes, "runs on the CPU");
        VERIFY_CONTAINS(folder.notes, "Det");
    }

    void aGraphEndsOnTheCpuWhereAnOperatorIsMissing() { models::checkGraphEndsOnCpu(models::openGpu()); }

    void aQuantisedClassifierRunsOnTheGpu() {
        if (sharedData("models/mobilenetv2-int8.onnx").empty())
            QSKIP("FRAMEMILL_SHARED does not have this model");
        models::ModelStore gpu(onGpu(sharedData("models")));
        const Image bus = models::toImage(cv::imread(sharedData("media/photos/bus.jpg")));
        const std::vector<float> scores =
            gpu.load("mobilenetv2-int8").classify({&bus, 1}, models::Labels::Single, {})[0];
        QVERIFY2(m_notes.find("CPU") == std::string::npos, m_notes.c_str());
        const auto best = std::ranges::max_element(scores) - scores.begin();
        QVERIFY2(best == 654 || best == 874, "neither a minibus nor a trolleybus");
    }

    void aSetOfNetworksAgreesWithTheCpu() { models::checkSetAgainstCpu(models::openGpu()); }
    void aSetOfNetworksFallsBackToTheCpu() { models::checkSetFallsBackToCpu(models::openGpu()); }

    void runningOutOfMemoryLeavesTheModelUsable() {
        models::ModelStore store(onGpu(testData("conformance/models")));
        const models::Model& model = store.load("shapes/1");
        const Image small = models::toImage(fixture("trio.png"));
        const std::string before = models::fingerprint(model.detect({&small, 1}, {}, {})[0]);

        // Leaves less than a batch of 1024 needs for its input alone.
        std::vector<DeviceBuffer<char>> ballast;
        for (size_t bytes = size_t{1} << 32; bytes >= 32 << 20; bytes /= 2)
            while (
                models::openGpu().memory().free > bytes + (64 << 20) &&
                messageOf<OutOfMemory>([&] { ballast.emplace_back(bytes, cudaStreamPerThread); }).empty()) {
            }
        store.setMaxBatch(1024);
        QVERIFY_THROWS_EXCEPTION(OutOfMemory, model.detect(std::vector(1024, small), {}, {}));
        ballast.clear();
        checkCuda(cudaStreamSynchronize(cudaStreamPerThread));
        QCOMPARE(models::fingerprint(model.detect({&small, 1}, {}, {})[0]), before);
    }

    void realModelsAgreeWithTheCpu_data() {
        QTest::addColumn<QString>("id");
        for (const char* id : {"yolov8n", "yolov8n-seg", "yolox-nano", "yolo26n", "yolo11n-pose"})
            QTest::newRow(id) << id;
    }
    void realModelsAgreeWithTheCpu() {
        QFETCH(QString, id);
        if (sharedData("models/" + id.toStdString() + ".onnx").empty())
            QSKIP("FRAMEMILL_SHARED does not have this model");
        std::vector<Image> images;
        for (const auto& file : std::filesystem::directory_iterator(sharedData("media/photos"))) {
            const Image photo = models::toImage(cv::imread(file.path()));
            images.push_back(photo);
            for (const Rect& slice : sliceGrid(photo.size(), {}))
                images.push_back(photo.cropped(slice, "slice"));
        }
        models::ModelStore gpu(onGpu(sharedData("models"))), cpu({.folders = {sharedData("models")}});
        const Agreement agreement = compare(gpu.load(id.toStdString()), cpu.load(id.toStdString()), images);
        qInfo("%d of %d objects have no partner", agreement.alone, agreement.objects);
        QVERIFY2(m_notes.find("CPU") == std::string::npos, m_notes.c_str());
        QCOMPARE_GT(agreement.objects, 20);
        QCOMPARE_LE(agreement.alone, agreement.objects / 100);
    }
};

FRAMEMILL_TEST(CudaModelTest)
#include "cuda_model_test.moc"
