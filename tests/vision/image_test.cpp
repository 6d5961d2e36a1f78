#include "engine/vision/image.h"

#include "engine/vision/opencv.h"
#include "engine/vision/pixels.h"
#include "engine/vision/slice_grid.h"
#include "tests/support/seeds.h"
#include "tests/support/test.h"

using namespace framemill;

namespace {

/// The first pixel and the length of each slice along one side, found by stepping along it.
std::vector<std::pair<int, int>> steppedSlices(int side, int length, double overlap, EdgeSlices edges) {
    const bool shifts = edges == EdgeSlices::Shifted;
    if (shifts) length = std::min(length, side);
    std::vector<std::pair<int, int>> slices;
    for (int start = 0; start < side; start += length - int(overlap * length)) {
        if (shifts && start + length >= side) {
            slices.emplace_back(side - length, length);
            break;
        }
        slices.emplace_back(start, std::min(length, side - start));
    }
    return slices;
}

}  // namespace

class ImageTest : public QObject {
    Q_OBJECT
private slots:
    void sliceCountsMatchRoboflow_data() {
        QTest::addColumn<QSize>("image");
        QTest::addColumn<int>("cut");
        QTest::addColumn<int>("shifted");
        // Counts from roboflow/inference 1.5.0, image_slicer@v1 and @v2 with their defaults.
        QTest::newRow("smaller than a slice") << QSize(500, 400) << 1 << 1;
        QTest::newRow("one slice") << QSize(640, 640) << 4 << 1;
        QTest::newRow("1080p") << QSize(1920, 1080) << 12 << 8;
        QTest::newRow("4K") << QSize(3840, 2160) << 40 << 32;
        QTest::newRow("45 megapixels") << QSize(8192, 5464) << 176 << 176;
    }
    void sliceCountsMatchRoboflow() {
        QFETCH(QSize, image);
        const Size size{image.width(), image.height()};
        QTEST(int(sliceGrid(size, {.edges = EdgeSlices::Cut}).size()), "cut");
        QTEST(int(sliceGrid(size, {}).size()), "shifted");
        QTEST(int(sliceCounts(size, {}).area()), "shifted");
    }

    void lastSliceIsCutOrShifted() {
        QCOMPARE(sliceGrid({1025, 100}, {.edges = EdgeSlices::Cut}).back(), (Rect{1024, 0, 1, 100}));
        QCOMPARE(sliceGrid({1025, 100}, {}).back(), (Rect{385, 0, 640, 100}));
    }

    void anyGridCoversItsImageAsSteppingDoes() {
        forEachSeed(1000, [](Dice& dice) {
            const Size image{dice.between(1, 120), dice.between(1, 120)};
            const SliceSpec spec{dice.between(1, 140), dice.between(1, 140), dice.between(0, 99) / 100.0,
                                 dice.between(0, 9) / 10.0,
                                 dice.toss() ? EdgeSlices::Cut : EdgeSlices::Shifted};
            std::vector<Rect> expected;
            for (const auto& [y, height] :
                 steppedSlices(image.height, spec.height, spec.overlapY, spec.edges))
                for (const auto& [x, width] :
                     steppedSlices(image.width, spec.width, spec.overlapX, spec.edges))
                    expected.push_back({x, y, width, height});
            const std::vector<Rect> grid = sliceGrid(image, spec);
            QVERIFY(grid == expected);
            QCOMPARE(sliceCounts(image, spec).area(), std::ssize(grid));
            cv::Mat covered = cv::Mat::zeros(toCv(image), CV_8UC1);
            for (const Rect& slice : grid) covered(toCv(slice)) = 1;
            QCOMPARE(cv::countNonZero(covered), image.area());
        });
    }

    void cropsShareThePixelsAndRememberTheirPlace() {
        const cv::Mat matrix(80, 100, CV_8UC3, cv::Scalar());
        const Image inner = Image(hostPixels(matrix), "image")
                                .cropped({10, 20, 50, 40}, "outer")
                                .cropped({1, 2, 5, 4}, "inner");
        QVERIFY(inner.read().data == matrix.ptr(22, 11));
        QCOMPARE(inner.provenance()->parent, (Origin{"inner", {1, 2}, {50, 40}}));
        QCOMPARE(inner.provenance()->root, (Origin{"image", {11, 22}, {100, 80}}));
    }

    void deferredPixelsAreDrawnOnceAndOnlyIfRead() {
        int draws = 0;
        const auto draw = [&] {
            ++draws;
            return cv::Mat(2, 3, CV_8UC1, cv::Scalar(7));
        };
        const Image image(deferredPixels({3, 2}, 1, draw), "image");
        QCOMPARE(image.size(), (Size{3, 2}));
        QCOMPARE(draws, 0);
        QCOMPARE(image.readBgr().at<cv::Vec3b>(1, 2), cv::Vec3b(7, 7, 7));
        image.read();
        QCOMPARE(draws, 1);
    }
};

FRAMEMILL_TEST(ImageTest)
#include "image_test.moc"
