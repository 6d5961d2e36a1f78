#include "engine/blocks/video/follower.h"

#include <algorithm>
#include <cmath>

#include "engine/blocks/video/matching.h"

namespace framemill::blocks {
namespace {

constexpr int flowCellsAcross = 24;
/// After so many sightings a track is more than chance, and its pace is known.
constexpr int64_t sightingsToTrust = 3;

// What these take from the evidence that a detection is a track's.
constexpr double costOfAnotherClass = 1;
constexpr double costOfGoingAgainstTheFlow = 2;
constexpr double costOfBeingMissed = 1;

Point flowCellOf(const Box& box, Size frame) {
    const auto cell = [](double position, int length) {
        return std::clamp(truncateToInt(position * flowCellsAcross / length), 0, flowCellsAcross - 1);
    };
    return {cell(box.center().x, frame.width), cell(box.center().y, frame.height)};
}

}  // namespace

void TrafficFlow::remember(const Box& box, const Pace& pace, Size frame) {
    const Point cell = flowCellOf(box, frame);
    m_cells[cell.y * flowCellsAcross + cell.x] = {box, pace};
}

std::optional<Pace> TrafficFlow::paceAt(const Box& box, Size frame) const {
    std::optional<Pace> nearest;
    double least = 1;
    const Point cell = flowCellOf(box, frame);
    constexpr int cellsAround = 3;
    for (auto entry = m_cells.lower_bound((cell.y - cellsAround) * flowCellsAcross);
         entry != m_cells.end() && entry->first < (cell.y + cellsAround + 1) * flowCellsAcross; ++entry) {
        const auto& [earlier, pace] = entry->second;
        const double x = (box.center().x - earlier.center().x) / sizeOf(box);
        const double y = (box.center().y - earlier.center().y) / sizeOf(box);
        // A lane is long and narrow.
        const double direction = std::atan2(pace.across.y, pace.across.x);
        const double along = x * std::cos(direction) + y * std::sin(direction);
        const double aside = y * std::cos(direction) - x * std::sin(direction);
        const double ratio = sizeOf(earlier) / sizeOf(box);
        if (const double distance = std::hypot(along / 4, aside, std::log(ratio) / 2); distance < least) {
            least = distance;
            nearest = Pace{{pace.across.x * ratio, pace.across.y * ratio}, pace.growth};
        }
    }
    return nearest;
}

/// Where a track should be in this frame.
class Follower::Forecast {
public:
    Forecast(const Track& track, const TrafficFlow& flow, double seconds, Size frame)
        : m_track(track), m_frame(frame), m_own(track.motion.after(seconds - track.lastSeen)) {
        if (track.sightings >= sightingsToTrust) return;
        if (const std::optional<Pace> pace = flow.paceAt(track.motion.box(), frame))
            m_withFlow = track.motion.assuming(*pace).after(seconds - track.lastSeen);
    }

    Box searchArea() const {
        return m_own.searchArea().united(m_withFlow.value_or(m_own).searchArea()).united(m_track.box);
    }

    double evidenceFor(const Detection& row) const {
        const double evidence = bestFor(row.box).first -
                                (m_track.votes.contains(row.classId) ? 0 : costOfAnotherClass) -
                                (m_track.missed > 0 ? costOfBeingMissed : 0);
        // What the frame's edge leaves of a departing object changes shape in jumps.
        const bool isItsRemnant = m_track.sightings >= sightingsToTrust && touchesEdge(row.box, m_frame) &&
                                  intersectionOverUnion(row.box, m_track.box) > 0.3;
        return isItsRemnant ? std::max(evidence, 0.1) : evidence;
    }

    Motion observing(const Box& box) const {
        Motion motion = *bestFor(box).second;
        motion.observe(box, m_frame);
        return motion;
    }

private:
    std::pair<double, const Motion*> bestFor(const Box& box) const {
        const double own = m_own.evidenceFor(box, m_frame);
        if (!m_withFlow) return {own, &m_own};
        const double withFlow = m_withFlow->evidenceFor(box, m_frame);
        const double against = own - (m_track.sightings == 1 ? costOfGoingAgainstTheFlow : 0);
        return withFlow >= against ? std::pair(withFlow, &*m_withFlow) : std::pair(against, &m_own);
    }

    const Track& m_track;
    Size m_frame;
    Motion m_own;
    std::optional<Motion> m_withFlow;
};

void Follower::Track::take(Detection& row, double seconds) {
    box = row.box;
    if (sightings++ == 0) firstSeen = seconds;
    lastSeen = seconds;
    missed = 0;
    Vote& vote = votes.try_emplace(row.classId, Vote{row.className}).first->second;
    vote.confidence += row.confidence;
    const auto& [classId, winner] =
        *std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second.confidence; });
    row.classId = classId;
    row.className = winner.className;
    row.trackerId = id;
}

void Follower::update(Detections& rows, double seconds, Size frame, double patience) {
    forgetGone(seconds, frame, patience);
    std::vector<Forecast> forecasts;
    forecasts.reserve(m_tracks.size());
    for (const Track& track : m_tracks) forecasts.emplace_back(track, m_flow, seconds, frame);
    std::vector<Pairing> pairs =
        overlappingPairs(boxesOf(forecasts, &Forecast::searchArea), boxesOf(rows, &Detection::box));
    for (Pairing& pair : pairs) pair.worth = forecasts[pair.first].evidenceFor(rows[pair.second]);
    std::erase_if(pairs, [](const Pairing& pair) { return !(pair.worth > 0); });

    for (Track& track : m_tracks) ++track.missed;
    for (Detection& row : rows) row.trackerId.reset();
    for (const Pairing& pair : bestPairing(pairs)) {
        Track& track = m_tracks[pair.first];
        track.motion = forecasts[pair.first].observing(rows[pair.second].box);
        track.take(rows[pair.second], seconds);
        if (track.sightings >= sightingsToTrust) learnFrom(track, frame);
    }
    for (Detection& row : rows)
        if (!row.trackerId) m_tracks.emplace_back(++m_lastId, Motion(row.box, frame)).take(row, seconds);
}

void Follower::learnFrom(Track& track, Size frame) {
    track.greatestSpeed = std::max(track.greatestSpeed, track.motion.pace().speed());
    m_flow.remember(track.motion.box(), track.motion.pace(), frame);
    if (track.sightings > sightingsToTrust + 2) return;
    // Where objects first appear, their pace is only known in hindsight.
    for (const double share : {0.33, 0.67, 1.0}) {
        const Motion earlier = track.motion.after(share * (track.firstSeen - track.lastSeen));
        m_flow.remember(earlier.box(), earlier.pace(), frame);
    }
}

void Follower::forgetGone(double seconds, Size frame, double patience) {
    const Box visible = Box::around(Rect::covering(frame));
    std::erase_if(m_tracks, [&](const Track& track) {
        const double hidden = seconds - track.lastSeen;
        const bool isTrusted = track.sightings >= sightingsToTrust;
        const bool isOverdue = track.missed > 1 && hidden > (isTrusted ? patience : patience / 4);
        const bool hasLeft = track.missed > 0 && track.motion.after(hidden).box().shareWithin(visible) == 0;
        if (!isOverdue && !hasLeft) return false;
        const auto isConfident = [&](const auto& entry) {
            return entry.second.confidence >= 0.6 * double(track.sightings);
        };
        if (std::ranges::any_of(track.votes, isConfident)) {
            ++m_experience.objects;
            m_experience.glimpsed += isTrusted ? 0 : 1;
            m_experience.speeds += track.greatestSpeed;
        }
        return true;
    });
}

}  // namespace framemill::blocks
