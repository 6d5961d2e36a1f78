#include "engine/vision/mask.h"

#include <opencv2/imgproc.hpp>

#include "engine/vision/mask_outline.h"
#include "engine/vision/mask_overlap.h"
#include "engine/vision/mask_pieces.h"
#include "engine/vision/opencv.h"
#include "tests/support/seeds.h"
#include "tests/support/test.h"

using namespace framemill;

namespace {

const Rect frame{0, 0, 200, 120};

/// A frame-sized byte mask with noise in `rect`: the plain form that Mask must agree with.
cv::Mat noiseIn(const Rect& rect) {
    cv::Mat matrix = cv::Mat::zeros(toCv(frame.size()), CV_8UC1);
    cv::randu(matrix(toCv(rect)), 0, 256);
    return matrix > 127;
}

bool same(const Mask& mask, const cv::Mat& expected) {
    return cv::countNonZero(mask.toMatrix(frame) != expected) == 0 &&
           mask.area() == cv::countNonZero(expected);
}

/// From specks and threads to blobs with islands in their holes.
Mask randomMask(Dice& dice) {
    cv::RNG random(dice.between(1, 1 << 30));
    cv::Mat noise(random.uniform(1, 60), random.uniform(1, 100), CV_32FC1);
    random.fill(noise, cv::RNG::NORMAL, 0, 1);
    const int blur = random.uniform(1, 6);
    cv::blur(noise, noise, {blur, blur});
    const cv::Mat levels = random.uniform(0, 2) == 0 ? noise : cv::Mat(0.7 / blur - cv::abs(noise));
    return Mask::fromMatrix(levels > random.uniform(-0.7, 0.7) / blur,
                            {random.uniform(0, 70), random.uniform(0, 50)});
}

std::vector<bool> columnsOf(const cv::Mat& matrix) {
    std::vector<bool> pixels;
    for (int x = 0; x < matrix.cols; ++x)
        for (int y = 0; y < matrix.rows; ++y) pixels.push_back(matrix.ptr(y)[x] != 0);
    return pixels;
}

/// COCO's text: signed numbers in groups of five bits, from the fourth on relative to the last but one.
std::vector<bool> readRunLengths(const std::string& text) {
    std::vector<int> runs;
    std::vector<bool> pixels;
    for (int number = 0, shift = 0; const char letter : text) {
        const int group = letter - '0';
        number += (group & 31) << shift;
        shift += 5;
        if ((group & 32) != 0) continue;
        if ((group & 16) != 0) number -= 1 << shift;
        runs.push_back(number + (runs.size() > 2 ? runs[runs.size() - 2] : 0));
        pixels.insert(pixels.end(), runs.back(), runs.size() % 2 == 0);
        number = shift = 0;
    }
    return pixels;
}

}  // namespace

class MaskTest : public QObject {
    Q_OBJECT
private slots:
    void operationsAgreeWithFullFrameMasks() {
        for (const int width : {1, 7, 31, 32, 33, 64, 101}) {
            const Rect firstBounds{37, 11, width, 40}, secondBounds{5, 30, 70, 50}, window{38, 0, 45, 33};
            const cv::Mat first = noiseIn(firstBounds), second = noiseIn(secondBounds);
            const Mask firstMask = Mask::fromMatrix(first(toCv(firstBounds)), firstBounds.origin());
            const Mask secondMask = Mask::fromMatrix(second(toCv(secondBounds)), {}).translated({5, 30});
            cv::Mat inWindow = cv::Mat::zeros(first.size(), CV_8UC1);
            first(toCv(window)).copyTo(inWindow(toCv(window)));

            QVERIFY(same(firstMask, first));
            QVERIFY(same(firstMask.united(secondMask), first | second));
            QVERIFY(same(firstMask.intersected(secondMask), first & second));
            QVERIFY(same(firstMask.clipped(window), inWindow));
        }
    }

    void clearMasksHaveNoOutline() {
        QCOMPARE(Mask().area(), 0);
        QVERIFY(Mask().united(Mask()).tightBounds().empty());
        QVERIFY(largestOutline(Mask()).empty());
    }

    void polygonsSurviveFillingAndTracing() {
        const Polygon square{{40, 10}, {40, 19}, {79, 19}, {79, 10}};
        const Mask mask = fillPolygon(square, frame.size());
        QCOMPARE(mask.area(), 400);
        QCOMPARE(mask.tightBounds(), (Rect{40, 10, 40, 10}));
        QCOMPARE(largestOutline(mask), square);
        QCOMPARE(fillPolygon(square, {50, 15}).area(), 50);
        QCOMPARE(fillPolygon({{10, 19}, {10, -(1 << 28)}, {19, -(1 << 28)}, {19, 19}}, {50, 50}).area(), 200);
    }

    void piecesAreThoseOfOpenCv() {
        forEachSeed(2000, [](Dice& dice) {
            const Mask mask = randomMask(dice);
            const std::vector<MaskPiece> pieces = piecesOf(mask);
            const std::vector<Polygon> expected = traceOutlines(mask, Outlines::OuterOnly);
            QVERIFY(std::ranges::equal(pieces, expected, {}, &MaskPiece::outline));
            for (const MaskPiece& piece : pieces) {
                const Mask filled = fillPolygon(piece.outline, frame.size());
                QCOMPARE(piece.filled.bounds(), filled.bounds());
                QCOMPARE(piece.filled.area(), filled.area());
                QCOMPARE(piece.filled.intersected(filled).area(), filled.area());
            }
            const std::vector<Polygon> all = traceOutlines(mask, Outlines::WithHoles);
            const auto area = [](const Polygon& outline) { return cv::contourArea(toCv(outline)); };
            QVERIFY(largestOutline(mask) == (all.empty() ? Polygon() : std::ranges::max(all, {}, area)));
        });
    }

    void anyMaskBehavesAsItsFrameSizedForm() {
        forEachSeed(300, [](Dice& dice) {
            const Mask mask = randomMask(dice), other = randomMask(dice);
            const cv::Mat dense = mask.toMatrix(frame);
            QVERIFY(same(mask.united(other), dense | other.toMatrix(frame)));
            QVERIFY(same(mask.intersected(other), dense & other.toMatrix(frame)));
            const Rect region{dice.between(0, 100), dice.between(0, 60), dice.between(1, 100),
                              dice.between(1, 60)};
            const cv::Mat inRegion = dense(toCv(region));
            QCOMPARE(areaWithin(mask, region), cv::countNonZero(inRegion));
            QCOMPARE(mask.clipped(region).area(), cv::countNonZero(inRegion));
            QCOMPARE(sharedArea(mask, other, region), cv::countNonZero(inRegion & other.toMatrix(region)));
            std::vector<std::vector<cv::Point>> contours;
            cv::findContours(dense, contours, cv::RETR_TREE, cv::CHAIN_APPROX_SIMPLE);
            QVERIFY(std::ranges::equal(traceOutlines(mask, Outlines::WithHoles), contours, {},
                                       [](const Polygon& outline) { return toCv(outline); }));
            const Size image{dice.between(1, frame.width), dice.between(1, frame.height)};
            QVERIFY(readRunLengths(encodeRunLengths(mask, image)) ==
                    columnsOf(dense(toCv(Rect::covering(image)))));
        });
    }

    void runLengthsFollowCoco() {
        // In a 4 x 3 image, column by column: 4 clear, 2 set, 1 clear, 2 set, 3 clear.
        QCOMPARE(encodeRunLengths(fillPolygon({{1, 1}, {2, 1}, {2, 2}, {1, 2}}, {4, 3}), {4, 3}), "42102");
        QCOMPARE(encodeRunLengths(fillPolygon({{0, 0}, {3, 0}, {3, 2}, {0, 2}}, {4, 3}), {4, 3}), "0<");
        // 100 = 4 + 3 * 32: the group 4 with the continuation bit, then 3.
        QCOMPARE(encodeRunLengths(Mask(), {10, 10}), "T3");
    }
};

FRAMEMILL_TEST(MaskTest)
#include "mask_test.moc"
