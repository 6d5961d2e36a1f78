#pragma once

#include <cstdint>
#include <map>
#include <stop_token>
#include <string>
#include <utility>

#include "engine/results/result_row.h"

namespace framemill::results {

class ResultSet;

/// Our tracker writes the class that leads so far, and a track has the one that leads in the end. This knows
/// the tracks for which the two differ.
class FinalClasses {
public:
    /// Reads the rows only if the job's Workflow is known and has that tracker, and a long job's only once.
    /// Throws StorageError and Stopped.
    FinalClasses(const ResultSet& results, const std::stop_token& stop);

    bool isEmpty() const { return m_renamed.empty(); }
    /// Gives each sighting of a track the track's class.
    void apply(ResultRow& row) const;

private:
    /// The tracker's step, and the id that it gave.
    using TrackId = std::pair<std::string, int64_t>;

    struct Class {
        std::string name;
        int64_t id = 0;

        void members(auto& format) { format.transfer(name, id); }
    };

    struct Track {
        Class latest;
        bool wasRenamed = false;
    };

    const std::string* trackerOf(const ResultOutput& output) const;
    void follow(const ResultRow& row, std::map<TrackId, Track>& tracks) const;
    void settle(const std::string& video, const std::map<TrackId, Track>& tracks);

    /// By output, the step that gave its objects their ids and classes.
    std::map<std::string, std::string> m_trackers;
    /// By video.
    std::map<std::string, std::map<TrackId, Class>> m_renamed;
};

}  // namespace framemill::results
