// What recorded_test.cpp cannot show: limits, refusals, and the places where we depart from Roboflow.

#include <random>

#include <opencv2/core/mat.hpp>

#include "engine/blocks/video/matching.h"
#include "engine/blocks/video/tracking.h"
#include "engine/media/image_encoder.h"
#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::blocks;

namespace {

Value::Object frameWith(int number, Detections rows) {
    const Image frame = asFrame(blankImage({640, 480}), number, 10);
    return {{"image", frame}, {"detections", foundOn(frame, std::move(rows))}};
}

Detection trackedAt(double x, double y, int64_t id = 1) {
    return {.box = {x - 5, y - 5, x + 5, y + 5}, .confidence = 0.9, .trackerId = id};
}

/// By trying every choice for the rows from `row` on.
double greatestWorth(const std::vector<Pairing>& candidates, int row, unsigned takenColumns) {
    if (candidates.empty() || row > candidates.back().first) return 0;
    double best = greatestWorth(candidates, row + 1, takenColumns);
    for (const Pairing& pair : candidates)
        if (pair.first == row && (takenColumns >> pair.second & 1) == 0)
            best = std::max(
                best, pair.worth + greatestWorth(candidates, row + 1, takenColumns | 1U << pair.second));
    return best;
}

}  // namespace

class AnalyticsTest : public QObject {
    Q_OBJECT
private slots:
    void pairingIsAsGoodAsExhaustiveSearch() {
        std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must be repeatable
        for (int trial = 0; trial < 300; ++trial) {
            std::vector<Pairing> candidates;
            for (int cell = 0; cell < 30; ++cell)
                if (random() % 100 < 20U + trial % 70)
                    candidates.push_back({cell / 5, cell % 5, double(random() % 9)});
            double total = 0;
            unsigned columns = 0;
            for (const Pairing& pair : bestPairing(candidates)) {
                QCOMPARE(columns >> pair.second & 1, 0U);
                columns |= 1U << pair.second;
                total += pair.worth;
            }
            QCOMPARE(total, greatestWorth(candidates, 0, 0));
        }
    }

    void crowdsKeepTheirIds_data() {
        QTest::addColumn<QString>("tracker");
        for (const char* name : {"byte_tracker@v3", "trackers_sort@v1", "trackers_bytetrack@v1",
                                 "trackers_ocsort@v1", "trackers_botsort@v1"})
            QTest::newRow(name) << name;
    }

    void crowdsKeepTheirIds() {
        QFETCH(QString, tracker);
        BlockRunner block(tracker.toStdString());
        std::map<int64_t, int64_t> idsByObject;
        for (int frame = 1; frame <= 6; ++frame) {
            // Neighbours overlap, and one box has no area at all.
            Detections rows{{.box = {9, 9, 9, 9}, .confidence = 0.9, .classId = -1}};
            for (int i = 0; i < 400; ++i) {
                const int object = (i + 7 * frame) % 400, x = object % 20 * 30 + frame, y = object / 20 * 30;
                rows.push_back({Box(x, y, x + 40, y + 40), 0.9, object});
            }
            const Value tracked = block.run(frameWith(frame, rows), "tracked_detections");
            if (frame >= 3) QCOMPARE(tracked.asDetections().size(), 400U);
            for (const Detection& row : tracked.asDetections())
                QCOMPARE(idsByObject.try_emplace(row.classId, *row.trackerId).first->second, *row.trackerId);
        }
    }

    void aParkedCarTakesNoMoreMemoryWithTime_data() { crowdsKeepTheirIds_data(); }

    void aParkedCarTakesNoMoreMemoryWithTime() {
        QFETCH(QString, tracker);
        BlockRunner block(tracker.toStdString());
        size_t early = 0;
        for (int frame = 1; frame <= 600; ++frame) {
            block.run(frameWith(frame, {{Box(10, 10, 50, 50), 0.9, 0}}));
            if (frame == 100) early = block.bytesOfState();
        }
        // Its numbers get more digits.
        QCOMPARE_LT(block.bytesOfState(), 2 * early);
    }

    void memoryOfTracksIsBounded() {
        constexpr auto capacity = int64_t(TrackMemory<int>::capacity);
        TrackMemory<int> memory;
        memory[0] = 7;
        for (int64_t id = 1; id <= 3 * capacity; ++id) {
            memory[id] = 1;
            if (id % (capacity - 1) == 0) QCOMPARE(memory[0], 7);
        }
        QCOMPARE(memory[2 * capacity + 10], 1);
        QCOMPARE(memory[1], 0);
    }

    void damagedStateIsAnError() {
        const Value saved = json("[1000000000000, 1]");
        std::vector<double> numbers;
        VERIFY_CONTAINS(messageOf<StepError>([&] { StateArchive{saved}(numbers); }), "cut off");
    }

    void lineCountsUpwardAsInAndIncludesItsEnds() {
        BlockRunner counter("line_counter@v2",
                            "{'line_segment': [[100, 50], [200, 50]], 'triggering_anchor': 'CENTER'}");
        counter.run(frameWith(1, {trackedAt(100, 50, 1), trackedAt(200, 49, 2), trackedAt(201, 60, 3)}));
        const Value counts =
            counter.run(frameWith(2, {trackedAt(100, 49, 1), trackedAt(200, 50, 2), trackedAt(201, 40, 3)}));
        QCOMPARE(counts.find("count_in")->asInteger(), 1);
        QCOMPARE(counts.find("count_out")->asInteger(), 1);
        QCOMPARE(counts.find("detections_in")->asDetections().at(0).trackerId, 1);
    }

    void onlyTheLatestZoneVersionFollowsAMovingZone() {
        for (const auto& [version, insiders] : {std::pair("2", 1U), std::pair("3", 0U)}) {
            BlockRunner timer(std::string("time_in_zone@v") + version);
            Value::Object data = frameWith(1, {trackedAt(10, 10)});
            data.emplace_back("zone", json("[[0, 0], [50, 0], [0, 50]]"));
            timer.run(data);
            data.back().second = json("[[90, 0], [50, 0], [90, 50]]");
            QCOMPARE(timer.run(data, "timed_detections").asDetections().size(), insiders);
        }
    }

    void untrackedRowsAreAnErrorButNoRowsAreNot() {
        BlockRunner velocity("velocity@v1");
        QVERIFY(velocity.run(frameWith(1, {}), "velocity_detections").asDetections().empty());
        VERIFY_CONTAINS(messageOf<StepError>([&] { velocity.run(frameWith(2, {Detection()})); }),
                        "through a tracker");
    }

    void aChangedReferencePathIsAnError() {
        BlockRunner deviation("path_deviation_analytics@v2");
        Value::Object data = frameWith(1, {trackedAt(3, 4)});
        data.emplace_back("reference_path", json("[[0, 0]]"));
        VERIFY_CONTAINS(show(deviation.run(data)), "'path_deviation':5.0");
        data.back().second = json("[[0, 0], [9, 9]]");
        VERIFY_CONTAINS(messageOf<StepError>([&] { deviation.run(data); }), "changed during the video");
    }

    void imageStackKeepsShrunkFramesNewestFirst() {
        // Roboflow shrinks 333 x 207 to 112 x 70 under these limits.
        BlockRunner stack("image_stack@v1",
                          "{'stack_size': 2, 'resolution_width': 300, 'resolution_height': 70}");
        const auto grey = [](int width, int height, int level) {
            return imageOf(cv::Mat(height, width, CV_8UC3, cv::Scalar::all(level)));
        };
        Value frames;
        for (const int level : {10, 100, 200})
            frames = stack.run({{"image", grey(333, 207, level)}}, "frames");
        QCOMPARE(frames.asList().size(), 2U);
        QVERIFY(frames.asList()[0].asBytes().data ==
                media::encodeImage(grey(112, 70, 200), media::ImageFormat::Jpeg, 75));
        QVERIFY(frames.asList()[1].asBytes().data ==
                media::encodeImage(grey(112, 70, 100), media::ImageFormat::Jpeg, 75));
        QCOMPARE(stack.run({{"image", grey(9, 9, 0)}, {"clear", true}}, "frames_count").asInteger(), 1);
    }

    void badSettingsAreRefused_data() {
        QTest::addColumn<QString>("block");
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* block, const char* settings, const char* message) {
            QTest::newRow(message) << block << settings << message;
        };
        row("line_counter@v2", "{'line_segment': [[1, 1], [1, 1]]}", "two different points");
        row("time_in_zone@v3", "{'zone': [[1, 1], [5, 5]]}", "at least three points");
        row("time_in_zone@v3", "{'zone': [[1, 1], [5, 5], [1e9, 1e9]]}", "within 32768 pixels");
        row("trackers_botsort@v1", "{'enable_cmc': true}", "camera motion compensation");
        row("track_class_lock@v1", "{'state_ttl': 5}", "must not exceed state_ttl");
        row("detections_consensus@v1", "{'required_objects': {'car': 0}}", "at least 1");
        row("detections_nearest_neighbor@v1", "{'query_point': 'KEYPOINT'}", "name of a keypoint");
    }

    void badSettingsAreRefused() {
        QFETCH(QString, block);
        QFETCH(QString, settings);
        QFETCH(QString, message);
        BlockRunner runner(block.toStdString(), settings.toStdString());
        VERIFY_CONTAINS(messageOf<StepError>([&] { runner.run({}); }), message.toStdString());
    }
};

FRAMEMILL_TEST(AnalyticsTest)
#include "analytics_test.moc"
