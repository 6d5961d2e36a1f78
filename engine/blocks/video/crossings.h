#pragma once

#include <map>
#include <optional>

#include "engine/blocks/video/motion.h"

namespace framemill::blocks {

/// For a line from left to right, upwards is in.
struct DirectedLine {
    PointF start;
    PointF end;

    /// In pixels; positive on the inner side.
    double distanceTo(PointF point) const;
    /// Whether a step that changes sides passes between the two ends.
    bool isPassedBy(PointF from, PointF to) const;
};

/// Finds where the centres of tracked objects cross a line: between two sightings, however far apart, and
/// between the frame's edge and the first or last sighting. A box that jitters on the line crosses once.
class CrossingDetector {
public:
    struct Crossings {
        Detections inward;
        Detections outward;
    };

    /// For every frame, also one without rows. The rows need tracker ids. An object that has left the frame
    /// is given as it was last seen.
    Crossings update(const DirectedLine& line, const Detections& rows, double seconds, Size frame);

    void members(StateArchive& archive) { archive(m_paths, m_firstFrame, m_lastFrame); }

private:
    struct Path {
        Detection row;
        Motion motion;
        double firstSeen = 0;
        double lastSeen = 0;
        int64_t sightings = 1;
        /// It cannot have come into the frame before this.
        double earliestEntry = 0;
        Box firstBox;
        PointF position;
        /// The side that it counts as being on.
        bool isInside = false;
        /// It has been well clear of the line on that side, so that touching the other is no jitter.
        bool isClear = false;
        /// Its latest change of sides was between the line's ends.
        bool hasPassed = false;
        bool hasLeft = false;

        void begin(const DirectedLine& line, PointF start);
        void moveTo(const DirectedLine& line, PointF next, Crossings& crossings);
        void members(StateArchive& archive) {
            archive(row, motion, firstSeen, lastSeen, sightings, earliestEntry, firstBox, position, isInside,
                    isClear, hasPassed, hasLeft);
        }
    };

    void follow(Path& path, const Detection& row, const DirectedLine& line, double seconds, Size frame,
                Crossings& crossings) const;
    bool continuesAnother(const Path& path) const;

    std::map<int64_t, Path> m_paths;
    std::optional<double> m_firstFrame;
    double m_lastFrame = 0;
};

}  // namespace framemill::blocks
