#include "engine/blocks/video/byte_track.h"

#include <algorithm>
#include <cmath>

#include "engine/blocks/video/matching.h"

namespace framemill::blocks {
namespace {

constexpr double lowestConfidence = 0.1;
constexpr double startingMargin = 0.1;
constexpr double duplicateOverlap = 0.95;

double squared(double value) {
    return value * value;
}

// The filter's noise grows with the box's height, except for the aspect ratio's.
double positionNoise(double height) {
    return squared(height / 20);
}

double velocityNoise(double height) {
    return squared(height / 160);
}

bool isTrackable(const Detection& row) {
    return row.box.width() > 0 && row.box.height() > 0 && std::isfinite(row.box.area() + row.confidence);
}

/// The cheapest assignment, where `pairs` are worth 1 - cost and none may cost more than `maxCost`.
std::vector<Pairing> assign(std::vector<Pairing> pairs, double maxCost) {
    std::erase_if(pairs, [&](const Pairing& pair) { return 1 - pair.worth > maxCost; });
    // To supervision, staying single costs a little more than the limit.
    for (Pairing& pair : pairs) pair.worth = maxCost + 1e-4 - (1 - pair.worth);
    return bestPairing(pairs);
}

}  // namespace

ByteTrack::Track ByteTrack::Track::startingAt(const Box& box, int64_t frame) {
    const double position = 4 * positionNoise(box.height()), velocity = 100 * velocityNoise(box.height());
    return {.x = {box.center().x, position, velocity},
            .y = {box.center().y, position, velocity},
            .aspect = {box.width() / box.height(), 1e-4, 1e-10},
            .height = {box.height(), position, velocity},
            .firstFrame = frame,
            .lastMatchedFrame = frame};
}

Box ByteTrack::Track::box() const {
    const double halfWidth = aspect.value * height.value / 2, halfHeight = height.value / 2;
    return {x.value - halfWidth, y.value - halfHeight, x.value + halfWidth, y.value + halfHeight};
}

void ByteTrack::Track::predict() {
    if (isLost) height.velocity = 0;
    const double position = positionNoise(height.value), velocity = velocityNoise(height.value);
    for (AxisFilter* axis : {&x, &y, &height}) axis->predict(position, velocity);
    aspect.predict(1e-4, 1e-10);
}

void ByteTrack::Track::correct(const Box& box) {
    const double noise = positionNoise(height.value);
    x.correct(box.center().x, noise);
    y.correct(box.center().y, noise);
    aspect.correct(box.width() / box.height(), 1e-2);
    height.correct(box.height(), noise);
}

void ByteTrack::Track::members(StateArchive& archive) {
    archive(x, y, aspect, height, id, firstFrame, lastMatchedFrame, streak, isConfirmed, isLost, isExpired);
}

void ByteTrack::members(StateArchive& archive) {
    archive(m_settings.activationThreshold, m_settings.matchingThreshold, m_settings.maxLostFrames,
            m_settings.framesToConfirm, m_active, m_lost, m_frame, m_lastId);
}

Detections ByteTrack::update(Detections rows) {
    ++m_frame;
    Rows confident, doubtful;
    for (const Detection& row : rows) {
        if (!isTrackable(row)) continue;
        if (row.confidence >= m_settings.activationThreshold)
            confident.push_back(&row);
        else if (row.confidence > lowestConfidence)
            doubtful.push_back(&row);
    }
    Tracks pool, unconfirmed;
    for (Track& track : m_active) (track.isConfirmed ? pool : unconfirmed).push_back(&track);
    for (Track& track : m_lost) pool.push_back(&track);
    for (Track* track : pool) track->predict();

    associate(pool, confident, Cost::OverlapAndConfidence, m_settings.matchingThreshold);
    std::erase_if(pool, [](const Track* track) { return track->isLost; });
    associate(pool, doubtful, Cost::Overlap, 0.5);
    associate(unconfirmed, confident, Cost::OverlapAndConfidence, 0.7);
    regroup(confident);
    dropDuplicates();
    return identified(std::move(rows));
}

/// Leaves the tracks and rows that found no partner.
void ByteTrack::associate(Tracks& tracks, Rows& rows, Cost cost, double maxCost) {
    if (tracks.empty() || rows.empty()) return;
    std::vector<Pairing> pairs =
        overlappingPairs(boxesOf(tracks, &Track::box), boxesOf(rows, &Detection::box), maxCost >= 1);
    if (cost == Cost::OverlapAndConfidence)
        for (Pairing& pair : pairs) pair.worth *= rows[pair.second]->confidence;
    for (const Pairing& pair : assign(std::move(pairs), maxCost)) {
        follow(*tracks[pair.first], rows[pair.second]->box);
        tracks[pair.first] = nullptr;
        rows[pair.second] = nullptr;
    }
    std::erase(tracks, nullptr);
    std::erase(rows, nullptr);
}

void ByteTrack::follow(Track& track, const Box& box) {
    track.correct(box);
    track.lastMatchedFrame = m_frame;
    if (track.isLost) {
        track.isLost = track.isExpired = false;
        track.streak = 0;
    } else {
        ++track.streak;
        confirmIfDue(track);
    }
}

void ByteTrack::confirmIfDue(Track& track) {
    if (track.streak < m_settings.framesToConfirm) return;
    track.isConfirmed = true;
    if (!track.id) track.id = ++m_lastId;
}

/// Starts tracks for `unmatched`, and sorts all into active and lost. Their order decides who gets which id.
void ByteTrack::regroup(const Rows& unmatched) {
    std::vector<Track> newlyLost;
    for (const Track& track : m_active)
        if (track.lastMatchedFrame < m_frame && track.isConfirmed)
            newlyLost.emplace_back(track).isLost = true;
    std::erase_if(m_active, [&](const Track& track) { return track.lastMatchedFrame < m_frame; });

    const double raised = m_settings.activationThreshold + startingMargin;
    const double leastToStart = raised > 1 ? m_settings.activationThreshold : raised;
    for (const Detection* row : unmatched) {
        if (row->confidence < leastToStart) continue;
        Track& track = m_active.emplace_back(Track::startingAt(row->box, m_frame));
        if (m_frame == 1) confirmIfDue(track);
    }
    for (const Track& track : m_lost)
        if (!track.isLost) m_active.push_back(track);

    std::erase_if(m_lost, [](const Track& track) { return !track.isLost || track.isExpired; });
    for (Track& track : m_lost) track.isExpired = m_frame - track.lastMatchedFrame > m_settings.maxLostFrames;
    m_lost.insert(m_lost.end(), newlyLost.begin(), newlyLost.end());
}

/// Where an active and a lost track lie on each other, the one with the longer life stays.
void ByteTrack::dropDuplicates() {
    if (m_lost.empty()) return;
    const auto life = [](const Track& track) { return track.lastMatchedFrame - track.firstFrame; };
    std::vector<const Track*> dropped;
    for (const Pairing& pair :
         overlappingPairs(boxesOf(m_active, &Track::box), boxesOf(m_lost, &Track::box))) {
        const Track &active = m_active[pair.first], &lost = m_lost[pair.second];
        if (pair.worth > duplicateOverlap) dropped.push_back(life(active) > life(lost) ? &lost : &active);
    }
    const auto isDropped = [&](const Track& track) { return std::ranges::count(dropped, &track) > 0; };
    std::erase_if(m_active, isDropped);
    std::erase_if(m_lost, isDropped);
}

/// Roboflow matches the rows to the tracks once more, so a row may get an id that another row earned.
Detections ByteTrack::identified(Detections rows) const {
    std::vector<const Track*> confirmed;
    for (const Track& track : m_active)
        if (track.isConfirmed) confirmed.push_back(&track);
    Detections tracked;
    tracked.reserve(confirmed.size());
    for (const Pairing& pair :
         assign(overlappingPairs(boxesOf(rows, &Detection::box), boxesOf(confirmed, &Track::box)), 0.5))
        if (const std::optional<int64_t> id = confirmed[pair.second]->id)
            tracked.emplace_back(std::move(rows[pair.first])).trackerId = id;
    return tracked;
}

}  // namespace framemill::blocks
