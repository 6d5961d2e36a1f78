#include "engine/plan/found_objects.h"

#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::plan;

namespace {

Box squareAt(double x) {
    return {x, 0, x + 10, 10};
}

FoundObject stillAt(double x, size_t input = 0, const char* className = "car") {
    return {input, className, {{0, squareAt(x)}}};
}

/// It moves ten times its size in a second.
FoundObject trackAt(const std::vector<double>& times) {
    FoundObject track;
    for (const double seconds : times) track.sightings.push_back({seconds, squareAt(100 * seconds)});
    return track;
}

}  // namespace

class FoundObjectsTest : public QObject {
    Q_OBJECT
private slots:
    void anEqualCountMayStillLoseObjects() {
        const std::vector before{stillAt(0), stillAt(50), stillAt(100, 1)};
        const std::vector after{stillAt(1, 0, "truck"), stillAt(100), stillAt(200)};
        QCOMPARE(missedObjects(before, after), (std::vector<size_t>{1, 2}));
    }

    void oneBoxStandsForOneNeighbourOnly() {
        const std::vector before{stillAt(0), stillAt(4)}, after{stillAt(1)};
        QCOMPARE(missedObjects(before, after), std::vector<size_t>{1});
    }

    void aTrackIsFoundBetweenItsOwnFrames() {
        const std::vector before{trackAt({0.2, 0.4, 0.6, 0.8}), trackAt({1.2, 1.4})};
        const std::vector after{trackAt({0.5, 1.0, 1.5})};
        QCOMPARE(missedObjects(before, after), std::vector<size_t>{1});
    }
};
FRAMEMILL_TEST(FoundObjectsTest)
#include "found_objects_test.moc"
