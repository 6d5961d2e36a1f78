#pragma once

#include "engine/blocks/video/axis_filter.h"

namespace framemill::blocks {

/// How fast a box moves, in its own sizes a second, and grows, in shares of its size a second.
struct Pace {
    PointF across;
    double growth = 0;

    double speed() const;
    void members(StateArchive& archive) { archive(across, growth); }
};

/// The side of a square with the box's area: the unit in which distances and speeds are judged.
double sizeOf(const Box& box);

/// Whether the object may go on outside the frame.
bool touchesEdge(const Box& box, Size frame);

/// Where an object is heading, in media time. Something that moves steadily towards the camera grows, and
/// speeds up in the picture by the square of that, so the growth bends the prediction.
class Motion {
public:
    Motion() = default;
    /// From one sighting: it may be going anywhere.
    Motion(const Box& box, Size frame);

    /// The same, if it goes about as earlier objects did here.
    Motion assuming(const Pace& pace) const;
    /// Negative seconds look back.
    Motion after(double seconds) const;
    void observe(const Box& box, Size frame);

    /// The logarithm of how much likelier `box` is this object than a new one.
    double evidenceFor(const Box& box, Size frame) const;
    /// Any box with evidence for it touches this one.
    Box searchArea() const;

    /// It may reach beyond the frame.
    Box box() const;
    Pace pace() const;

    void members(StateArchive& archive) { archive(m_x, m_y, m_logSize, m_logAspect); }

private:
    struct Sighting;

    double size() const;
    Sighting sightingOf(const Box& box, Size frame) const;

    AxisFilter m_x;
    AxisFilter m_y;
    AxisFilter m_logSize;
    AxisFilter m_logAspect;
};

}  // namespace framemill::blocks
