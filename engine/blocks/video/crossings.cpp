#include "engine/blocks/video/crossings.h"

#include <algorithm>
#include <cmath>

namespace framemill::blocks {
namespace {

/// In sizes of the object: a box's centre jitters by less.
constexpr double clearDistance = 0.3;
/// Longer than trackers keep an id for an object that they do not see.
constexpr double secondsToRemember = 60;
/// The seconds between the frame's edge and the nearest sighting that are bridged at any frame rate.
constexpr double leastUnseenAtEdge = 0.5;

/// A way that was not seen is only believed for a few sizes of the object.
bool isNear(const DirectedLine& line, const Box& box) {
    return std::abs(line.distanceTo(box.center())) <= 4 * sizeOf(box);
}

bool isInFrame(PointF point, Size frame) {
    return point.x >= 0 && point.y >= 0 && point.x <= frame.width && point.y <= frame.height;
}

}  // namespace

double DirectedLine::distanceTo(PointF point) const {
    const double x = end.x - start.x, y = end.y - start.y;
    return (y * (point.x - start.x) - x * (point.y - start.y)) / std::hypot(x, y);
}

bool DirectedLine::isPassedBy(PointF from, PointF to) const {
    const DirectedLine step{from, to};
    return step.distanceTo(start) * step.distanceTo(end) <= 0;
}

void CrossingDetector::Path::begin(const DirectedLine& line, PointF start) {
    position = start;
    isInside = line.distanceTo(start) > 0;
    isClear = std::abs(line.distanceTo(start)) >= clearDistance * sizeOf(row.box);
}

void CrossingDetector::Path::moveTo(const DirectedLine& line, PointF next, Crossings& crossings) {
    const double distance = line.distanceTo(next);
    const bool endsInside = distance > 0, endsClear = std::abs(distance) >= clearDistance * sizeOf(row.box);
    if (endsInside != (line.distanceTo(position) > 0)) hasPassed = line.isPassedBy(position, next);
    position = next;
    if (endsInside == isInside) {
        isClear |= endsClear;
    } else if (isClear || endsClear) {
        if (hasPassed) (endsInside ? crossings.inward : crossings.outward).push_back(row);
        isInside = endsInside;
        isClear = endsClear;
    }
}

/// Whether it turned up where a lost object should have been, and so has not come in from the edge.
bool CrossingDetector::continuesAnother(const Path& path) const {
    return std::ranges::any_of(m_paths, [&](const auto& entry) {
        const Path& lost = entry.second;
        if (lost.lastSeen >= path.firstSeen || lost.lastSeen < path.earliestEntry) return false;
        const Box expected = lost.motion.after(path.firstSeen - lost.lastSeen).box();
        return lost.sightings > 1 && intersectionOverUnion(expected, path.firstBox) > 0.2;
    });
}

void CrossingDetector::follow(Path& path, const Detection& row, const DirectedLine& line, double seconds,
                              Size frame, Crossings& crossings) const {
    path.motion = path.motion.after(seconds - path.lastSeen);
    path.motion.observe(row.box, frame);
    path.row = row;
    path.lastSeen = seconds;
    if (++path.sightings == 2) {
        const PointF origin = path.motion.after(path.earliestEntry - seconds).box().center();
        const bool crossed = (line.distanceTo(origin) > 0) != path.isInside;
        if (crossed && isNear(line, path.firstBox) && !isInFrame(origin, frame) && !continuesAnother(path)) {
            path.begin(line, origin);
            path.moveTo(line, path.firstBox.center(), crossings);
        }
    }
    // Having been taken across the line on its way out, it must not come back over it.
    if (path.hasLeft && (line.distanceTo(row.box.center()) > 0) != path.isInside) return;
    path.hasLeft = false;
    path.moveTo(line, row.box.center(), crossings);
}

CrossingDetector::Crossings CrossingDetector::update(const DirectedLine& line, const Detections& rows,
                                                     double seconds, Size frame) {
    if (!m_firstFrame) m_firstFrame = m_lastFrame = seconds;
    // A detector may miss an object in the two frames that are nearest to the edge.
    const double unseenAtEdge = std::max(leastUnseenAtEdge, 3 * (seconds - m_lastFrame));
    Crossings crossings;
    for (const Detection& row : rows) {
        const auto [entry, isNew] = m_paths.try_emplace(*row.trackerId);
        if (!isNew) {
            follow(entry->second, row, line, seconds, frame, crossings);
            continue;
        }
        entry->second = {.row = row,
                         .motion = Motion(row.box, frame),
                         .firstSeen = seconds,
                         .lastSeen = seconds,
                         .earliestEntry = std::max(*m_firstFrame, seconds - unseenAtEdge),
                         .firstBox = row.box};
        entry->second.begin(line, row.box.center());
    }
    for (auto& [id, path] : m_paths) {
        const double unseen = seconds - path.lastSeen;
        if (unseen <= 0 || unseen > unseenAtEdge || path.hasLeft || path.sightings < 2) continue;
        if (!isNear(line, path.row.box)) continue;
        if (const PointF expected = path.motion.after(unseen).box().center(); !isInFrame(expected, frame)) {
            path.hasLeft = true;
            path.moveTo(line, expected, crossings);
        }
    }
    std::erase_if(m_paths,
                  [&](const auto& entry) { return seconds - entry.second.lastSeen > secondsToRemember; });
    m_lastFrame = seconds;
    return crossings;
}

}  // namespace framemill::blocks
