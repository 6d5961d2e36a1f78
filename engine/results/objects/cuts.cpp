// The boxes on both sides of a cut.

#include <algorithm>
#include <array>
#include <ranges>
#include <set>
#include <unordered_map>

#include "engine/blocks/video/follower.h"
#include "engine/results/objects/recordings.h"

namespace framemill::results::objects {
namespace {

using Followed = Cuts::Followed;

/// A box, in seconds from the start of the file after the cut.
struct Glimpse {
    double seconds = 0;
    Box box;
};
using Way = std::vector<Glimpse>;

bool isFollowed(const Sighting& sighting, int output) {
    return sighting.output == output && sighting.track >= 0 && sighting.box().area() > 0;
}

/// The ways of a video's own tracks between two of its times. `shift` is added to those.
std::vector<Way> waysBetween(const Input& video, int output, double from, double until, double shift) {
    const auto secondsOf = [&](const Sighting& sighting) { return video.pictures[sighting.picture].seconds; };
    std::map<int32_t, Way> byTrack;
    for (auto next = std::ranges::lower_bound(video.sightings, from, {}, secondsOf);
         next != video.sightings.end() && secondsOf(*next) <= until; ++next)
        if (isFollowed(*next, output))
            byTrack[next->track].push_back({secondsOf(*next) + shift, next->box()});
    const auto ways = byTrack | std::views::values;
    return {ways.begin(), ways.end()};
}

/// Nothing before its first box and after its last.
std::optional<Box> boxOnWay(const Way& way, double seconds) {
    constexpr double instant = 1e-3;
    const auto next = std::ranges::lower_bound(way, seconds - instant, {}, &Glimpse::seconds);
    if (next == way.end()) return std::nullopt;
    if (next->seconds <= seconds + instant) return next->box;
    if (next == way.begin()) return std::nullopt;
    const auto& [time, box] = next[-1];
    const double share = (seconds - time) / (next->seconds - time);
    return Box{std::lerp(box.x1, next->box.x1, share), std::lerp(box.y1, next->box.y1, share),
               std::lerp(box.x2, next->box.x2, share), std::lerp(box.y2, next->box.y2, share)};
}

/// A shorter overlap cannot be told from none.
constexpr double leastOverlap = 0.4;

/// Those that are somewhere else a moment earlier or later, and so tell the time.
Way movingGlimpsesOf(const std::vector<Way>& ways) {
    Way moving;
    for (const Way& way : ways)
        std::ranges::copy_if(way, std::back_inserter(moving), [&](const Glimpse& glimpse) {
            return std::ranges::any_of(std::array{-leastOverlap, leastOverlap}, [&](double step) {
                const std::optional<Box> other = boxOnWay(way, glimpse.seconds + step);
                return other && intersectionOverUnion(*other, glimpse.box) < 0.5;
            });
        });
    return moving;
}

/// How well one file's boxes are met in another's.
struct Agreement {
    double sum = 0;
    int boxes = 0;

    /// Of the glimpses that fall into the other file's time, once they are shifted.
    void add(const Way& glimpses, double shift, const std::vector<Way>& others, double from, double until) {
        for (const auto& [seconds, box] : glimpses) {
            if (seconds + shift < from || seconds + shift > until) continue;
            double best = 0;
            for (const Way& way : others)
                best = std::max(best,
                                intersectionOverUnion(boxOnWay(way, seconds + shift).value_or(Box()), box));
            sum += best;
            ++boxes;
        }
    }
};

/// The overlap near the claimed one at which both files show the same moving boxes.
std::optional<double> overlapSeen(const Segment& before, const Segment& after, double claimed, int output) {
    constexpr double step = 1.0 / 30, leastAgreement = 0.7;
    const double length = before.length(), most = claimed + 1, margin = most + 2 * leastOverlap;
    const double lastRow = before.found->pictures.back().seconds - length;
    const std::vector<Way> ending = waysBetween(*before.found, output, length - margin, length, -length),
                           beginning = waysBetween(*after.found, output, 0, margin, 0);
    const Way lastMoves = movingGlimpsesOf(ending), firstMoves = movingGlimpsesOf(beginning);
    std::optional<double> best;
    double bestAgreement = leastAgreement;
    for (auto steps = int(std::max(leastOverlap, claimed - 1) / step); steps * step <= most; ++steps) {
        Agreement agreement;
        agreement.add(lastMoves, steps * step, beginning, 0, margin);
        agreement.add(firstMoves, -steps * step, ending, -margin, lastRow);
        if (agreement.boxes < 3 || agreement.sum <= bestAgreement * agreement.boxes) continue;
        bestAgreement = agreement.sum / agreement.boxes;
        best = steps * step;
    }
    return best;
}

struct NearbyPicture {
    int32_t filesBack = 0;
    int32_t picture = 0;
    /// From the start of the file after the cut.
    double seconds = 0;
};

/// In order of time, around the start of the last file. On each side there are enough for a tracker to learn
/// how the traffic moves, and to find again what was hidden.
std::vector<NearbyPicture> picturesAround(std::span<const Segment> segments, double patience) {
    constexpr size_t leastPictures = 50;
    std::vector<NearbyPicture> before, after;
    const auto add = [&](std::vector<NearbyPicture>& side, int32_t filesBack, int32_t picture) {
        const Segment& segment = segments[segments.size() - 1 - filesBack];
        if (side.size() >= leastPictures &&
            std::abs(side.back().seconds - side.front().seconds) > patience + 0.5)
            return false;
        side.push_back({filesBack, picture,
                        segment.offset - segments.back().offset + segment.found->pictures[picture].seconds});
        return true;
    };
    bool needsMore = true;
    for (int32_t filesBack = 1; needsMore && filesBack < std::ssize(segments); ++filesBack) {
        const Segment& segment = segments[segments.size() - 1 - filesBack];
        for (auto picture = int32_t(segment.found->pictures.size());
             needsMore && picture > segment.firstPicture;)
            needsMore = add(before, filesBack, --picture);
    }
    const Segment& last = segments.back();
    for (int32_t picture = last.firstPicture; picture < std::ssize(last.found->pictures); ++picture)
        if (!add(after, 0, picture)) break;
    after.insert(after.begin(), before.rbegin(), before.rend());
    return after;
}

/// The job's tracker began the file knowing nothing, and at a few frames a second it then mixes objects up.
/// So the stretch is tracked again, as if there were no cut.
std::vector<Followed> follow(std::span<const Segment> segments, std::span<const NearbyPicture> pictures,
                             int output, double patience) {
    std::vector<Followed> followed;
    std::set<std::pair<int32_t, int32_t>> ownTracks;
    blocks::Follower follower;
    Detections rows;
    for (const auto& [filesBack, picture, seconds] : pictures) {
        const Input& video = *segments[segments.size() - 1 - filesBack].found;
        rows.clear();
        for (const Sighting& sighting :
             std::ranges::equal_range(video.sightings, picture, {}, &Sighting::picture)) {
            if (!isFollowed(sighting, output)) continue;
            Detection& row = rows.emplace_back(Detection{.box = sighting.box()});
            row.confidence = sighting.confidence;
            row.classId = sighting.foundClass;
            followed.push_back({filesBack, int32_t(&sighting - video.sightings.data())});
            ownTracks.emplace(filesBack, sighting.track);
        }
        follower.update(rows, seconds, video.size(), patience);
        for (size_t at = followed.size() - rows.size(); const Detection& row : rows)
            followed[at++].object = int32_t(*row.trackerId);
    }
    // Rows that have each object once, as it crosses a line, hold no ways to follow.
    return ownTracks.size() < followed.size() ? followed : std::vector<Followed>();
}

/// Where an object should be at a time beyond its way's last box. The way may run backwards in time.
Box forecastOf(const Way& way, double seconds, Size frame) {
    blocks::Motion motion(way.front().box, frame);
    for (size_t at = 1; at < way.size(); ++at) {
        motion = motion.after(std::abs(way[at].seconds - way[at - 1].seconds));
        motion.observe(way[at].box, frame);
    }
    return motion.after(std::abs(seconds - way.back().seconds)).box();
}

/// In its last second, in sizes of the object.
PointF lastMoveOf(const Way& way) {
    const Glimpse& last = way.back();
    const Glimpse& first = *std::ranges::find_if(
        way, [&](const Glimpse& glimpse) { return std::abs(last.seconds - glimpse.seconds) <= 1.01; });
    const double size = blocks::sizeOf(last.box);
    return {(last.box.center().x - first.box.center().x) / size,
            (last.box.center().y - first.box.center().y) / size};
}

/// An object's ways up to a cut: forwards in the file before it, and backwards in the one after.
struct Approaches {
    Way before;
    Way after;

    bool keepsMoving() const {
        const PointF one = lastMoveOf(before), other = lastMoveOf(after);
        const double first = std::hypot(one.x, one.y), second = std::hypot(other.x, other.y);
        return std::min(first, second) >= 0.5 && -(one.x * other.x + one.y * other.y) > 0.7 * first * second;
    }

    /// The times are those of the pictures next to the cut.
    void testify(Continuity& continuity, double lastBefore, double firstAfter, Size frame) const {
        const auto isFoundIn = [&](const Way& way, const Way& other) {
            return !way.empty() && !other.empty() &&
                   intersectionOverUnion(forecastOf(way, other.back().seconds, frame), other.back().box) >=
                       0.4;
        };
        const auto shouldGoOn = [&](const Way& way, double nearest, double beyond) {
            return way.size() >= 3 && way.back().seconds == nearest &&
                   !blocks::touchesEdge(forecastOf(way, beyond, frame), frame);
        };
        if (isFoundIn(before, after) || isFoundIn(after, before)) {
            ++continuity.continued;
            continuity.moving += keepsMoving();
        } else if (shouldGoOn(before, lastBefore, firstAfter) || shouldGoOn(after, firstAfter, lastBefore)) {
            ++continuity.broken;
        }
    }
};

/// Passes the numbers of tracks on from one kind of id to another. Of several ids that have had a number, the
/// last keeps it, so that no track has two boxes in a picture.
class Handover {
public:
    void note(int32_t id, int32_t track) {
        m_tracks[id] = track;
        m_heirs[track] = id;
    }

    int32_t trackOf(int32_t id, int32_t& nextTrack) {
        const auto known = m_tracks.find(id);
        if (known != m_tracks.end() && m_heirs.at(known->second) == id) return known->second;
        note(id, nextTrack);
        return nextTrack++;
    }

private:
    std::unordered_map<int32_t, int32_t> m_tracks;
    std::unordered_map<int32_t, int32_t> m_heirs;
};

}  // namespace

void Cuts::begin(int output, double patience) {
    if (output != m_output || patience != m_patience) *this = {};
    m_output = output;
    m_patience = patience;
    m_overlaps.earlier = std::exchange(m_overlaps.current, {});
    m_followed.earlier = std::exchange(m_followed.current, {});
}

double Cuts::overlapOf(const Segment& before, const Segment& after, double claimed) {
    return m_overlaps.answer({{before.found, after.found}, claimed}, [&] {
        return overlapSeen(before, after, claimed, m_output).value_or(claimed >= 1 ? claimed : 0);
    });
}

bool Cuts::showsOverlap(const Segment& before, const Segment& after, double claimed) const {
    return overlapSeen(before, after, claimed, m_output).has_value();
}

const std::vector<Followed>& Cuts::followAcross(std::span<const Segment> segments) {
    const std::vector<NearbyPicture> pictures = picturesAround(segments, m_patience);
    Key key({}, pictures.empty() ? 0 : pictures.front().seconds);
    for (const Segment& segment : segments.last(pictures.empty() ? 1 : pictures.front().filesBack + 1))
        key.first.push_back(segment.found);
    return m_followed.answer(key, [&] { return follow(segments, pictures, m_output, m_patience); });
}

Continuity Cuts::continuityOf(const Segment& before, Segment after) {
    after.offset = before.offset + before.length();
    const std::array pair{before, std::move(after)};
    const auto secondsOf = [&](const Segment& segment, const Picture& picture) {
        return segment.offset + picture.seconds;
    };
    std::map<int32_t, Approaches> objects;
    for (const auto& [filesBack, index, object] : followAcross(pair)) {
        const Segment& segment = pair[pair.size() - 1 - filesBack];
        const Sighting& sighting = segment.found->sightings[index];
        (filesBack == 0 ? objects[object].after : objects[object].before)
            .push_back({secondsOf(segment, segment.found->pictures[sighting.picture]), sighting.box()});
    }
    Continuity continuity;
    for (auto& [object, ways] : objects) {
        std::ranges::reverse(ways.after);
        ways.testify(continuity, secondsOf(pair[0], pair[0].found->pictures.back()),
                     secondsOf(pair[1], pair[1].found->pictures.front()), before.found->size());
    }
    return continuity;
}

void Cuts::numberTracks(std::span<Segment> segments, int32_t& nextTrack) {
    Segment& last = segments.back();
    const std::vector<Sighting>& sightings = last.found->sightings;
    last.tracks.assign(sightings.size(), -1);
    Handover acrossCut, toOwnTracks;
    if (segments.size() > 1)
        for (const auto& [filesBack, index, object] : followAcross(segments)) {
            int32_t& track = segments[segments.size() - 1 - filesBack].tracks[index];
            if (filesBack > 0) {
                acrossCut.note(object, track);
                continue;
            }
            track = acrossCut.trackOf(object, nextTrack);
            toOwnTracks.note(sightings[index].track, track);
        }
    for (size_t index = 0; index < sightings.size(); ++index)
        if (const Sighting& sighting = sightings[index]; last.tracks[index] < 0 && sighting.track >= 0 &&
                                                         sighting.output == m_output &&
                                                         sighting.picture >= last.firstPicture)
            last.tracks[index] = toOwnTracks.trackOf(sighting.track, nextTrack);
}

}  // namespace framemill::results::objects
