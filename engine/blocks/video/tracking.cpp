#include "engine/blocks/video/tracking.h"

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/translation.h"
#include "engine/workflow/drawn_shape.h"

namespace framemill::blocks {

void FrameField::declareImage(Fields& f) {
    f("image", image, {.help = FM_TR("block", "The video frame that the detections were found on.")});
}

void FrameField::declareMetadata(Fields& f) {
    f("metadata", metadata,
      {.help = FM_TR("block", "The Workflow's video metadata input."), .required = true});
}

void FrameField::declareByVersion(Fields& f) {
    f.version() == 1 ? declareMetadata(f) : declareImage(f);
}

double FrameField::seconds() const {
    const VideoMetadata& frame = video();
    return frame.fromVideoFile && frame.fps > 0 ? double(frame.frameNumber) / frame.fps
                                                : double(frame.timestamp) / 1e6;
}

int64_t FrameField::atVideoRate(int frames) const {
    return truncateToInt(video().fps / 30 * frames);
}

void requireTrackerIds(const Detections& rows) {
    if (!std::ranges::all_of(rows, [](const Detection& row) { return row.trackerId.has_value(); }))
        throw StepError("the detections have no tracker ids. Pass them through a tracker block first.");
}

std::optional<std::string> whyOutOfSight(const char* what, const std::vector<PointF>& points,
                                         const Detections& rows) {
    const Provenance* picture = rows.empty() ? nullptr : rows.front().provenance.get();
    // Rows that were moved out of their picture may lie anywhere.
    if (!picture || rows.front().ownToInput || picture->imageSize.area() <= 0) return std::nullopt;
    if (!missesPicture(points, picture->imageSize)) return std::nullopt;
    return fmt::format(
        "the {} lies wholly outside the picture of {} x {} pixels, so nothing is counted. Give it points "
        "within that size.",
        what, picture->imageSize.width, picture->imageSize.height);
}

bool SeenIds::add(int64_t id, int capacity) {
    if (!m_ids.insert(id).second) return false;
    m_order.push_back(id);
    while (std::ssize(m_order) > std::max(capacity, 1)) {
        m_ids.erase(m_order.front());
        m_order.pop_front();
    }
    return true;
}

void SeenIds::members(StateArchive& archive) {
    archive(m_order);
    if (m_ids.empty()) m_ids.insert(m_order.begin(), m_order.end());
}

void TrackerOutput::declareTracked(Fields& f) {
    f("tracked_detections", tracked,
      {.help = FM_TR("block", "The objects that are being followed, each with its tracker id.")});
}

void TrackerOutput::fields(Fields& f) {
    declareTracked(f);
    f("new_instances", firstSeen, {.help = FM_TR("block", "Those that appear for the first time.")});
    f("already_seen_instances", seenBefore, {.help = FM_TR("block", "Those that have appeared before.")});
}

void TrackerOutput::splitByNovelty(SeenIds& seen, int capacity) {
    seenBefore.reserve(tracked.size());
    for (const Detection& row : tracked)
        (seen.add(*row.trackerId, capacity) ? firstSeen : seenBefore).push_back(row);
}

void declareIdCapacity(Fields& f, int& capacity) {
    f("instances_cache_size", capacity,
      {.help = FM_TR("block", "How many objects to remember when telling new ones from those seen before."),
       .supply = Supply::Literal});
}

}  // namespace framemill::blocks
