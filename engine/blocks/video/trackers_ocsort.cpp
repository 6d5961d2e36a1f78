// OC-SORT (Cao et al., 2023): SORT that trusts what it saw over what it predicted.

#include <cmath>
#include <numbers>

#include "engine/blocks/video/axis_filter.h"
#include "engine/blocks/video/tracker_block.h"

namespace framemill::blocks {
namespace {

constexpr double tiny = 1e-6;

PointF directionBetween(const Box& from, const Box& to) {
    const double x = to.center().x - from.center().x, y = to.center().y - from.center().y;
    const double length = std::sqrt(x * x + y * y) + tiny;
    return {x / length, y / length};
}

/// From a half for directions that are the same, to minus a half for opposite ones.
double agreement(PointF a, PointF b) {
    return std::asin(std::clamp(a.x * b.x + a.y * b.y, -1.0, 1.0)) / std::numbers::pi;
}

/// Filters a box's centre, area and aspect ratio. The ratio has no velocity.
struct BoxFilter {
    AxisFilter x, y, area, aspect;

    static double aspectOf(const Box& box) { return box.width() / (box.height() + tiny); }

    static BoxFilter startingAt(const Box& box) {
        return {{box.center().x, 10, 1e4},
                {box.center().y, 10, 1e4},
                {box.area(), 10, 1e4},
                {aspectOf(box), 10, 0}};
    }
    Box box() const {
        const double width = std::sqrt(area.value * aspect.value), height = area.value / width;
        return {x.value - width / 2, y.value - height / 2, x.value + width / 2, y.value + height / 2};
    }
    void predict() {
        x.predict(1, 1e-2);
        y.predict(1, 1e-2);
        area.predict(1, 1e-4);
        aspect.predict(1, 0);
    }
    void correct(const Box& box) {
        x.correct(box.center().x, 1);
        y.correct(box.center().y, 1);
        area.correct(box.area(), 10);
        aspect.correct(aspectOf(box), 10);
    }
    void members(StateArchive& archive) { archive(x, y, area, aspect); }
};

struct OcSortTrack : TrackRecord {
    BoxFilter filter;
    Box lastSeen;
    /// The filter as it was on the first frame of a gap.
    BoxFilter beforeGap;
    /// The latest rows by age, without the one that started the track.
    std::map<int64_t, Box> sightings;
    std::optional<PointF> direction;
    int64_t age = 0;

    Box box() const { return filter.box(); }

    void predict() {
        if (missed == 1) beforeGap = filter;
        if (missed > 0) hits = 0;
        if (filter.area.value + filter.area.velocity <= 0) filter.area.velocity = 0;
        filter.predict();
        ++age;
    }

    /// The oldest sighting of the last `span` frames, or else the latest.
    const Box& earlierSighting(int64_t span) const {
        const auto found = sightings.lower_bound(age - span);
        return found == sightings.end() ? lastSeen : found->second;
    }

    void follow(const Box& box, int64_t span) {
        if (!sightings.empty()) direction = directionBetween(earlierSighting(span), box);
        if (missed > 1) replayGap(box);
        filter.correct(box);
        sightings.erase(sightings.begin(), sightings.lower_bound(age - span));
        sightings[age] = lastSeen = box;
        ++hits;
        missed = 0;
    }

    /// Runs the filter through the gap again, as if the object had been seen moving straight to `box`.
    void replayGap(const Box& box) {
        filter = beforeGap;
        for (int64_t step = 1; step <= missed; ++step) {
            const double share = double(step) / double(missed);
            if (step > 1) filter.predict();
            filter.correct({std::lerp(lastSeen.x1, box.x1, share), std::lerp(lastSeen.y1, box.y1, share),
                            std::lerp(lastSeen.x2, box.x2, share), std::lerp(lastSeen.y2, box.y2, share)});
        }
    }

    void members(StateArchive& archive) {
        archive(id, hits, missed, filter, lastSeen, beforeGap, sightings, direction, age);
    }
};

struct OcSort : TrackerBase<OcSortTrack> {
    double minimumOverlap = 0.3;
    double highConfidence = 0.6;
    double directionWeight = 0.2;
    int directionSpan = 3;
    int64_t framesSeen = 0;

    void fields(Fields& f) {
        declareMinimumOverlap(f, minimumOverlap);
        declareHighConfidence(f, highConfidence);
        f("direction_consistency_weight", directionWeight,
          {.help = FM_TR("block", "How much it counts that an object keeps its direction."),
           .takesNull = true});
        f("delta_t", directionSpan,
          {.help = FM_TR("block", "Over how many frames an object's direction is measured."),
           .takesNull = true});
    }
    void members(StateArchive& archive) {
        baseMembers(archive);
        archive(minimumOverlap, highConfidence, directionWeight, directionSpan, framesSeen);
    }

    RowPointers update(RowPointers rows) {
        if (tracks.empty() && rows.empty()) return {};
        RowPointers confident = takeConfident(rows, highConfidence), matched;
        Tracks waiting = predictAll();
        follow(take(pairByOverlapAndDirection(waiting, confident), waiting, confident), matched);
        follow(take(pairBySimilarity(boxesOf(waiting, &OcSortTrack::lastSeen), confident, minimumOverlap),
                    waiting, confident),
               matched);
        std::erase_if(tracks, [&](const OcSortTrack& track) { return track.missed > maxLostFrames; });
        for (const Detection* row : confident)
            tracks.push_back({{.hits = 0}, BoxFilter::startingAt(row->box), row->box});
        ++framesSeen;
        return matched;
    }

    /// Direction counts for boxes that are apart too, so every pair is a candidate.
    std::vector<Pairing> pairByOverlapAndDirection(const Tracks& waiting, const RowPointers& rows) const {
        const std::vector<Box> predicted = boxesOf(waiting, &OcSortTrack::box);
        const std::vector<Box> origins =
            boxesOf(waiting, [&](const OcSortTrack* track) { return track->earlierSighting(directionSpan); });
        const std::vector<Box> seen = boxesOf(rows, &Detection::box);
        const auto worthOf = [&](int i, int j) {
            const double overlap = std::max(0.0, overlapOf(predicted[i], seen[j]));
            if (!waiting[i]->direction) return overlap;
            return overlap + directionWeight * rows[j]->confidence *
                                 agreement(*waiting[i]->direction, directionBetween(origins[i], seen[j]));
        };
        std::vector<Pairing> pairs = bestFullPairing(worthOf, int(waiting.size()), int(rows.size()));
        std::erase_if(pairs, [&](const Pairing& pair) {
            return !(intersectionOverUnion(predicted[pair.first], seen[pair.second]) >= minimumOverlap);
        });
        return pairs;
    }

    void follow(const Matches& matches, RowPointers& matched) {
        for (const auto& [track, row] : matches) {
            track->follow(row->box, directionSpan);
            // An object that comes back must earn its id again, except at the start of the video.
            if (track->hits < framesToConfirm && framesSeen > framesToConfirm) continue;
            confirm(*track);
            matched.emplace_back(row)->trackerId = track->id;
        }
    }
};

}  // namespace

void addTrackersOcsort(BlockRegistry& registry) {
    addBlock(registry,
             {.type = "roboflow_core/trackers_ocsort",
              .title = FM_TR("block", "OC-SORT Tracker"),
              .help = FM_TR(
                  "block",
                  "Follows objects that are often hidden or change direction, and gives each a lasting id."),
              .isTracker = true},
             TrackerBlock<OcSort>{.settings = {{.framesToConfirm = 3}}});
}

}  // namespace framemill::blocks
