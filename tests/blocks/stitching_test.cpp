#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <opencv2/imgproc.hpp>

#include "engine/vision/opencv.h"
#include "tests/support/block_runner.h"
#include "tests/support/seeds.h"
#include "tests/support/test.h"

using namespace framemill;

namespace {

/// What a model finds in a part of the picture, in the picture's coordinates.
using Detector = std::function<Detections(const Rect& view, bool isOverview)>;

Detections sliceAndStitch(Size size, int sliceSize, double overlap, const Detector& detect,
                          const std::string& stitchSettings = "{}") {
    const Image picture = blankImage(size);
    BlockRunner slicer("framemill/slicer@v1",
                       fmt::format("{{'slice_width': {0}, 'slice_height': {0}, 'overlap_ratio_width': {1}, "
                                   "'overlap_ratio_height': {1}}}",
                                   sliceSize, overlap));
    const Value views = slicer.run({{"image", picture}});
    Value::List children;
    for (const Value& each : views.asList()) {
        const Image& view = each.find("slices")->asImage();
        Detections rows = detect(view.region(), std::max(view.size().width, view.size().height) > sliceSize);
        for (Detection& row : rows) {
            row.translate(-view.region().origin());
        }
        children.emplace_back(foundOn(view, std::move(rows)));
    }
    return BlockRunner("framemill/stitch@v1", stitchSettings)
        .run({{"reference_image", picture}, {"predictions", children}}, "predictions")
        .asDetections();
}

Detection objectAt(const Rect& rect, int classId = 0, double confidence = 0.9) {
    return {.box = Box::around(rect),
            .confidence = confidence,
            .classId = classId,
            .className = std::to_string(classId)};
}

/// It reports the visible part of every object.
Detections visibleParts(const Detections& objects, const Rect& view) {
    Detections parts;
    for (Detection part : objects) {
        if (part.mask) part.mask = part.mask->clipped(view);
        part.box =
            part.mask ? Box::around(part.mask->tightBounds()) : part.box.intersected(Box::around(view));
        if (part.box.area() > 0) parts.push_back(std::move(part));
    }
    return parts;
}

Detector flawless(const Detections& objects) {
    return [objects](const Rect& view, bool) { return visibleParts(objects, view); };
}

Detector withOverview(const Detections& objects, const Detections& inOverview) {
    return [=](const Rect& view, bool isOverview) {
        return visibleParts(isOverview ? inOverview : objects, view);
    };
}

/// Objects of all sizes up to the picture's, which stay `gap` apart.
Detections scatterObjects(Dice& dice, Size size, int gap) {
    Detections objects;
    const int largest = std::max(8, std::min(size.width, size.height) / dice.between(1, 10));
    for (int attempt = 0; attempt < 200; ++attempt) {
        const int width = dice.between(6, largest), height = dice.between(6, largest);
        const Rect rect{dice.between(0, size.width - width), dice.between(0, size.height - height), width,
                        height};
        const auto isClose = [&](const Detection& other) {
            return Box::around(rect).grown(gap).shareWithin(other.box) > 0;
        };
        if (std::ranges::none_of(objects, isClose)) objects.push_back(objectAt(rect, dice.between(0, 1)));
    }
    return objects;
}

Mask ellipseMask(const Box& box) {
    cv::Mat matrix = cv::Mat::zeros(int(box.height()), int(box.width()), CV_8UC1);
    const cv::Size axes((matrix.cols - 1) / 2, (matrix.rows - 1) / 2);
    cv::ellipse(matrix, cv::Point(axes), axes, 0, 0, 360, 255, cv::FILLED);
    return Mask::fromMatrix(matrix, {int(box.x1), int(box.y1)});
}

/// In a fixed order, with their classes and the areas of their masks.
std::string describeObjects(const Detections& rows) {
    std::vector<std::string> lines;
    lines.reserve(rows.size());
    for (const Detection& row : rows)
        lines.push_back(fmt::format("{} {},{} {},{}{};", row.className, row.box.x1, row.box.y1, row.box.x2,
                                    row.box.y2, row.mask ? fmt::format(" {}", row.mask->area()) : ""));
    std::ranges::sort(lines);
    return fmt::format("{}", fmt::join(lines, " "));
}

}  // namespace

class StitchingTest : public QObject {
    Q_OBJECT
private slots:
    void everyObjectCountsOnceWithItsWholeBox() {
        forEachSeed(150, [](Dice& dice) {
            const Size size{dice.between(60, 1200), dice.between(60, 900)};
            const int slice = dice.between(64, 400);
            const double overlap = dice.toss() ? 0.2 : dice.between(0, 60) / 100.0;
            // Only a band that both slices see can tell neighbours that touch from one object.
            const Detections objects = scatterObjects(dice, size, overlap * slice >= 12 ? 0 : 9);
            QCOMPARE(describeObjects(sliceAndStitch(size, slice, overlap, flawless(objects))),
                     describeObjects(objects));
        });
    }

    void roundObjectsKeepTheirMasks() {
        forEachSeed(60, [](Dice& dice) {
            const Size size{dice.between(200, 700), dice.between(200, 500)};
            Detections objects = scatterObjects(dice, size, 4);
            for (Detection& object : objects) object.mask = ellipseMask(object.box);
            const Detections whole = visibleParts(objects, Rect::covering(size));
            const Detections found =
                sliceAndStitch(size, dice.between(64, 200), dice.between(10, 40) / 100.0, flawless(objects));
            QCOMPARE(describeObjects(found), describeObjects(whole));
        });
    }

    void aSmallObjectInFrontOfALargeOneStaysItsOwn() {
        const Detections objects{objectAt({20, 20, 330, 200}), objectAt({70, 60, 50, 120}, 1),
                                 objectAt({150, 90, 40, 30})};
        QCOMPARE(describeObjects(sliceAndStitch({400, 300}, 100, 0.2, flawless(objects))),
                 describeObjects(objects));
    }

    void theOverviewNamesAndCompletesMisreadPieces() {
        const Detections car{objectAt({50, 20, 250, 70})};
        const Detector misreading = [&](const Rect& view, bool isOverview) {
            Detections parts = visibleParts(car, view);
            if (isOverview) return parts;
            for (Detection& part : parts) part.className = std::to_string(part.classId = 1 + view.x);
            return view.x == 160 ? Detections() : parts;
        };
        QCOMPARE(describeObjects(sliceAndStitch({420, 100}, 100, 0.2, misreading)), describeObjects(car));
    }

    void theOverviewAddsALargeObjectButNoSpeck() {
        const Detections large{objectAt({100, 100, 300, 200})};
        const Detections both{large[0], objectAt({600, 400, 20, 12})};
        QCOMPARE(describeObjects(sliceAndStitch({700, 500}, 100, 0.2, withOverview({}, both))),
                 describeObjects(large));
    }

    void theOverviewNeitherOverrulesNorDoublesWhatASliceSawWhole() {
        const Detections objects{objectAt({5, 10, 20, 40}), objectAt({28, 10, 20, 40}),
                                 objectAt({51, 10, 20, 40}), objectAt({185, 110, 50, 45})};
        const Detections blurred{objectAt({5, 10, 66, 40}, 1, 1), objectAt({180, 105, 58, 52}, 1, 1)};
        QCOMPARE(describeObjects(sliceAndStitch({340, 260}, 100, 0.2, withOverview(objects, blurred))),
                 describeObjects(objects));
    }

    void oneVehicleIsNotBothACarAndABus() {
        const Detections names{objectAt({82, 30, 16, 12}, 0, 0.6), objectAt({82, 30, 16, 13}, 1, 0.7)};
        QCOMPARE(describeObjects(sliceAndStitch({180, 100}, 100, 0.2, withOverview(names, {}))),
                 describeObjects({names[1]}));
        const Detector byTurns = [&](const Rect& view, bool isOverview) {
            return isOverview ? Detections() : Detections{names[view.x == 0 ? 0 : 1]};
        };
        QCOMPARE(describeObjects(sliceAndStitch({180, 100}, 100, 0.2, byTurns)), describeObjects({names[1]}));
    }

    void joinsKeypointsAndOrientedBoxes() {
        const Detector halves = [](const Rect& view, bool isOverview) {
            if (isOverview) return Detections();
            const bool isLeft = view.x == 0;
            const int from = isLeft ? 40 : 80, to = isLeft ? 100 : 150;
            Detection half = objectAt({from, 30, to - from, 20});
            half.keypoints = {{0, "nose", isLeft ? 0.9 : 0.1, {double(from), 40}},
                              {1, "tail", isLeft ? 0.2 : 0.8, {double(to), 40}}};
            half.attach("polygon", Polygon{{from, 30}, {to, 30}, {to, 50}, {from, 50}});
            return Detections{half};
        };
        const Detections found = sliceAndStitch({180, 100}, 100, 0.2, halves);
        QCOMPARE(found.size(), 1);
        QCOMPARE(found[0].keypoints->at(0).position.x, 40);
        QCOMPARE(found[0].keypoints->at(1).position.x, 150);
        QCOMPARE(cv::boundingRect(toCv(*found[0].orientedBox())), cv::Rect(40, 30, 111, 21));
    }

    void aHugePictureGetsCoarseSlicesForItsOverview() {
        int overviews = 0;
        sliceAndStitch({1400, 800}, 100, 0.2, [&](const Rect& view, bool isOverview) {
            overviews += isOverview && view.size() == Size{800, 800} ? 1 : 0;
            return Detections();
        });
        QCOMPARE(overviews, 2);
    }

    void refusesSlicesThatWereResized() {
        const Image picture = blankImage({180, 100});
        const Image slice = picture.cropped({80, 0, 100, 100}, "slice").resized({50, 50});
        const Value::Object data{{"reference_image", picture},
                                 {"predictions", Value::List{foundOn(slice, {objectAt({5, 5, 9, 9})})}}};
        VERIFY_CONTAINS(messageOf<StepError>([&] { BlockRunner("framemill/stitch@v1").run(data); }),
                        "before it is sliced");
    }

    void roboflowsStrategiesIgnoreTheOverview() {
        const Detector detector = withOverview({objectAt({60, 30, 70, 20})}, {objectAt({10, 60, 90, 30})});
        QCOMPARE(describeObjects(
                     sliceAndStitch({180, 100}, 100, 0.2, detector, "{'overlap_filtering_strategy': 'nms'}")),
                 "0 60,30 100,50; 0 80,30 130,50;");
    }
};

FRAMEMILL_TEST(StitchingTest)
#include "stitching_test.moc"
