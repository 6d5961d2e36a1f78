#include <algorithm>
#include <random>

#include "engine/vision/mask_outline.h"
#include "engine/vision/opencv.h"
#include "engine/vision/slice_grid.h"
#include "tests/support/block_runner.h"
#include "tests/support/seeds.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::blocks;

namespace {

Detections stitch(const std::string& settings, const Image& whole, const Value::List& children) {
    return BlockRunner("detections_stitch@v1", settings)
        .run({{"reference_image", whole}, {"predictions", children}}, "predictions")
        .asDetections();
}

Detections stitch(const std::string& settings, const Detections& rows, Size size = {640, 640}) {
    const Image whole = blankImage(size);
    return stitch(settings, whole, {foundOn(whole.cropped(Rect::covering(size), "slice"), rows)});
}

std::string idsOf(const Detections& rows) {
    std::string ids;
    for (const Detection& row : rows) ids += row.id + " ";
    return ids;
}

Detection filledBox(const Rect& rect, double confidence) {
    Detection row{.box = {double(rect.x), double(rect.y), double(rect.right()), double(rect.bottom())},
                  .confidence = confidence};
    row.mask = Mask::fromMatrix(cv::Mat::ones(toCv(rect.size()), CV_8UC1), rect.origin());
    return row;
}

/// Compares every pair.
Detections suppressPlainly(const Detections& rows, auto overlap) {
    std::vector<size_t> order(rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater(),
                      [&](size_t row) { return std::pair(rows[row].confidence, row); });
    std::vector<size_t> survivors;
    for (const size_t row : order) {
        const auto hides = [&](size_t other) {
            return rows[other].classId == rows[row].classId && overlap(row, other) > 0.3;
        };
        if (std::ranges::none_of(survivors, hides)) survivors.push_back(row);
    }
    std::ranges::sort(survivors);
    Detections kept;
    for (const size_t row : survivors) kept.push_back(rows[row]);
    return kept;
}

Detections crowd(int count, Size image) {
    std::minstd_rand random(count);
    const auto below = [&](int limit) { return int(random() % limit); };
    Detections rows;
    for (int i = 0; i < count; ++i) {
        rows.push_back(
            filledBox({below(image.width - 90), below(image.height - 90), 1 + below(90), 1 + below(90)},
                      below(20) / 20.0));
        rows.back().classId = below(2);
        rows.back().id = std::to_string(i);
    }
    return rows;
}

/// A detection in the whole image, with frame-sized masks if it has any.
struct DenseRow {
    Detection row;
    cv::Mat pixels;

    double overlapWith(const DenseRow& other) const {
        if (pixels.empty()) return float(intersectionOverUnion(row.box, other.row.box));
        return double(cv::countNonZero(pixels & other.pixels)) /
               std::max(1, cv::countNonZero(pixels | other.pixels));
    }
};

/// Objects in the slices of a low image, some of them reaching out of it, with many equal confidences.
struct Scatter {
    Image whole;
    Value::List children;
    std::vector<DenseRow> dense;

    explicit Scatter(Dice& dice) : whole(blankImage({dice.between(400, 1500), dice.between(20, 50)})) {
        const bool hasMasks = dice.toss();
        for (const Rect& slice : sliceGrid(whole.size(), {.width = 300, .height = 30, .overlapX = 0.5})) {
            Detections rows(dice.between(0, 4));
            for (Detection& row : rows) row = add(dice, slice, hasMasks);
            children.emplace_back(foundOn(whole.cropped(slice, "slice"), rows));
        }
    }

    Detection add(Dice& dice, const Rect& slice, bool hasMask) {
        const Rect rect{dice.between(0, 1) * 150 + dice.between(90, 120), dice.between(0, 9),
                        dice.between(1, 60), dice.between(1, 30)};
        Detection row = filledBox(rect, dice.between(1, 8) / 8.0);
        row.classId = dice.between(0, 1);
        row.id = std::to_string(dense.size());
        DenseRow& plain = dense.emplace_back(row);
        plain.row.box = row.box.translated(slice.x, slice.y);
        row.mask.reset();
        if (!hasMask) return row;
        const Polygon triangle{
            {rect.x, rect.y}, {rect.right(), rect.y}, {rect.x + rect.width / 2, rect.bottom()}};
        row.mask = fillPolygon(triangle, {400, 50});
        const Size size = whole.size();
        plain.pixels = row.mask->toMatrix(Rect::covering(size).translated(-slice.origin()));
        return row;
    }
};

/// Suppresses or merges by comparing every pair.
std::vector<DenseRow> filterPlainly(std::vector<DenseRow> left, double threshold, bool merges) {
    std::ranges::reverse(left);
    std::ranges::stable_sort(
        left, {}, [](const DenseRow& one) { return std::pair(one.row.classId, -one.row.confidence); });
    std::vector<DenseRow> groups;
    while (!left.empty()) {
        DenseRow group = left.front(), seed = group;
        left.erase(left.begin());
        double area = seed.row.box.area(), weighted = area * seed.row.confidence;
        const auto joins = [&](const DenseRow& other) {
            const double overlap = seed.overlapWith(other);
            if (other.row.classId != seed.row.classId ||
                (merges ? overlap < threshold : overlap <= threshold))
                return false;
            if (!merges) return true;
            area += other.row.box.area();
            weighted += other.row.box.area() * other.row.confidence;
            group.row.box = group.row.box.united(other.row.box);
            if (!other.pixels.empty()) group = {group.row, group.pixels | other.pixels};
            return true;
        };
        while (std::erase_if(left, joins) > 0 && !seed.pixels.empty()) seed = group;
        group.row.confidence = weighted / area;
        groups.push_back(group);
    }
    if (!merges) std::ranges::sort(groups, {}, [](const DenseRow& one) { return std::stoi(one.row.id); });
    return groups;
}

}  // namespace

class SahiTest : public QObject {
    Q_OBJECT
private slots:
    void slicesKnowTheirPlace() {
        const Value slices = BlockRunner("image_slicer@v2", "{'slice_width': '100', 'slice_height': 100.0}")
                                 .run({{"image", blankImage({150, 80})}});
        QCOMPARE(slices.asList().size(), 2U);
        const Image& last = slices.asList().back().find("slices")->asImage();
        QCOMPARE(last.size(), (Size{100, 80}));
        QCOMPARE(last.provenance()->parent.offset, (Point{50, 0}));
        QVERIFY(last.provenance()->parent.id.starts_with("image_slicer."));
    }

    void absurdGridsAreRefused() {
        BlockRunner slicer("image_slicer@v1", "{'slice_width': 1, 'slice_height': 1}");
        VERIFY_CONTAINS(messageOf<StepError>([&] { slicer.run({{"image", blankImage({4000, 3000})}}); }),
                        "12000000 slices");
    }

    void allGeometryMovesToTheWholeImage() {
        const Image whole = blankImage({100, 100});
        Detection row = filledBox({30, 20, 20, 5}, 0.5);
        row.keypoints = {Keypoint{.position = {31, 22}}};
        row.attach("polygon", Polygon{{30, 20}});
        const Detections rows =
            stitch("{}", whole, {Detections{}, foundOn(whole.cropped({60, 70, 40, 30}, "slice"), {row})});
        QCOMPARE(rows.at(0).keypoints->at(0).position, (PointF{91, 92}));
        QCOMPARE(std::get<Polygon>(*rows.at(0).attachment("polygon")), (Polygon{{90, 90}}));
        QCOMPARE(rows.at(0).box, (Box{90, 90, 110, 95}));
        QCOMPARE(rows.at(0).mask->tightBounds(), (Rect{90, 90, 10, 5}));
        QCOMPARE(rows.at(0).provenance, whole.provenance());
    }

    void anOverlapOfExactlyTheThresholdIsSuppressed() {
        QCOMPARE(idsOf(stitch("{}", {{.box = {0, 0, 3, 1}, .confidence = 0.5},
                                     {.box = {0, 0, 10, 1}, .confidence = 0.9}})),
                 "row1 ");
    }

    void boxSuppressionAgreesWithComparingAllPairs() {
        Detections rows = crowd(1500, {900, 700});
        for (Detection& row : rows) row.mask.reset();
        const Detections expected = suppressPlainly(
            rows, [&](size_t a, size_t b) { return float(intersectionOverUnion(rows[a].box, rows[b].box)); });
        QCOMPARE_LT(expected.size(), 1300U);
        QCOMPARE(idsOf(stitch("{}", rows, {900, 700})), idsOf(expected));
    }

    void suppressionFarFromTheOriginIsAsNearIt() {
        Detections near = crowd(50'000, {2000, 2000}), far;
        for (size_t i = 0; i < near.size(); ++i) {
            near[i].mask.reset();
            near[i].classId = int64_t(i % 80);
            far.emplace_back(near[i]).translate({28'000, 28'000});
        }
        const Detections kept = stitch("{}", near, {2000, 2000});
        QVERIFY(kept.size() > 40'000 && kept.size() < near.size());
        QVERIFY(idsOf(stitch("{}", far, {30'000, 30'000})) == idsOf(kept));
    }

    void masksStayAsSmallAsTheirObjects() {
        const Size frame{3840, 2160};
        for (const char* settings : {"{}", "{'overlap_filtering_strategy': 'nmm'}"}) {
            const Detections rows = stitch(settings, crowd(500, frame), frame);
            QVERIFY(rows.size() > 400 && rows.size() < 500);
            for (const Detection& row : rows) QCOMPARE_LE(row.mask->bounds().size().area(), 200 * 200);
        }
    }

    void maskSuppressionAgreesWithFrameSizedMasks() {
        const Size image{1600, 100};
        const Detections rows = crowd(200, image);
        std::vector<cv::Mat> masks;
        for (const Detection& row : rows) masks.push_back(row.mask->toMatrix(Rect::covering(image)));
        const Detections expected = suppressPlainly(rows, [&](size_t a, size_t b) {
            return double(cv::countNonZero(masks[a] & masks[b])) /
                   std::max(1, cv::countNonZero(masks[a] | masks[b]));
        });
        QCOMPARE_LT(expected.size(), 170U);
        QCOMPARE(idsOf(stitch("{}", rows, image)), idsOf(expected));
    }

    void anyStitchingAgreesWithFrameSizedMasks() {
        size_t joined = 0;
        forEachSeed(150, [&](Dice& dice) {
            const Scatter scatter(dice);
            const double threshold = dice.between(0, 6) / 10.0;
            for (const bool merges : {false, true}) {
                const std::string settings = std::string("{'overlap_filtering_strategy': '") +
                                             (merges ? "nmm" : "nms") +
                                             "', 'iou_threshold': " + std::to_string(threshold) + "}";
                const Detections rows = stitch(settings, scatter.whole, scatter.children);
                const std::vector<DenseRow> expected = filterPlainly(scatter.dense, threshold, merges);
                QCOMPARE(rows.size(), expected.size());
                joined += scatter.dense.size() - rows.size();
                for (size_t i = 0; i < rows.size(); ++i) {
                    const auto& [row, pixels] = expected[i];
                    QCOMPARE(rows[i].id, row.id);
                    QCOMPARE(rows[i].box, row.box);
                    QCOMPARE(float(rows[i].confidence), float(row.confidence));
                    if (pixels.empty()) continue;
                    QCOMPARE(rows[i].mask->area(), cv::countNonZero(pixels));
                    QCOMPARE(cv::countNonZero(rows[i].mask->toMatrix(Rect::covering(scatter.whole.size())) !=
                                              pixels),
                             0);
                }
            }
        });
        QCOMPARE_GT(joined, 500U);
    }

    void mergedMasksGrowButMergedBoxesDoNot() {
        // The third overlaps the seed by 4/16, and the union of the first two by 7/16.
        Detections rows{filledBox({0, 0, 10, 10}, 0.9), filledBox({3, 0, 10, 10}, 0.6),
                        filledBox({6, 0, 10, 10}, 0.3)};
        const std::string merging = "{'overlap_filtering_strategy': 'nmm'}";
        const Detections one = stitch(merging, rows);
        QCOMPARE(idsOf(one), "row0 ");
        QCOMPARE(one[0].mask->area(), 160);
        QCOMPARE(one[0].confidence, double(0.6F));

        for (Detection& row : rows) row.mask.reset();
        const Detections two = stitch(merging, rows);
        QCOMPARE(idsOf(two), "row0 row2 ");
        QCOMPARE(two[0].box, (Box{0, 0, 13, 10}));
        QCOMPARE(stitch("{'overlap_filtering_strategy': 'nmm', 'iou_threshold': 0}",
                        {rows[0], {.box = {99, 99, 100, 100}}})
                     .size(),
                 1U);
    }
};

FRAMEMILL_TEST(SahiTest)
#include "sahi_test.moc"
