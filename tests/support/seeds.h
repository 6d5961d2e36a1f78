#pragma once

#include <QScopeGuard>
#include <QTest>
#include <algorithm>
#include <exception>
#include <random>

namespace framemill {

/// The random choices of one trial of a property.
class Dice {
public:
    explicit Dice(unsigned seed) : m_engine(seed) {}

    /// Both ends included. Not a standard distribution, whose values differ from library to library.
    int between(int least, int most) { return least + int(m_engine() % (unsigned(most - least) + 1)); }
    bool toss() { return between(0, 1) == 1; }

private:
    std::mt19937 m_engine;
};

/// Tries `property(Dice&)` with `count` seeds from $FRAMEMILL_SEED on, or $FRAMEMILL_SOAK times as many. It
/// ends at the first failure, and names that seed.
void forEachSeed(int count, const auto& property) {
    const int first = qEnvironmentVariableIntValue("FRAMEMILL_SEED");
    const int end = first + count * std::max(qEnvironmentVariableIntValue("FRAMEMILL_SOAK"), 1);
    for (int seed = first; seed < end && !QTest::currentTestFailed(); ++seed) {
        const auto report = qScopeGuard([seed] {
            if (QTest::currentTestFailed() || std::uncaught_exceptions() > 0)
                qWarning("To repeat this failure, set FRAMEMILL_SEED=%d", seed);
        });
        Dice dice(seed);
        property(dice);
    }
}

}  // namespace framemill
