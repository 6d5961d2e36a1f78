#include <cmath>

#include <fmt/format.h>

#include "engine/blocks/video/crossings.h"
#include "engine/blocks/video/follower.h"
#include "tests/blocks/traffic.h"
#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::blocks;

namespace {

/// Our tracker and counter, on a line across a 640 x 480 video at 30 frames a second.
class Roadside {
public:
    explicit Roadside(int lineRow, int frameStep)
        : counter("framemill/crossing_counter@v1",
                  fmt::format("{{'line_segment': [[0, {0}], [500, {0}]]}}", lineRow)),
          m_frameStep(frameStep) {}

    /// Gives the tracked rows.
    Detections see(const Detections& rows) {
        const Image frame = asFrame(blankImage({640, 480}), std::exchange(m_number, m_number + m_frameStep));
        const Value tracked =
            tracker.run({{"image", frame}, {"detections", foundOn(frame, rows)}}, "tracked_detections");
        const Value output = counter.run({{"image", frame}, {"detections", tracked}});
        counts = fmt::format("{} in, {} out", output.find("count_in")->asInteger(),
                             output.find("count_out")->asInteger());
        for (const Detection& row : output.find("detections_out")->asDetections())
            classesOut += row.className + ";";
        return tracked.asDetections();
    }

    /// One car, whose centre is at each of these rows in turn; at NaN it is not found.
    void watch(const std::vector<double>& rows, double column = 200) {
        for (const double row : rows) see(std::isnan(row) ? Detections() : Detections{carAt(column, row)});
    }

    static Detection carAt(double x, double y) { return {{x - 20, y - 20, x + 20, y + 20}, 0.8, 2, "car"}; }

    BlockRunner tracker{"framemill/tracker@v1"};
    BlockRunner counter;
    std::string counts;
    std::string classesOut;

private:
    int m_frameStep;
    int m_number = 1;
};

}  // namespace

class CountingTest : public QObject {
    Q_OBJECT
private slots:
    void aShapeOutsideThePictureIsNeverASilentZero() {
        const Image frame = asFrame(blankImage({640, 360}), 1);
        const Value::Object data{{"image", frame},
                                 {"detections", foundOn(frame, {{.box = {5, 5, 40, 40}, .trackerId = 1}})}};
        const std::string line = "{'line_segment': [[0, 540], [640, 540]]}";
        QVERIFY_THROWS_EXCEPTION(StepError, BlockRunner("framemill/crossing_counter@v1", line).run(data));
        BlockRunner counter("line_counter@v2", line);
        BlockRunner timer("time_in_zone@v2", "{'zone': [[700, 0], [900, 0], [900, 90]]}");
        for (BlockRunner* roboflows : {&counter, &timer}) {
            roboflows->run(data);
            VERIFY_CONTAINS(roboflows->notes().at(0), "wholly outside the picture of 640 x 360");
        }
    }

    void drawnTrafficIsCountedWithinTwoPercentAtFiveFramesASecond() {
        const unsigned firstSeed = 100 + qEnvironmentVariableIntValue("FRAMEMILL_SEED");
        int truth = 0, errors = 0;
        for (unsigned seed = firstSeed; seed < firstSeed + 24; ++seed) {
            const Traffic traffic(seed, 110);
            const DirectedLine line{{0, traffic.lineRow}, {Traffic::frame.width, traffic.lineRow}};
            Follower follower;
            CrossingDetector detector;
            Traffic::Frame shown;
            int64_t inward = 0, outward = 0;
            for (size_t number = seed % 6; number < traffic.frames.size(); number += 6) {
                shown = traffic.frames[number];
                const double seconds = double(number) / Traffic::framesPerSecond;
                follower.update(shown.found, seconds, Traffic::frame, 2);
                const auto crossings = detector.update(line, shown.found, seconds, Traffic::frame);
                inward += std::ssize(crossings.inward);
                outward += std::ssize(crossings.outward);
            }
            truth += shown.inward + shown.outward;
            errors += int(std::abs(inward - shown.inward) + std::abs(outward - shown.outward));
        }
        QCOMPARE_GT(truth, 1500);
        QCOMPARE_LE(errors, truth / 50);
    }

    void followsACarWhoseBoxesNeverOverlap() {
        Roadside road(240, 6);
        for (const double row : {60, 130, 200, 270, 340})
            QCOMPARE(road.see({Roadside::carAt(200, row)})[0].trackerId, 1);
        QCOMPARE(road.counts, "0 in, 1 out");
    }

    void countsACarThatIsHiddenAsItCrosses() {
        Roadside road(240, 6);
        road.watch({400, 360, 320, 280, NAN, NAN, NAN, 120});
        QCOMPARE(road.counts, "1 in, 0 out");
    }

    void jitterOnTheLineCountsOnce() {
        Roadside road(240, 3);
        road.watch({190, 210, 225, 235, 241, 238, 242, 237, 243, 239, 241, 250, 265, 285});
        QCOMPARE(road.counts, "0 in, 1 out");
    }

    void aCarThatIsParkedOnTheLineDoesNotCount() {
        Roadside road(240, 3);
        road.watch({241, 238, 242, 237, 243, 239});
        QCOMPARE(road.counts, "0 in, 0 out");
    }

    void aCarThatTurnsBackCountsBothWays() {
        Roadside road(240, 6);
        road.watch({200, 225, 245, 260, 266, 262, 250, 232, 210});
        QCOMPARE(road.counts, "1 in, 1 out");
    }

    void aCarThatPassesBeyondTheLinesEndDoesNotCount() {
        Roadside road(240, 6);
        road.watch({130, 200, 270, 340}, 560);
        QCOMPARE(road.counts, "0 in, 0 out");
    }

    void countsBetweenTheLastSightingAndTheEdge() {
        Roadside road(440, 6);
        road.watch({170, 250, 330, 410, NAN, NAN});
        QCOMPARE(road.counts, "0 in, 1 out");
        QCOMPARE(road.classesOut, "car;");
    }

    void countsBetweenTheEdgeAndTheFirstSighting() {
        Roadside late(440, 6), fromTheStart(440, 6);
        late.watch({NAN, NAN, 410, 330, 250});
        QCOMPARE(late.counts, "1 in, 0 out");
        fromTheStart.watch({410, 330, 250});
        QCOMPARE(fromTheStart.counts, "0 in, 0 out");
    }

    void aCarThatVanishesShortOfAFarLineDoesNotCount() {
        Roadside road(300, 6);
        road.watch({160, 190, 220, 250, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN});
        QCOMPARE(road.counts, "0 in, 0 out");
    }

    void oneWrongNameDoesNotChangeATracksClass() {
        Roadside road(240, 6);
        road.watch({100, 140, 180, 220});
        Detection misnamed = Roadside::carAt(200, 260);
        misnamed.classId = 6;
        misnamed.className = "train";
        QCOMPARE(road.see({misnamed})[0].classId, 2);
        QCOMPARE(road.classesOut, "car;");
    }

    void saysWhichRateWouldDoOnlyWhenObjectsAreLost() {
        for (const int step : {30, 6}) {
            Roadside road(240, step);
            for (int number = 0; number < 1200; number += step) {
                // One car every four seconds, at 300 pixels a second.
                const double row = number % 120 * 10 + 25;
                road.watch({row < 460 ? row : NAN});
            }
            QCOMPARE(road.tracker.notes().size(), step == 30 ? 1 : 0);
            for (const std::string& note : road.tracker.notes())
                VERIFY_CONTAINS(note, "Take 5 frames a second or more");
        }
    }
};

FRAMEMILL_TEST(CountingTest)
#include "counting_test.moc"
