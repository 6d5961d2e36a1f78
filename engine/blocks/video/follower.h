#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/blocks/video/motion.h"

namespace framemill::blocks {

/// How objects have lately moved in each part of the frame. It tells where one that was seen only once is
/// likely to go, which is what a low frame rate leaves most in doubt.
class TrafficFlow {
public:
    void remember(const Box& box, const Pace& pace, Size frame);
    /// The pace of the nearest earlier object of about this size, if one passed close by.
    std::optional<Pace> paceAt(const Box& box, Size frame) const;

    void members(StateArchive& archive) { archive(m_cells); }

private:
    struct Passage {
        Box box;
        Pace pace;

        void members(StateArchive& archive) { archive(box, pace); }
    };

    /// The latest in each cell of a grid over the frame.
    std::map<int64_t, Passage> m_cells;
};

/// Follows objects by where they should be after the media time that has passed. It needs no overlap from one
/// frame to the next, and so holds at a few frames a second.
class Follower {
public:
    /// What it has measured since the video began.
    struct Experience {
        /// Confident objects that have gone, and those of them that were seen too seldom to know their way.
        int64_t objects = 0;
        int64_t glimpsed = 0;
        /// The sum of the others' greatest speeds, in sizes a second.
        double speeds = 0;

        void members(StateArchive& archive) { archive(objects, glimpsed, speeds); }
    };

    /// Gives every row an id, from 1, and the class that its object has most confidently had so far. An
    /// object keeps its id while it is hidden for up to `patience` seconds.
    void update(Detections& rows, double seconds, Size frame, double patience);

    int64_t lastId() const { return m_lastId; }
    const Experience& experience() const { return m_experience; }
    void members(StateArchive& archive) { archive(m_tracks, m_flow, m_experience, m_lastId); }

private:
    struct Vote {
        std::string className;
        double confidence = 0;

        void members(StateArchive& archive) { archive(className, confidence); }
    };

    struct Track {
        int64_t id = 0;
        /// At its last sighting.
        Motion motion;
        Box box;
        double firstSeen = 0;
        double lastSeen = 0;
        int64_t sightings = 0;
        /// Frames since then.
        int64_t missed = 0;
        double greatestSpeed = 0;
        std::map<int64_t, Vote> votes;

        void take(Detection& row, double seconds);
        void members(StateArchive& archive) {
            archive(id, motion, box, firstSeen, lastSeen, sightings, missed, greatestSpeed, votes);
        }
    };

    class Forecast;

    void learnFrom(Track& track, Size frame);
    void forgetGone(double seconds, Size frame, double patience);

    std::vector<Track> m_tracks;
    TrafficFlow m_flow;
    Experience m_experience;
    int64_t m_lastId = 0;
};

}  // namespace framemill::blocks
