#include <QSize>
#include <bit>
#include <cmath>
#include <numeric>
#include <thread>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "engine/base/errors.h"
#include "engine/base/sha256.h"
#include "engine/models/heads/class_scores.h"
#include "engine/models/heads/placement.h"
#include "engine/models/networks/cpu_pool.h"
#include "engine/vision/opencv.h"
#include "kernels/area_resize.h"
#include "kernels/select_objects.h"
#include "kernels/top_k.h"
#include "tests/models/model_folder.h"
#include "tests/support/seeds.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::models;

namespace {

using Rows = std::vector<std::vector<float>>;

cv::Mat noise(Size size) {
    cv::Mat matrix(toCv(size), CV_8UC3);
    cv::randu(matrix, 0, 256);
    return matrix;
}

Image fixture(const std::string& name) {
    return toImage(cv::imread(testData("conformance/media/" + name)));
}

/// A head of `count` candidates that starts with `rows`; YOLOv8 has them in columns.
CannedOutput head(const Rows& rows, int64_t count, bool isTransposed = false, const char* name = "output0") {
    const int64_t length = std::ssize(rows[0]);
    std::vector<float> values(count * length);
    for (size_t row = 0; row < rows.size(); ++row)
        for (int i = 0; i < length; ++i)
            values[isTransposed ? i * count + row : row * length + i] = rows[row][i];
    return {name, isTransposed ? std::vector{1L, length, count} : std::vector{1L, count, length}, values};
}

Detections detect(const std::string& settings, const std::vector<CannedOutput>& outputs,
                  const DetectOptions& options = {}, Size picture = {64, 64}) {
    ModelFolder folder;
    folder.addCanned("m", outputs);
    folder.write("m.json", "{" + settings + "}");
    return folder.store().load("m").detect({{blankImage(picture)}}, options, {})[0];
}

/// What the network is given for `picture`, as an image with the network's channels.
cv::Mat inputFor(const cv::Mat& picture, const std::string& settings) {
    ModelFolder folder;
    folder.addEcho("m", {-1, 3, 48, 64}, settings);
    std::vector<float> planes =
        folder.store().load("m").classify({{toImage(picture)}}, Labels::Single, {})[0];
    const cv::Mat stacked(3 * 48, 64, CV_32F, planes.data());
    cv::Mat merged;
    cv::merge(std::vector{stacked.rowRange(0, 48), stacked.rowRange(48, 96), stacked.rowRange(96, 144)},
              merged);
    return merged;
}

double difference(const cv::Mat& input, const cv::Mat& expected) {
    cv::Mat widened;
    expected.convertTo(widened, CV_32F);
    return cv::norm(input, widened, cv::NORM_INF);
}

const std::string plainLevels =
    "'color_mode': 'bgr', 'scaling_factor': 1, 'normalization': [[0,0,0],[1,1,1]], ";
const std::string yoloV8 = "'layout': 'yolov8'";

}  // namespace

class CpuModelTest : public QObject {
    Q_OBJECT
private slots:
    void samplingMatchesOpenCvBitForBit() {
        for (const auto& [from, to] : {std::pair<Size, Size>{{97, 61}, {40, 33}},
                                       {{13, 7}, {64, 50}},
                                       {{128, 96}, {64, 48}},
                                       {{1, 1}, {5, 3}},
                                       {{500, 3}, {7, 9}}}) {
            const cv::Mat source = noise(from);
            cv::Mat expected, sampled(toCv(to), CV_8UC3);
            cv::resize(source, expected, toCv(to));
            const InputPicture picture{source.data, source.step, from.width, from.height};
            for (int y = 0; y < to.height; ++y)
                for (int i = 0; i < to.width * 3; ++i)
                    sampled.ptr(y)[i] = linearSample(
                        picture, linearTaps(i / 3, resizeStep(from.width, to.width), from.width, true),
                        linearTaps(y, resizeStep(from.height, to.height), from.height, false), i % 3);
            QCOMPARE(cv::norm(sampled, expected, cv::NORM_INF), 0.0);
        }
    }

    void areaSamplingMatchesOpenCvBitForBit() {
        const cv::Mat source = noise({120, 90});
        for (const Size to : {Size{60, 45},
                              {40, 30},
                              {30, 45},
                              {120, 90},
                              {119, 89},
                              {47, 13},
                              {1, 1},
                              {77, 90},
                              {200, 131},
                              {50, 180}}) {
            cv::Mat expected, sampled(toCv(to), CV_8UC3);
            cv::resize(source, expected, toCv(to), 0, 0, cv::INTER_AREA);
            const InputPicture picture{source.data, source.step, 120, 90, {0, 0, to.width, to.height}};
            for (int y = 0; y < to.height; ++y)
                for (int i = 0; i < to.width * 3; ++i)
                    sampled.ptr(y)[i] = areaSample(picture, i / 3, y, i % 3);
            QCOMPARE(cv::norm(sampled, expected, cv::NORM_INF), 0.0);
        }
    }

    void topKOnTheCpuBreaksTiesByIndex() {
        const float rows[2][5] = {{-0.0F, 3, 0.0F, 3, -INFINITY}, {1, 2, NAN, 9, 9}};
        std::vector<int32_t> ends{5, 2};
        std::vector<int64_t> indices(6);
        std::vector<float> values(6);
        framemill::TopK request{.input = rows,
                                .rows = 2,
                                .columns = 5,
                                .ends = ends.data(),
                                .k = 3,
                                .values = values.data(),
                                .indices = indices.data(),
                                .indexType = framemill::TopK::Index::Int64,
                                .fillValue = 7};
        topKOnCpu(request);
        QCOMPARE(indices, (std::vector<int64_t>{1, 3, 0, 1, 0, -1}));
        QCOMPARE(values, (std::vector<float>{3, 3, 0, 2, 1, 7}));
        QVERIFY(std::signbit(values[2]));

        ends[1] = 5;
        request.order = framemill::TopK::Order::ByIndex;
        VERIFY_CONTAINS(messageOf<Error>([&] { topKOnCpu(request); }), "row 1");
        QCOMPARE(indices, (std::vector<int64_t>{0, 1, 3, 2, 3, 4}));
        request.k = 4097;
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, topKOnCpu(request));
    }

    void topKOnTheCpuAgreesWithSorting() {
        forEachSeed(300, [](Dice& dice) {
            const int columns = dice.between(1, 3000), end = dice.between(0, columns),
                      k = dice.between(1, 400);
            const int levels = 1 << dice.between(0, 12);
            const std::array<float, 6> odd{-0.0F, INFINITY, -INFINITY, NAN, -NAN, 1e-42F};
            std::vector<float> row(columns), values(k);
            for (float& value : row)
                value = dice.between(0, 99) == 0 ? odd[dice.between(0, 5)]
                                                 : float(dice.between(-levels, levels)) / 8;
            std::vector<int32_t> indices(k), expected(end);
            const framemill::TopK::Order order =
                dice.toss() ? framemill::TopK::Order::ByValue : framemill::TopK::Order::ByIndex;
            topKOnCpu({.input = row.data(),
                       .rows = 1,
                       .columns = columns,
                       .ends = &end,
                       .k = k,
                       .order = order,
                       .nan = framemill::TopK::Nan::Greatest,
                       .values = values.data(),
                       .indices = indices.data()});

            std::iota(expected.begin(), expected.end(), 0);
            std::ranges::stable_sort(expected, std::greater(), [&](int i) {
                return std::pair(std::isnan(row[i]), std::isnan(row[i]) ? 0 : row[i]);
            });
            expected.resize(std::min(k, end));
            if (order == framemill::TopK::Order::ByIndex) std::ranges::sort(expected);
            expected.resize(k, -1);
            QCOMPARE(indices, expected);
            for (int i = 0; i < k; ++i)
                QCOMPARE(std::bit_cast<uint32_t>(values[i]),
                         std::bit_cast<uint32_t>(i < end ? row[expected[i]] : -INFINITY));
        });
    }

    void aLetterboxTruncatesAndPutsTheOddPixelLast() {
        const cv::Mat picture = noise({150, 98});  // 41.8 rows
        cv::Mat expected;
        cv::resize(picture, expected, {64, 41});
        cv::copyMakeBorder(expected, expected, 3, 4, 0, 0, cv::BORDER_CONSTANT, cv::Scalar::all(114));
        QCOMPARE(
            difference(inputFor(picture, plainLevels + "'resize_mode': 'letterbox', 'padding_value': 114"),
                       expected),
            0.0);
    }

    void cropsTakeTheMiddle() {
        const cv::Mat picture = noise({100, 40});
        cv::Mat expected;
        cv::copyMakeBorder(picture.colRange(18, 82).clone(), expected, 4, 4, 0, 0, cv::BORDER_CONSTANT);
        QCOMPARE(difference(inputFor(picture, plainLevels + "'resize_mode': 'center-crop'"), expected), 0.0);

        const cv::Mat strip = noise({1000, 6});
        cv::resize(strip, expected, {16000, 96});
        QCOMPARE(difference(inputFor(strip, plainLevels + "'crop_fraction': 0.5, 'resize_filter': 'linear'"),
                            expected({7968, 24, 64, 48})),
                 0.0);
    }

    void filtersGivePillowsPixels_data() {
        QTest::addColumn<QString>("filter");
        QTest::addColumn<QSize>("size");
        // The start of the SHA-256 of what Pillow 13.0 gives for Image.resize((64, 48), BILINEAR or BICUBIC).
        QTest::addColumn<QString>("digest");
        QTest::newRow("antialiased 1001 x 333") << "antialiased" << QSize(1001, 333) << "72e26643df250c6b";
        QTest::newRow("antialiased 23 x 17") << "antialiased" << QSize(23, 17) << "d6c6b2e01188c0bd";
        QTest::newRow("antialiased 64 x 200") << "antialiased" << QSize(64, 200) << "e84568998c8d9504";
        QTest::newRow("antialiased 130 x 5") << "antialiased" << QSize(130, 5) << "2aab0c1c2c8a7ccb";
        QTest::newRow("bicubic 1001 x 333") << "bicubic" << QSize(1001, 333) << "ab6c9623cc4bc1ae";
        QTest::newRow("bicubic 23 x 17") << "bicubic" << QSize(23, 17) << "23e994877f8b0166";
        QTest::newRow("bicubic 64 x 200") << "bicubic" << QSize(64, 200) << "cee738f8f753af92";
        QTest::newRow("bicubic 130 x 5") << "bicubic" << QSize(130, 5) << "66b9b4a698db4c6b";
    }
    void filtersGivePillowsPixels() {
        QFETCH(QString, filter);
        QFETCH(QSize, size);
        cv::Mat picture(size.height(), size.width(), CV_8UC3), levels;
        for (size_t i = 0; i < picture.total() * 3; ++i)
            picture.data[i] = uint8_t((i * i * 7 + i * 13) % 251);
        inputFor(picture,
                 plainLevels + "'resize_mode': 'stretch', 'resize_filter': '" + filter.toStdString() + "'")
            .convertTo(levels, CV_8U);
        QTEST(QString::fromStdString(sha256({levels.ptr<char>(), levels.total() * 3})).left(16), "digest");
    }

    void aClassifiersPictureIsAntialiasedAndThenCropped() {
        // Every fourth column is white. Plain bilinear sampling to a quarter would see none of them.
        cv::Mat picture = cv::Mat::zeros(384, 1024, CV_8UC3);
        for (int x = 0; x < picture.cols; x += 4) picture.col(x) = cv::Scalar::all(240);
        picture.colRange(0, 380) = cv::Scalar::all(255);
        QCOMPARE(difference(inputFor(picture, plainLevels + "'crop_fraction': 0.5"),
                            {48, 64, CV_8UC3, cv::Scalar::all(60)}),
                 0.0);
    }

    void channelsMayComeLastAsBytesAndWithoutABatch() {
        const Image picture = toImage((cv::Mat_<cv::Vec3b>(2, 2) << cv::Vec3b(1, 2, 3), cv::Vec3b(4, 5, 6),
                                       cv::Vec3b(7, 8, 9), cv::Vec3b(10, 11, 12)));
        const auto given = [&](const Shape& shape) {
            ModelBuilder builder(shape, 17, onnx::ElementType::UInt8);
            const std::string floats = builder.add("Cast", {ModelBuilder::image}, {{"to", 1}});
            builder.output(builder.add("Reshape", {floats, builder.integers({1, -1})}), 2);
            ModelFolder folder;
            folder.save(builder, "m", {});
            folder.write("m.json", "{'gives_probabilities': true, 'resize_mode': 'stretch'}");
            return folder.store().load("m").classify({&picture, 1}, Labels::Single, {})[0];
        };
        const std::vector<float> pixels{3, 2, 1, 6, 5, 4, 9, 8, 7, 12, 11, 10},
            planes{3, 6, 9, 12, 2, 5, 8, 11, 1, 4, 7, 10};
        QCOMPARE(given({-1, 2, 2, 3}), pixels);
        QCOMPARE(given({2, 2, 3}), pixels);
        QCOMPARE(given({3, 2, 2}), planes);
    }

    void coloursAreReorderedAndNormalised() {
        const auto pixel =
            inputFor({9, 9, CV_8UC3, cv::Scalar(0, 51, 255)}, "'task': 'classify'").at<cv::Vec3f>(5, 5);
        QCOMPARE(pixel[0], (1 - 0.485F) / 0.229F);
        QCOMPARE(pixel[1], (0.2F - 0.456F) / 0.224F);
        QCOMPARE(pixel[2], -0.406F / 0.225F);
        QCOMPARE(
            inputFor({9, 9, CV_8UC1, cv::Scalar(7)}, plainLevels + "'task': 'classify'").at<cv::Vec3f>(5, 5),
            cv::Vec3f(7, 7, 7));
    }

    void aGreyModelGetsTheLuminance() {
        ModelFolder folder;
        folder.addEcho("m", {-1, 1, 1, 2}, plainLevels + "'resize_mode': 'stretch'");
        const Image red = toImage({4, 4, CV_8UC3, cv::Scalar(0, 0, 255)});
        QCOMPARE(folder.store().load("m").classify({&red, 1}, Labels::Single, {}), (Rows{{76, 76}}));
    }

    void adjustmentsComeBeforeTheNetwork() {
        cv::Mat picture(48, 64, CV_8UC3, cv::Scalar(0, 0, 255));  // grey level 76
        picture.colRange(0, 16) = cv::Scalar::all(20);
        const auto levels = [&](const std::string& settings) {
            const cv::Mat input =
                inputFor(picture, plainLevels + "'resize_mode': 'stretch', 'grayscale': true" + settings);
            return std::pair{input.at<cv::Vec3f>(9, 0)[0], input.at<cv::Vec3f>(9, 63)[0]};
        };
        QCOMPARE(levels(""), std::pair(20.0F, 76.0F));
        QCOMPARE(levels(", 'contrast': 'Contrast Stretching'"), std::pair(0.0F, 255.0F));
        QCOMPARE(levels(", 'contrast': 'Histogram Equalization'"), std::pair(63.0F, 255.0F));
        QCOMPARE_GT(levels(", 'contrast': 'Adaptive Equalization'").second, 76.0F);
    }

    void yoloV8IsThresholdedSuppressedAndLimited() {
        const CannedOutput output = head({{20, 20, 10, 10, 0.7, 0.7},
                                          {21, 20, 10, 10, 0.9, 0},
                                          {21, 20, 10, 10, 0, 0.8},
                                          {50, 50, 4, 4, 0.5, 0},
                                          {62, 3, 10, 10, 0.6, 0.6}},
                                         84, true);
        QCOMPARE(summary(detect(yoloV8, {output}, {.confidence = 0.5})),
                 "0 0.90 16 15 26 25; 1 0.80 16 15 26 25; 0 0.60 57 0 64 8");
        QCOMPARE(summary(detect(yoloV8, {output}, {.maxDetections = 2, .classAgnostic = true})),
                 "0 0.90 16 15 26 25; 0 0.60 57 0 64 8");
        // A picture of 256 x 128 is a quarter the size in the input, and lies 16 pixels down.
        QCOMPARE(summary(detect(yoloV8, {output}, {.maxDetections = 1}, {256, 128})), "0 0.90 64 0 104 36");
    }

    void noHiddenLimitDropsObjects() {
        Rows rows;
        for (int i = 0; i < 5000; ++i) rows.push_back({30000.0F + float(i), 5, 1, 1, 0.5});
        QCOMPARE(detect(yoloV8, {head(rows, 5000, true)}, {.maxDetections = 50000}).size(), 5000U);
    }

    void aNetworkTellsWhenItsListIsFull() {
        const auto fullListsOf = [](const std::string& layout, const CannedOutput& output) {
            ModelFolder folder;
            folder.addCanned("m", {output});
            folder.write("m.json", "{'layout': '" + layout + "'}");
            return folder.store().describe("m").fullLists;
        };
        const Rows one{{0.5, 0.5, 0.5, 0.5, 0.5, 0}};
        QCOMPARE(fullListsOf("yolov8", head(one, 84, true)), std::vector<int>());
        QCOMPARE(fullListsOf("end-to-end", head(one, 300)), std::vector{300});
        QCOMPARE(fullListsOf("yolov10", head(one, 50)), std::vector{50});
        QCOMPARE(fullListsOf("rt-detr", head(one, 20)), (std::vector{18, 19, 20}));
    }

    void otherLayoutsAreDecoded() {
        QCOMPARE(summary(detect("'layout': 'yolov5'",
                                {head({{20, 20, 8, 8, 0.75, 0.1, 0.8}, {40, 40, 8, 8, 0.6, 0.6, 0}}, 252)})),
                 "1 0.60 16 16 24 24");

        Rows grid(84, {0, 0, 0, 0, 0, 0});
        grid[64 + 6] = {0.5, 0.25, 0, std::log(0.5F), 0.9, 0.8};  // stride 16, column 2, row 1
        QCOMPARE(summary(detect("'layout': 'yolox'", {head(grid, 84)}, {}, {128, 64})), "0 0.72 64 32 96 48");

        const CannedOutput list = head({{1, 2, 9, 9, 0.5, 7}, {1, 2, 9, 9, 0.75, 7}}, 300);
        QCOMPARE(summary(detect("'layout': 'end-to-end'", {list}, {.confidence = 0.5, .maxDetections = 1})),
                 "7 0.75 1 2 9 9; 7 0.50 1 2 9 9");
        QCOMPARE(detect("'layout': 'end-to-end'", {list}, {.confidence = 0}).size(), 2U);
        QCOMPARE(summary(detect("'layout': 'yolov10'", {list}, {.confidence = 0.5})), "7 0.75 1 2 9 9");

        QCOMPARE(summary(detect("'layout': 'rt-detr'", {head({{0.5, 0.5, 0.5, 0.2, 0.1, 0.6}}, 300)}, {},
                                {200, 100})),
                 "1 0.60 50 40 150 60");

        QCOMPARE(summary(detect("'layout': 'rt-detr-list'", {head({{0.5, 0.5, 0.5, 0.25, 0.6, 9}}, 300)})),
                 "9 0.60 16 24 48 40");

        const std::vector queries{head({{0.5, 0.5, 0.5, 0.5}, {0.5, 0.5, 1, 1}}, 2, false, "pred_boxes"),
                                  head({{1, 2, 0}, {0.5, -9, 10000}}, 2, false, "logits")};
        QCOMPARE(summary(detect("'layout': 'rf-detr'", queries)), "2 1.00 0 0 64 64; 1 0.88 16 16 48 48");
        QCOMPARE(summary(detect("'layout': 'detr'", queries)), "1 0.67 16 16 48 48");

        QCOMPARE(
            summary(detect(
                "",
                {{"labels", {1, 1}, {3}}, {"boxes", {1, 1, 4}, {8, 8, 32, 16}}, {"scores", {1, 1}, {0.9}}},
                {}, {128, 64})),
            "3 0.90 16 8 64 16");
    }

    void orientedBoxesAreSuppressedAsTheyLie() {
        const auto quarter = float(M_PI / 2);
        const Detections found =
            detect(yoloV8 + ", 'task': 'obb'",
                   {head({{32, 32, 40, 4, 0.9, quarter}, {32, 32, 4, 40, 0.8, 0}, {32, 32, 40, 4, 0.7, 0}},
                         84, true)});
        QCOMPARE(summary(found), "0 0.90 30 12 34 52; 0 0.70 12 30 52 34");
        QCOMPARE(std::get<Polygon>(*found[0].attachment("polygon")),
                 (Polygon{{34, 12}, {34, 52}, {30, 52}, {30, 12}}));
    }

    void inFastNmsAHiddenBoxStillHides() {
        // Each of the first three overlaps its neighbours alone.
        const std::vector<float> values{0, 0, 10, 10, 0.9F, 3,  0, 10, 10, 0.8F,
                                        6, 0, 10, 10, 0.7F, 50, 0, 10, 10, 0.6F};
        const MatrixView all{values.data(), false, 4, 5, 0, 5, 1};
        const auto rowsKept = [&](int contenders) {
            const SelectionRule rule{0.5F, true, 0.5F, false, 9, contenders};
            std::vector<int> rows;
            for (const Candidate& object :
                 selectObjectsOnCpu({all.columnRange(0, 4), all.columnRange(4, 1)}, rule, 0)
                     .value_or(std::vector<Candidate>()))
                rows.push_back(object.row);
            return rows;
        };
        QCOMPARE(rowsKept(0), (std::vector{0, 2, 3}));
        QCOMPARE(rowsKept(4), (std::vector{0, 3}));
        QCOMPARE(rowsKept(3), std::vector{0});
    }

    void keypointsAreRoundedButNotClamped() {
        const Detections found =
            detect(yoloV8 + ", 'keypoint_shape': [2, 3], 'keypoint_names': ['head', 'tail']",
                   {head({{32, 32, 8, 8, 0.9, 10.3, 20, 0.25, 70, 8, 0}}, 84, true)}, {}, {128, 64});
        const std::vector<Keypoint>& points = *found.at(0).keypoints;
        QCOMPARE(points.at(0).position, (PointF{21, 8}));
        QCOMPARE(points[0].confidence, 0.25);
        QCOMPARE(points.at(1).position, (PointF{140, -16}));
        QCOMPARE(points[1].className, "tail");
    }

    /// Against the plain way: the whole grid, cleared outside the box, unpadded and resized.
    void masksEqualThoseOfTheWholeFrame() {
        cv::Mat logits(16, 16, CV_32F);
        cv::randu(logits, -2, 4);
        const CannedOutput prototypes{
            "output1", {1, 1, 16, 16}, {logits.begin<float>(), logits.end<float>()}};
        for (const auto& [box, cells] :
             {std::pair<std::vector<float>, cv::Rect>{{30, 34, 21, 15}, {5, 7, 5, 3}},
              {{32, 32, 90, 90}, {0, 0, 16, 16}}}) {
            const Detections found =
                detect(yoloV8, {head({{box[0], box[1], box[2], box[3], 0.9, 1}}, 84, true), prototypes}, {},
                       {334, 167});
            cv::Mat levels, cleared = cv::Mat::zeros(16, 16, CV_32F);
            cv::exp(-logits, levels);
            cv::Mat(1 / (1 + levels))(cells).copyTo(cleared(cells));
            cv::resize(cleared.rowRange(4, 12), levels, {334, 167});
            const Mask& mask = *found.at(0).mask;
            QCOMPARE_GT(mask.area(), 1000);
            QCOMPARE(cv::countNonZero(mask.toMatrix({0, 0, 334, 167}) != (levels > 0.5)), 0);
            QCOMPARE_LE(mask.bounds().width, found[0].box.width() + 25);
        }
    }

    void aShrunkMaskIsAntialiased() {
        // Columns 1 and 2 of every four are set. Plain bilinear sampling to a quarter would see only those.
        CannedOutput prototypes{"output1", {1, 1, 16, 16}};
        for (int cell = 0; cell < 256; ++cell) prototypes.values.push_back(cell % 4 % 3 == 0 ? -20 : 1);
        const CannedOutput object = head({{32, 32, 64, 64, 0.9, 1}}, 84, true);
        QCOMPARE(detect(yoloV8, {object, prototypes}, {}, {4, 4}).at(0).mask->area(), 0);
        QCOMPARE(detect(yoloV8, {object, prototypes}, {}, {16, 16}).at(0).mask->area(), 128);
    }

    void aMaskPerQueryIsRead() {
        CannedOutput masks{"masks", {1, 2, 8, 8}, std::vector<float>(128, -5)};
        for (const int cell : {27, 28, 35, 36}) masks.values[64 + cell] = 5;
        const Detections found = detect("", {head({{0, 0, 0, 0}, {0.5, 0.5, 0.25, 0.25}}, 2, false, "dets"),
                                             head({{-9}, {3}}, 2, false, "labels"), masks});
        QCOMPARE(found.at(0).mask->tightBounds(), (Rect{24, 24, 16, 16}));
    }

    void notANumberFailsTheImage() {
        for (const std::vector<float>& row :
             Rows{{1, 1, 1, 1, NAN, 0}, {1, 1, INFINITY, 1, 0, 0}, {32, 32, 9, 9, 0.9, NAN}})
            VERIFY_CONTAINS(messageOf<StepError>([&] {
                                detect(yoloV8, {head({row}, 84, true), {"output1", {1, 1, 16, 16}}});
                            }),
                            "NaN or infinity");
    }

    void softmaxIsStable() {
        const auto softmax = [](std::vector<float> logits) {
            return classScores({}, std::move(logits), Labels::Single);
        };
        QCOMPARE(*softmax({10000, -10000, 10000, -INFINITY}), (std::vector<float>{0.5, 0, 0.5, 0}));
        QCOMPARE(softmax({-10000, -10001})->front(), float(1 / (1 + std::exp(-1.0))));
        QCOMPARE(softmax({3e38F, 3e38F})->front(), 0.5F);
        QCOMPARE(softmax(std::vector<float>(1'000'000, 7))->back(), 1e-6F);
        QCOMPARE(logSumExp(std::vector<float>{10000, 10000}), 10000 + std::log(2.0));
        QVERIFY(!softmax({-INFINITY, -INFINITY}) && !softmax({0, NAN}) && !softmax({0, INFINITY}));
        QCOMPARE(*classScores({}, {0, -10000, 10000}, Labels::Multiple), (std::vector<float>{0.5, 0, 1}));
        QVERIFY(!classScores({}, {INFINITY}, Labels::Multiple));
    }

    void aFixedBatchTakesAnyNumberOfImages() {
        ModelFolder folder;
        folder.addEcho("m", {2, 3, 1, 1}, plainLevels + "'resize_mode': 'stretch'");
        std::vector<Image> images;
        for (const int level : {1, 2, 3}) images.push_back(toImage({4, 4, CV_8UC1, cv::Scalar(level)}));
        QCOMPARE(folder.store().load("m").classify(images, Labels::Single, {}),
                 (Rows{{1, 1, 1}, {2, 2, 2}, {3, 3, 3}}));
    }

    void shapesAreFoundWhereTheyWereDrawn() {
        ModelStore store({.folders = {testData("conformance/models")}});
        const Detections found = store.load("shapes-seg/1").detect({{fixture("trio.png")}}, {}, {})[0];
        QCOMPARE(found.size(), 3U);
        QCOMPARE(found[0].className, "red");
        QCOMPARE(found[0].box, (Box{24, 40, 88, 88}));
        QCOMPARE(found[0].mask->tightBounds(), (Rect{24, 40, 64, 48}));
    }

    void resultsDoNotDependOnThreadsOrNeighbours() {
        const std::vector images{fixture("trio.png"), fixture("mixed.png"), fixture("tall.png"),
                                 fixture("odd.png")};
        ModelStore one({.folders = {testData("conformance/models")}, .cpuThreads = 1});
        ModelStore many({.folders = {testData("conformance/models")}, .cpuThreads = 5});
        std::vector<std::vector<Detections>> results(3);
        {
            std::vector<std::jthread> callers;
            callers.reserve(results.size());
            for (auto& result : results)
                callers.emplace_back([&] { result = many.load("shapes-seg/1").detect(images, {}, {}); });
        }
        for (size_t i = 0; i < images.size(); ++i) {
            const std::string alone =
                fingerprint(one.load("shapes-seg/1").detect({&images[i], 1}, {}, {})[0]);
            for (const auto& result : results) QCOMPARE(fingerprint(result[i]), alone);
        }
    }

    void thePoolStopsAndReportsTheFirstFailure() {
        CpuPool pool(4);
        const auto failFromThree = [](size_t index) {
            if (index >= 3) throw StepError(std::to_string(index));
        };
        QCOMPARE(messageOf<StepError>([&] { pool.forEach(100, failFromThree, {}); }), "3");

        std::stop_source stop;
        const auto endless = [&] {
            pool.forEach(SIZE_MAX / 2, [&](size_t) { stop.request_stop(); }, stop.get_token());
        };
        QVERIFY_THROWS_EXCEPTION(Stopped, endless());

        pool.setLimit(1);
        std::vector<size_t> order;
        pool.forEach(4, [&](size_t index) { order.push_back(index); }, {});
        QCOMPARE(order, (std::vector<size_t>{0, 1, 2, 3}));
    }

    void realModelsFindWhatIsInThePhotos() {
        SKIP_WITHOUT_SHARED_DATA();
        ModelStore store({.folders = {sharedData("models")}});
        const std::vector bus{toImage(cv::imread(sharedData("media/photos/bus.jpg")))};
        const auto classes = [&](const std::string& id) {
            std::vector<int64_t> ids;
            const auto found = store.load(id).detect(bus, {.iouThreshold = 0.45F}, {});
            for (const Detection& object : found[0]) ids.push_back(object.classId);
            std::ranges::sort(ids);
            return ids;
        };
        for (const char* id : {"yolov8n", "yolov8n-seg", "yolox-nano"})
            QCOMPARE(classes(id), (std::vector<int64_t>{0, 0, 0, 5}));
        QCOMPARE(classes("yolo26n"), (std::vector<int64_t>{0, 0, 0, 0, 5}));
        QCOMPARE(classes("yolo11n-pose"), (std::vector<int64_t>{0, 0, 0, 0}));
        const std::vector<float> scores = store.load("mobilenetv2-int8").classify(bus, Labels::Single, {})[0];
        QCOMPARE(std::ranges::max_element(scores) - scores.begin(), 654);  // Minibus, as with Pillow.
    }
};

FRAMEMILL_TEST(CpuModelTest)
#include "cpu_model_test.moc"
