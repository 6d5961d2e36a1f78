#pragma once

// What the trackers, and the blocks that follow tracked objects, have in common.

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <unordered_set>

#include "engine/blocks/video/saved_state.h"
#include "engine/workflow/fields.h"

namespace framemill::blocks {

/// The field that tells a block which frame it is looking at. Older block versions take metadata.
struct FrameField {
    Image image;
    std::optional<VideoMetadata> metadata;

    void declareImage(Fields& f);
    void declareMetadata(Fields& f);
    /// Metadata in version 1, the image afterwards.
    void declareByVersion(Fields& f);

    const VideoMetadata& video() const { return metadata ? *metadata : image.video(); }
    /// Media time. Only differences mean something.
    double seconds() const;
    /// A number of frames that was given for 30 frames a second, at this video's rate.
    int64_t atVideoRate(int frames) const;
};

/// Seconds since the first frame that it was shown, by the frames' own times.
class MediaClock {
public:
    double secondsAt(const VideoMetadata& frame) {
        if (!m_start) m_start = frame.timestamp;
        return double(frame.timestamp - *m_start) / 1e6;
    }
    void members(StateArchive& archive) { archive(m_start); }

private:
    std::optional<int64_t> m_start;
};

/// Throws StepError unless every row has a tracker id.
void requireTrackerIds(const Detections& rows);

/// What to tell the user if a line or a zone (`what`) lies wholly outside the picture that the rows are in.
std::optional<std::string> whyOutOfSight(const char* what, const std::vector<PointF>& points,
                                         const Detections& rows);

/// The latest tracker ids that a tracker has given out.
class SeenIds {
public:
    /// Whether `id` is new. Beyond `capacity` ids, the oldest is forgotten.
    bool add(int64_t id, int capacity);
    void members(StateArchive& archive);

private:
    std::deque<int64_t> m_order;
    std::unordered_set<int64_t> m_ids;
};

/// The outputs of every tracker.
struct TrackerOutput {
    Detections tracked;
    Detections firstSeen;
    Detections seenBefore;

    void declareTracked(Fields& f);
    void fields(Fields& f);
    void splitByNovelty(SeenIds& seen, int capacity);
};

/// Declares the size of a tracker's SeenIds.
void declareIdCapacity(Fields& f, int& capacity);

/// Something remembered about each tracked object. Roboflow never forgets one, and so grows without limit.
/// This forgets an object once `capacity` others have been seen since, when no tracker still holds its id.
template <class T>
class TrackMemory {
public:
    static constexpr size_t capacity = 16384;

    /// Counts as a sighting. The reference lasts until the next call.
    T& operator[](int64_t trackerId) {
        if (m_entries.size() >= 2 * capacity) forgetOlderHalf();
        Entry& entry = m_entries[trackerId];
        entry.lastSighting = ++m_sightings;
        return entry.value;
    }

    void members(StateArchive& archive) { archive(m_entries, m_sightings); }

private:
    struct Entry {
        T value{};
        int64_t lastSighting = 0;

        void members(StateArchive& archive) { archive(value, lastSighting); }
    };

    void forgetOlderHalf() {
        std::vector<int64_t> sightings;
        sightings.reserve(m_entries.size());
        for (const auto& entry : m_entries) sightings.push_back(entry.second.lastSighting);
        const auto oldestKept = sightings.end() - capacity;
        std::nth_element(sightings.begin(), oldestKept, sightings.end());
        std::erase_if(m_entries, [&](const auto& entry) { return entry.second.lastSighting < *oldestKept; });
    }

    std::map<int64_t, Entry> m_entries;
    int64_t m_sightings = 0;
};

}  // namespace framemill::blocks
