// The rules of inference 1.8.3 that no conformance case or recorded answer reaches.

#include <opencv2/imgproc.hpp>

#include "engine/vision/mask_outline.h"
#include "engine/workflow/result_reader.h"
#include "engine/workflow/snapshot.h"
#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;

namespace {

/// What a model gives for a crop of a picture of 80 x 60 in which it finds nothing.
Detections nothingFound() {
    Detections rows;
    rows.recordSearchOf(*blankImage({80, 60}).cropped({5, 5, 10, 10}, "crop").provenance());
    return rows;
}

std::string writtenWidth(const Value& rows, bool inRoot = true) {
    return show(*parseJson(toJson(rows, {.rootCoordinates = inRoot})).find("image")->find("width"));
}

Image noiseImage() {
    cv::Mat pixels(60, 80, CV_8UC3);
    cv::RNG(1).fill(pixels, cv::RNG::UNIFORM, 0, 256);
    return imageOf(pixels);
}

Value readGiven(const std::string& text, Kinds kinds = kind::boxes, int levels = 0) {
    return ResultReader("given", kinds, {80, 60}, {}).read(json(text), levels);
}

}  // namespace

class RecentRulesTest : public QObject {
    Q_OBJECT
private slots:
    void anEmptyResultKeepsItsSizeThroughSomeBlocks() {
        const Value none = nothingFound();
        QCOMPARE(writtenWidth(none), "80");
        QCOMPARE(writtenWidth(none, false), "null");
        QCOMPARE(writtenWidth(restoreSnapshot(takeSnapshot(none))), "80");
        const auto after = [&](const char* block, const char* settings) {
            return writtenWidth(BlockRunner(block, settings).run({{"predictions", none}}, "predictions"));
        };
        QCOMPARE(after("per_class_confidence_filter@v1", "{'class_thresholds': {}}"), "80");
        QCOMPARE(after("mask_area_measurement@v1", "{}"), "80");
        QCOMPARE(after("detections_transformation@v1",
                       "{'operations': [{'type': 'SortDetections', 'mode': 'size'}]}"),
                 "80");
        QCOMPARE(after("detections_transformation@v1",
                       "{'operations': [{'type': 'PickDetectionsByParentClass', 'parent_class': 'a'}]}"),
                 "null");
        const Value neighbours = BlockRunner("detections_nearest_neighbor@v1")
                                     .run({{"query_predictions", none}, {"target_predictions", none}});
        for (const auto& [name, rows] : neighbours.asObject()) QCOMPARE(writtenWidth(rows), "80");
        QCOMPARE(writtenWidth(BlockRunner("detections_combine@v1")
                                  .run({{"prediction_one", none}, {"prediction_two", none}}, "predictions")),
                 "null");
        for (const char* tracker : {"roboflow_core/byte_tracker@v3", "roboflow_core/trackers_sort@v1",
                                    "roboflow_core/trackers_bytetrack@v1", "roboflow_core/trackers_ocsort@v1",
                                    "roboflow_core/trackers_botsort@v1"})
            QCOMPARE(writtenWidth(BlockRunner(tracker).run(
                         {{"image", asFrame(blankImage({80, 60}), 1)}, {"detections", none}},
                         "tracked_detections")),
                     "null");
    }

    void aTemplateWithoutAMatchTellsTheSearchedSize() {
        const Image image = noiseImage();
        const Value rows = BlockRunner("template_matching@v1", "{'matching_threshold': 2}")
                               .run({{"image", image.cropped({0, 0, 30, 30}, "a")},
                                     {"template", image.cropped({40, 40, 9, 9}, "b")}},
                                    "predictions");
        QCOMPARE(writtenWidth(rows, false), "30");
        QCOMPARE(writtenWidth(rows), "80");
    }

    void aPaddedBlurFollowsTheMaskAsOpenCvDilatesIt() {
        const Image image = noiseImage();
        const Mask mask = fillPolygon({{2, 20}, {40, 25}, {20, 45}}, image.size());
        for (const int padding : {0, 1, 7, 70}) {
            cv::Mat covered, blurred, expected = image.read().clone();
            cv::dilate(mask.toMatrix({0, 0, 80, 60}), covered,
                       cv::getStructuringElement(cv::MORPH_ELLIPSE, {2 * padding + 1, 2 * padding + 1}));
            cv::blur(image.read(), blurred, {5, 5});
            blurred.copyTo(expected, covered);
            const Value drawn =
                BlockRunner("blur_visualization@v1", "{'kernel_size': 5, 'padding': " + show(padding) + "}")
                    .run({{"image", image},
                          {"predictions", Detections{{.box = {0, 0, 80, 60}, .mask = mask}}}},
                         "image");
            QCOMPARE(cv::norm(drawn.asImage().read(), expected, cv::NORM_INF), 0.0);
        }
    }

    void anOmittedKeypointShiftsNoEdge() {
        const Image image = blankImage({80, 60});
        const Detections rows{{.keypoints = {{{0, "a", 1, {10, 10}}, {2, "c", 1, {70, 10}}}}}};
        const auto inkOf = [&](const std::string& edges) {
            BlockRunner block("keypoint_visualization@v1", "{'edges': " + edges + "}");
            return cv::norm(block.run({{"image", image}, {"predictions", rows}}, "image").asImage().read());
        };
        QCOMPARE_GT(inkOf("[[1, 3]]"), 0.0);
        QCOMPARE(inkOf("[[1, 2]]"), 0.0);
        VERIFY_CONTAINS(messageOf<StepError>([&] { inkOf("[[0, 1]]"); }), "there is no point 0");
    }

    void aLineCountsNoUnconfirmedObjects() {
        BlockRunner counter("line_counter@v2", "{'line_segment': [[0, 30], [80, 30]]}");
        Value counted;
        for (const double y : {50.0, 10.0}) {
            const Box box{10, y, 15, y + 5};
            counted = counter.run(
                {{"image", asFrame(blankImage({80, 60}), 1)},
                 {"detections", Detections{{.box = box, .trackerId = -1}, {.box = box, .trackerId = 0}}}},
                "count_in");
        }
        QCOMPARE(counted.asInteger(), 1);
    }

    void nullIsTakenOnlyWhereRoboflowTakesIt() {
        const auto refusalOf = [](const char* block, const char* settings) {
            return messageOf<StepError>([&] { const BlockRunner runner(block, settings); });
        };
        QCOMPARE(refusalOf("stabilize_detections@v1", "{'smoothing_window_size': null}"), "");
        QCOMPARE(refusalOf("identify_changes@v1", "{'window_size': null}"), "");
        QCOMPARE(refusalOf("trackers_botsort@v1", "{'minimum_iou_threshold_second_assoc': null}"), "");
        VERIFY_CONTAINS(refusalOf("blur_visualization@v1", "{'kernel_size': null}"), "but got null");
    }

    void resultsAreReadAsTheyWereWritten() {
        const Image crop = blankImage({80, 60}).cropped({20, 10, 40, 30}, "crop");
        Detection row{{2, 3, 20, 25}, 0.5, 7, "seal"};
        row.mask = fillPolygon({{2, 3}, {19, 3}, {19, 24}, {2, 24}}, crop.size());
        row.keypoints = {{{1, "eye", 0.25, {4, 5}}}};
        row.trackerId = 9;
        row.attach("velocity", PointF{1, 2});
        for (const bool runLengths : {false, true}) {
            const JsonStyle style{.runLengthMasks = runLengths};
            const std::string written = toJson(foundOn(crop, {row}), style);
            const Value read = readGiven(written, kind::masks);
            QCOMPARE(toJson(read, style), written);
            QCOMPARE(read.asDetections().at(0).toInput().matrix, crop.toInput().matrix);
        }
        for (const bool multiLabel : {false, true}) {
            const std::string written = toJson(
                Classification{multiLabel, {{0, "a", 0.75}, {1, "b", 0.25}}, {"a"}, "id", crop.provenance()});
            QCOMPARE(toJson(readGiven("[" + written + ",null]", kind::classification, 1)),
                     "[" + written + ",null]");
        }
    }

    void aFaultyResultIsNamed() {
        const auto faultOf = [](const std::string& text) {
            return messageOf<StepError>([&] { readGiven(text); });
        };
        VERIFY_CONTAINS(faultOf("[]"), "expected an object with 'predictions'");
        VERIFY_CONTAINS(faultOf("{'predictions': [{'x': 1, 'y': 'top'}]}"),
                        "in prediction 1, in 'y', expected a number");
        VERIFY_CONTAINS(
            faultOf("{'image': {'width': 1000000, 'height': 1000000}, 'predictions': [{'x': 1, 'y': 1, "
                    "'width': 1,"
                    "'height': 1, 'confidence': 1, 'class_id': 0, 'class': 'a', 'points': [{'x': 0, 'y': 0},"
                    "{'x': 900000, 'y': 0}, {'x': 0, 'y': 900000}]}]}"),
            "more than 2^30 pixels");
    }
};

FRAMEMILL_TEST(RecentRulesTest)
#include "recent_rules_test.moc"
