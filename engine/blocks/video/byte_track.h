#pragma once

#include <optional>
#include <vector>

#include "engine/blocks/video/axis_filter.h"

namespace framemill::blocks {

/// ByteTrack (Zhang et al., 2022) with the rules of supervision 0.30, which Roboflow's Byte Tracker runs.
class ByteTrack {
public:
    struct Settings {
        /// Rows from this confidence on are matched first; those 0.1 higher may start a track.
        double activationThreshold = 0.25;
        /// The highest 1 - IoU * confidence at which a confident row continues a track.
        double matchingThreshold = 0.8;
        int64_t maxLostFrames = 30;
        int64_t framesToConfirm = 1;
    };

    explicit ByteTrack(const Settings& settings) : m_settings(settings) {}
    ByteTrack() = default;

    /// Takes the next frame's rows. Gives those that belong to a track, in order, with ids from 1.
    Detections update(Detections rows);

    void members(StateArchive& archive);

private:
    struct Track {
        AxisFilter x, y, aspect, height;
        std::optional<int64_t> id;
        int64_t firstFrame = 0;
        int64_t lastMatchedFrame = 0;
        int64_t streak = 1;
        bool isConfirmed = false;
        bool isLost = false;
        /// Lost for too long: it has one more frame in which to come back.
        bool isExpired = false;

        static Track startingAt(const Box& box, int64_t frame);
        Box box() const;
        void predict();
        void correct(const Box& box);
        void members(StateArchive& archive);
    };
    using Tracks = std::vector<Track*>;
    using Rows = std::vector<const Detection*>;
    enum class Cost { Overlap, OverlapAndConfidence };

    void associate(Tracks& tracks, Rows& rows, Cost cost, double maxCost);
    void follow(Track& track, const Box& box);
    void confirmIfDue(Track& track);
    void regroup(const Rows& unmatched);
    void dropDuplicates();
    Detections identified(Detections rows) const;

    Settings m_settings;
    std::vector<Track> m_active;
    std::vector<Track> m_lost;
    int64_t m_frame = 0;
    int64_t m_lastId = 0;
};

}  // namespace framemill::blocks
