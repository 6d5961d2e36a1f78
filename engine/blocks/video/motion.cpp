#include "engine/blocks/video/motion.h"

#include <algorithm>
#include <cmath>

namespace framemill::blocks {
namespace {

// Standard deviations. Lengths are in sizes of the object, and times in seconds.

constexpr double centerDeviation = 0.05;
constexpr double sizeDeviation = 0.07;
constexpr double aspectDeviation = 0.12;
/// A car on a motorway covers about ten sizes a second.
constexpr double unknownSpeed = 7;
constexpr double unknownGrowth = 0.9;
/// What a speed may change by in a second: this much, and a share of itself.
constexpr double speedChange = 0.8;
constexpr double relativeSpeedChange = 0.2;
constexpr double growthChange = 0.25;
constexpr double aspectChange = 0.4;
/// How much less exact a box is where the frame's edge cuts it.
constexpr double cutNoiseFactor = 5;

/// The logarithm of the chance that a new object appears at a given spot with a given size, negated.
constexpr double surpriseOfANewObject = 4;

double square(double value) {
    return value * value;
}

void advance(AxisFilter& axis, double seconds, double change) {
    const double noise = square(change) * std::abs(seconds);
    axis.value += axis.velocity * seconds;
    axis.valueVariance += (2 * axis.covariance + (axis.velocityVariance + noise / 3) * seconds) * seconds;
    axis.covariance += (axis.velocityVariance + noise / 2) * seconds;
    axis.velocityVariance += noise;
}

void scaleVelocity(AxisFilter& axis, double factor) {
    axis.velocity *= factor;
    axis.covariance *= factor;
    axis.velocityVariance *= square(factor);
}

/// The logarithm of a density with long tails, since detectors do slip.
double logLikelihood(double error, double variance) {
    return -0.5 * std::log(variance) - 4.5 * std::log1p(square(error) / variance / 8);
}

/// Detectors end a box a little short of the edge that cuts it.
double edgeMargin(double frameLength) {
    return std::max(2.0, 0.015 * frameLength);
}

/// Gives a stretch that the frame's edge cuts at least its expected length. False if the edge does not cut
/// it.
bool completeAtEdge(double& from, double& to, double frameLength, double expectedLength) {
    const double margin = edgeMargin(frameLength);
    const bool isCutAtStart = from <= margin, isCutAtEnd = to >= frameLength - margin;
    if (isCutAtStart && !isCutAtEnd) from = std::min(from, to - expectedLength);
    if (isCutAtEnd && !isCutAtStart) to = std::max(to, from + expectedLength);
    return isCutAtStart || isCutAtEnd;
}

double logAspectOf(const Box& box) {
    return std::log(std::max(box.width(), 1.0) / std::max(box.height(), 1.0));
}

}  // namespace

double Pace::speed() const {
    return std::hypot(across.x, across.y);
}

double sizeOf(const Box& box) {
    return std::sqrt(std::max(box.width(), 1.0) * std::max(box.height(), 1.0));
}

bool touchesEdge(const Box& box, Size frame) {
    const double across = edgeMargin(frame.width), down = edgeMargin(frame.height);
    return box.shareWithin({across, down, frame.width - across, frame.height - down}) < 1;
}

/// A box as the filters take it, with variances.
struct Motion::Sighting {
    PointF center;
    double logSize;
    double logAspect;
    PointF centerNoise;
    double sizeNoise;
    double aspectNoise;
};

Motion::Sighting Motion::sightingOf(const Box& seen, Size frame) const {
    const Box expected = box();
    Box whole = seen;
    const double acrossFactor =
        completeAtEdge(whole.x1, whole.x2, frame.width, expected.width()) ? cutNoiseFactor : 1;
    const double downFactor =
        completeAtEdge(whole.y1, whole.y2, frame.height, expected.height()) ? cutNoiseFactor : 1;
    const double factor = std::max(acrossFactor, downFactor), pixels = 1 + centerDeviation * sizeOf(whole);
    return {.center = whole.center(),
            .logSize = std::log(sizeOf(whole)),
            .logAspect = logAspectOf(whole),
            .centerNoise = {square(pixels * acrossFactor), square(pixels * downFactor)},
            .sizeNoise = square(sizeDeviation * factor),
            .aspectNoise = square(aspectDeviation * factor)};
}

Motion::Motion(const Box& box, Size frame) : m_logSize{std::log(sizeOf(box))}, m_logAspect{logAspectOf(box)} {
    const Sighting first = sightingOf(box, frame);
    const double speedVariance = square(unknownSpeed * size());
    m_x = {first.center.x, first.centerNoise.x, speedVariance};
    m_y = {first.center.y, first.centerNoise.y, speedVariance};
    m_logSize = {first.logSize, first.sizeNoise, square(unknownGrowth)};
    m_logAspect = {first.logAspect, first.aspectNoise};
}

Motion Motion::assuming(const Pace& pace) const {
    Motion motion = *this;
    for (auto [axis, along] : {std::pair{&motion.m_x, pace.across.x}, {&motion.m_y, pace.across.y}}) {
        axis->velocity = along * size();
        axis->velocityVariance = square((0.3 + 0.1 * pace.speed() + 0.25 * std::abs(along)) * size());
    }
    motion.m_logSize.velocity = pace.growth;
    motion.m_logSize.velocityVariance = square(0.1 + 0.3 * std::abs(pace.growth));
    return motion;
}

Motion Motion::after(double seconds) const {
    // Bounded, since an object that is about to pass the camera would grow without end.
    const double growth = 1 / (1 - std::clamp(m_logSize.velocity * seconds, -1.0, 0.6));
    const double growthDoubt = std::sqrt(m_logSize.velocityVariance);
    Motion next = *this;
    for (AxisFilter* axis : {&next.m_x, &next.m_y}) {
        scaleVelocity(*axis, growth);
        const double relativeChange = relativeSpeedChange + growthDoubt * std::sqrt(std::abs(seconds));
        advance(*axis, seconds, speedChange * size() + relativeChange * std::abs(axis->velocity));
        scaleVelocity(*axis, growth);
    }
    advance(next.m_logSize, seconds, growthChange + relativeSpeedChange * std::abs(m_logSize.velocity));
    next.m_logSize.value = m_logSize.value + std::log(growth);
    scaleVelocity(next.m_logSize, growth);
    next.m_logAspect.valueVariance += square(aspectChange) * std::abs(seconds);
    return next;
}

void Motion::observe(const Box& box, Size frame) {
    const Sighting seen = sightingOf(box, frame);
    m_x.correct(seen.center.x, seen.centerNoise.x);
    m_y.correct(seen.center.y, seen.centerNoise.y);
    m_logSize.correct(seen.logSize, seen.sizeNoise);
    m_logAspect.correct(seen.logAspect, seen.aspectNoise);
}

double Motion::evidenceFor(const Box& box, Size frame) const {
    const Sighting seen = sightingOf(box, frame);
    const auto alongAxis = [&](const AxisFilter& axis, double position, double noise) {
        return logLikelihood((position - axis.value) / size(), (axis.valueVariance + noise) / square(size()));
    };
    return surpriseOfANewObject + alongAxis(m_x, seen.center.x, seen.centerNoise.x) +
           alongAxis(m_y, seen.center.y, seen.centerNoise.y) +
           logLikelihood(seen.logSize - m_logSize.value, m_logSize.valueVariance + seen.sizeNoise) +
           logLikelihood(seen.logAspect - m_logAspect.value, m_logAspect.valueVariance + seen.aspectNoise) +
           2 * std::log(0.3);
}

Box Motion::searchArea() const {
    return box().grown(4 * std::sqrt(std::max(m_x.valueVariance, m_y.valueVariance)));
}

Box Motion::box() const {
    const double stretch = std::exp(m_logAspect.value / 2);
    const double halfWidth = size() * stretch / 2, halfHeight = size() / stretch / 2;
    return {m_x.value - halfWidth, m_y.value - halfHeight, m_x.value + halfWidth, m_y.value + halfHeight};
}

Pace Motion::pace() const {
    return {{m_x.velocity / size(), m_y.velocity / size()}, m_logSize.velocity};
}

double Motion::size() const {
    return std::exp(m_logSize.value);
}

}  // namespace framemill::blocks
