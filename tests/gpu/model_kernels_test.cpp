#include <random>

#include <opencv2/imgproc.hpp>

#include "engine/cuda/device_pixels.h"
#include "engine/models/heads/placement.h"
#include "engine/vision/opencv.h"
#include "kernels/select_objects.h"
#include "kernels/stream.h"
#include "tests/support/gpu.h"

using namespace framemill;
using namespace framemill::cuda;

namespace {

cv::Mat noise(Size size) {
    cv::Mat matrix(toCv(size), CV_8UC3);
    cv::randu(matrix, 0, 256);
    return matrix;
}

/// Multiples of `step` below `end`: coarse, so that there are ties.
std::vector<float> coarseNoise(size_t count, float end, float step) {
    std::mt19937 random(count);
    std::vector<float> values(count);
    for (float& value : values) value = float(random() % unsigned(end / step)) * step;
    return values;
}

constexpr int images = 3, columns = 11;

/// Each row has a box, three scores, a label, an angle and two extras.
std::vector<float> headValues(int rows) {
    std::vector<float> values = coarseNoise(size_t(images) * rows * columns, 1, 1.0F / 256);
    for (size_t row = 0; row < values.size(); row += columns)
        for (const auto& [column, scale] : {std::pair{0, 512}, {1, 512}, {2, 32}, {3, 32}, {7, 3}, {8, 3}})
            values[row + column] *= float(scale);
    return values;
}

DetectionHead headOver(const float* values, int rows, Scoring scoring, bool isOriented) {
    const MatrixView all{values, false, rows, columns, int64_t{rows} * columns, columns, 1};
    return {.boxes = all.columnRange(0, 4),
            .scores = all.columnRange(4, 3),
            .labels = all.columnRange(7, 1),
            .angles = all.columnRange(8, isOriented),
            .extras = all.columnRange(9, 2),
            .scoring = scoring,
            .objectness = all.columnRange(9, 1)};
}

/// The first way in which the kernel's answer differs from its twin's; "" if none.
QString compareSelection(const std::vector<float>& values, Scoring scoring, const SelectionRule& rule,
                         bool isOriented = false) {
    const auto rows = int(values.size() / images / columns);
    const Stream stream;
    const DeviceBuffer<float> deviceValues(values, stream);
    const DetectionHead head = headOver(deviceValues.data(), rows, scoring, isOriented);
    const DeviceBuffer<char> workspace(selectObjectsWorkspaceBytes(head, rule, images), stream);
    const DeviceBuffer<int> counts(images, stream);
    const DeviceBuffer<Candidate> objects(std::vector<Candidate>(size_t(images) * rule.limit), stream);
    const DeviceBuffer<float> extras(std::vector<float>(objects.size() * 2), stream);
    selectObjects(head, rule, images, workspace.data(), {counts.data(), objects.data(), extras.data()},
                  stream);
    const std::vector<Candidate> found = objects.download();
    const std::vector<float> foundExtras = extras.download();

    const DetectionHead hostHead = headOver(values.data(), rows, scoring, isOriented);
    for (int image = 0; image < images; ++image) {
        const auto expected = selectObjectsOnCpu(hostHead, rule, image);
        const int count = counts.download()[image];
        if (count != (expected ? std::ssize(*expected) : SelectedObjects::notFinite))
            return QString("image %1 has %2 objects").arg(image).arg(count);
        for (int i = 0; i < count; ++i) {
            Candidate object = found[image * rule.limit + i];
            // The two exponential functions differ in the last place.
            if (std::abs(object.score - (*expected)[i].score) < 3e-7) object.score = (*expected)[i].score;
            if (object != (*expected)[i] ||
                foundExtras[(image * rule.limit + i) * 2 + 1] != hostHead.extras.at(image, object.row, 1))
                return QString("object %1 of image %2").arg(i).arg(image);
        }
    }
    return "";
}

}  // namespace

class ModelKernelsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { SKIP_WITHOUT_GPU(); }

    void theInputEqualsItsTwinRoundedToHalf_data() {
        QTest::addColumn<ResizeFilter>("filter");
        QTest::newRow("linear") << ResizeFilter::Linear;
        QTest::newRow("antialiased") << ResizeFilter::Antialiased;
        QTest::newRow("bicubic") << ResizeFilter::Bicubic;
    }
    void theInputEqualsItsTwinRoundedToHalf() {
        QFETCH(ResizeFilter, filter);
        const cv::Mat frame = noise({400, 300});
        const auto pixels = DevicePixels::upload(frame);
        models::ModelSpec spec{.info = {.inputSize = {129, 33}},
                               .colors = {.padding = 114, .mean = {0.1F, 0.2F, 0.3F}, .filter = filter}};
        std::vector<InputPicture> pictures;
        std::vector<float> expected;
        const size_t area = spec.info.inputSize.area();
        for (int i = 0; i < 65; ++i) {
            const Rect region = i == 0 ? Rect{7, 9, 129, 33} : Rect{i, i, 1 + i * 37 % 330, 1 + i * 53 % 230};
            spec.resizeMode = models::ResizeMode(i % 5);
            pictures.push_back({frame.ptr(region.y, region.x), frame.step, region.width, region.height,
                                models::Placement(spec, region.size()).window()});
            expected.resize(pictures.size() * 3 * area);
            fillNetworkInputOnCpu(pictures.back(), spec.colors, 129, 33, &expected[i * 3 * area]);
            pictures.back().pixels = pixels->at(region.origin());
            pictures.back().pitch = pixels->pitch();
        }
        const Stream stream;
        const DeviceBuffer<uint16_t> input(pictures.size() * area * 4, stream);
        fillNetworkInput({}, spec.colors, 129, 33, input.data(), stream);
        fillNetworkInput(pictures, spec.colors, 129, 33, input.data(), stream);
        const std::vector<uint16_t> found = input.download();
        int wrong = 0;
        for (size_t i = 0; i < found.size(); ++i) {
            const float value = i % 4 == 3 ? 0 : expected[(i / 4 / area * 3 + i % 4) * area + i / 4 % area];
            wrong += found[i] != std::bit_cast<uint16_t>(_Float16(value));
        }
        QCOMPARE(wrong, 0);
    }

    void resizingByAreaEqualsOpenCv() {
        const cv::Mat frame = noise({400, 300});
        const Rect region{3, 5, 360, 240};
        for (const Size size : {Size{180, 120}, {120, 60}, {86, 77}, {1, 1}, {500, 333}, {100, 480}}) {
            const auto expected = hostPixels(frame)->resized(region, size);
            const auto found = DevicePixels::upload(frame)->resized(region, size);
            QVERIFY(dynamic_cast<const DevicePixels*>(found.get()));
            QCOMPARE(cv::norm(found->read(Rect::covering(size)), expected->read(Rect::covering(size)),
                              cv::NORM_INF),
                     0.0);
        }
    }

    void selectionEqualsItsTwin() {
        for (const int rows : {0, 1, 513, 9000}) {
            const std::vector<float> values = headValues(rows);
            for (const int limit : {0, 300, 9000})
                QCOMPARE(
                    compareSelection(values, Scoring::BestClass, {0.1F, true, 0.3F, limit == 300, limit}),
                    "");
            for (const Scoring scoring : {Scoring::ObjectnessTimesClass, Scoring::ObjectnessGate,
                                          Scoring::Listed, Scoring::SigmoidOfEveryClass})
                for (const bool suppresses : {false, true})
                    QCOMPARE(compareSelection(values, scoring, {0.6F, suppresses, 0.3F, false, 700}), "");
        }
        QCOMPARE(
            compareSelection(headValues(40), Scoring::SoftmaxWithBackground, {0.4F, false, 0, false, 40}),
            "");
        QCOMPARE(
            compareSelection(headValues(9), Scoring::SigmoidTimesObjectness, {0.4F, true, 0.3F, false, 9}),
            "");
        QCOMPARE(compareSelection(headValues(600), Scoring::BestClass, {0.1F, true, 0.3F, true, 600}, true),
                 "");
        for (const int contenders : {1, 512, 513, 1500, 3000})
            QCOMPARE(compareSelection(headValues(2000), Scoring::BestClass,
                                      {0.1F, true, 0.3F, contenders == 513, 900, contenders, 0.0125F}, true),
                     "");
    }

    void notANumberSpoilsOnlyItsImage() {
        for (const int column : {2, 5, 10}) {
            std::vector<float> values = headValues(600);
            const size_t row = size_t(600 + 77) * columns;
            values[row + 4] = 2;
            values[row + column] = column == 2 ? INFINITY : NAN;
            const SelectionRule rule{0.5F, true, 0.3F, false, 9};
            QVERIFY(!selectObjectsOnCpu(headOver(values.data(), 600, Scoring::BestClass, false), rule, 1));
            QCOMPARE(compareSelection(values, Scoring::BestClass, rule), "");
        }
    }

    void masksEqualTheirTwins() {
        constexpr int grid = 40, depth = 8;
        std::vector<float> prototypes = coarseNoise(size_t(images) * grid * grid * depth, 2, 0.001F);
        std::vector<float> coefficients = coarseNoise(size_t(images) * depth * depth, 2, 0.001F);
        for (float& value : prototypes) value -= 1;
        prototypes.back() = NAN;
        const auto headOf = [&](const float* weights, const float* grids, bool isPerRow) {
            return MaskHead{{weights, false, depth, isPerRow ? 0 : depth, depth * depth, depth, 1},
                            {grids, false, grid * grid, depth, grid * grid * depth, depth, 1},
                            grid,
                            grid};
        };
        const Stream stream;
        const DeviceBuffer<float> devicePrototypes(prototypes, stream),
            deviceCoefficients(coefficients, stream);
        const models::ModelSpec spec{.info = {.inputSize = {160, 160}}};

        for (const bool isPerRow : {false, true}) {
            const MaskHead head = headOf(coefficients.data(), prototypes.data(), isPerRow);
            std::vector<MaskPlan> plans;
            std::vector<uint32_t> expected;
            int64_t cells = 0;
            for (const Size picture : {Size{160, 160}, {1000, 563}, {17, 30}, {1, 1}, {33, 400}}) {
                for (const Candidate& object : {Candidate{50, 61, 117, 99},
                                                {80, 80, 80, 80},
                                                {-9, -9, 300, 300},
                                                {200, 200, 210, 210}}) {
                    MaskPlan& plan = plans.emplace_back(
                        models::Placement(spec, picture).planMask(head, int(plans.size() % 2), object));
                    plan.row = int(plans.size() % depth);
                    plan.firstCell = std::exchange(cells, cells + plan.cellCount());
                    plan.firstWord = std::ssize(expected);
                    expected.resize(expected.size() + plan.wordCount());
                    QVERIFY(computeMaskOnCpu(head, plan, expected.data() + plan.firstWord));
                }
            }
            MaskPlan spoilt = plans.emplace_back(plans[2]);
            spoilt = {2, depth - 1, spoilt.x, spoilt.y, cells, std::ssize(expected)};
            plans.back() = spoilt;

            const DeviceBuffer<MaskPlan> devicePlans(plans, stream);
            const DeviceBuffer<float> scratch(cells + spoilt.cellCount(), stream);
            const DeviceBuffer<uint32_t> words(expected.size() + spoilt.wordCount(), stream);
            const DeviceBuffer<int> notFinite(std::vector<int>(images), stream);
            computeMasks(headOf(deviceCoefficients.data(), devicePrototypes.data(), isPerRow),
                         {devicePlans.data(), int(plans.size()), scratch.data(), int64_t(scratch.size()),
                          words.data(), int64_t(words.size()), notFinite.data()},
                         stream);
            const std::vector<uint32_t> found = words.download();
            int set = 0, wrong = 0;
            for (size_t i = 0; i < expected.size(); ++i) {
                set += std::popcount(expected[i]);
                wrong += std::popcount(expected[i] ^ found[i]);
            }
            QCOMPARE_GT(set, 100'000);
            QCOMPARE_LE(wrong, isPerRow ? 0 : 3);  // the two exponential functions differ in the last place
            QCOMPARE(notFinite.download(), (std::vector{0, 0, 1}));
        }
    }
};

FRAMEMILL_TEST(ModelKernelsTest)
#include "model_kernels_test.moc"
