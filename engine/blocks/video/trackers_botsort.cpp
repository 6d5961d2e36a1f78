// BoT-SORT (Aharon et al., 2022) without its compensation of camera motion.

#include "engine/blocks/video/axis_filter.h"
#include "engine/blocks/video/tracker_block.h"

namespace framemill::blocks {
namespace {

/// One direction of a box. The noise grows with the box's extent in that direction.
struct Extent {
    AxisFilter center;
    AxisFilter size;

    static double positionNoise(double length) { return length * length / (20 * 20); }
    static double velocityNoise(double length) { return length * length / (160 * 160); }

    static Extent startingAt(double from, double to) {
        const double position = 4 * positionNoise(to - from), velocity = 100 * velocityNoise(to - from);
        return {{(from + to) / 2, position, velocity}, {to - from, position, velocity}};
    }
    double from() const { return center.value - size.value / 2; }
    double to() const { return center.value + size.value / 2; }

    void predict() {
        const double position = positionNoise(size.value), velocity = velocityNoise(size.value);
        center.predict(position, velocity);
        size.predict(position, velocity);
        keepPositive();
    }
    void correct(double from, double to) {
        const double noise = positionNoise(size.value);
        center.correct((from + to) / 2, noise);
        size.correct(to - from, noise);
        keepPositive();
    }
    void keepPositive() { size.value = std::max(size.value, 1e-3); }
    void members(StateArchive& archive) { archive(center, size); }
};

struct BotSortTrack : TrackRecord {
    Extent x;
    Extent y;

    Box box() const { return {x.from(), y.from(), x.to(), y.to()}; }
    void predict() {
        x.predict();
        y.predict();
    }
    void follow(const Box& box) {
        x.correct(box.x1, box.x2);
        y.correct(box.y1, box.y2);
        ++hits;
        missed = 0;
    }
    void members(StateArchive& archive) { archive(id, hits, missed, x, y); }
};

struct BotSort : TrackerBase<BotSortTrack> {
    static constexpr double lowestConfidence = 0.1;

    double confidentOverlap = 0.2;
    double doubtfulOverlap = 0.5;
    double unconfirmedOverlap = 0.3;
    double activationThreshold = 0.7;
    double highConfidence = 0.6;
    bool confirmsAtOnce = false;
    bool compensatesCamera = false;

    void fields(Fields& f) {
        f("minimum_iou_threshold_first_assoc", confidentOverlap,
          {.help = FM_TR(
               "block",
               "The overlap, times its confidence, that a trusted detection needs to continue an object."),
           .takesNull = true});
        f("minimum_iou_threshold_second_assoc", doubtfulOverlap,
          {.help = FM_TR("block", "The overlap that a doubtful detection needs to continue an object."),
           .takesNull = true});
        f("minimum_iou_threshold_unconfirmed_assoc", unconfirmedOverlap,
          {.help = FM_TR(
               "block", "The overlap, times confidence, that is needed to continue an object without an id."),
           .takesNull = true});
        declareActivationThreshold(f, activationThreshold);
        declareHighConfidence(f, highConfidence);
        f("instant_first_frame_activation", confirmsAtOnce,
          {.help = FM_TR("block", "Give the objects of the first frame their ids at once.")});
        f("enable_cmc", compensatesCamera,
          {.help = FM_TR("block", "Must be off: making up for a moving camera is not supported.")});
        f.ignore("cmc_method");
        f.ignore("cmc_downscale");
    }
    void members(StateArchive& archive) {
        baseMembers(archive);
        archive(confidentOverlap, doubtfulOverlap, unconfirmedOverlap, activationThreshold, highConfidence,
                confirmsAtOnce);
    }

    void check() const {
        if (compensatesCamera)
            throw FieldError("enable_cmc", "camera motion compensation is not supported. Turn it off.");
    }

    RowPointers update(RowPointers rows) {
        Tracks pool, lost, unconfirmed;
        for (BotSortTrack* track : predictAll())
            (track->missed > 1 ? lost : track->hits >= framesToConfirm ? pool : unconfirmed).push_back(track);
        pool.insert(pool.end(), lost.begin(), lost.end());
        RowPointers confident = takeConfident(rows, highConfidence);
        std::erase_if(rows, [](const Detection* row) { return row->confidence <= lowestConfidence; });

        RowPointers matched;
        associate(pool, confident, confidentOverlap, Similarity::OverlapTimesConfidence, matched);
        std::erase_if(pool, [](const BotSortTrack* track) { return track->missed > 1; });
        associate(pool, rows, doubtfulOverlap, Similarity::Overlap, matched);
        associate(unconfirmed, confident, unconfirmedOverlap, Similarity::OverlapTimesConfidence, matched);
        std::erase_if(tracks,
                      [&](const BotSortTrack& track) { return std::ranges::count(unconfirmed, &track) > 0; });
        startTracks(confident, matched);
        dropStale();
        return matched;
    }

    void associate(Tracks& waiting, RowPointers& rows, double minimum, Similarity similarity,
                   RowPointers& matched) {
        for (const auto& [track, row] :
             take(pairBySimilarity(boxesOf(waiting, &BotSortTrack::box), rows, minimum, similarity), waiting,
                  rows)) {
            track->follow(row->box);
            if (track->hits >= framesToConfirm) confirm(*track);
            matched.emplace_back(row)->trackerId = track->id;
        }
    }

    void startTracks(const RowPointers& rows, RowPointers& matched) {
        for (Detection* row : rows) {
            if (row->confidence < activationThreshold) continue;
            const Box& box = row->box;
            BotSortTrack& track = tracks.emplace_back(
                BotSortTrack{{}, Extent::startingAt(box.x1, box.x2), Extent::startingAt(box.y1, box.y2)});
            if (confirmsAtOnce) confirm(track);
            matched.emplace_back(row)->trackerId = track.id;
        }
        confirmsAtOnce = false;  // the first frame is over
    }
};

}  // namespace

void addTrackersBotsort(BlockRegistry& registry) {
    addBlock<TrackerBlock<BotSort>>(
        registry,
        {.type = "roboflow_core/trackers_botsort",
         .title = FM_TR("block", "BoT-SORT Tracker"),
         .help = FM_TR("block", "Follows objects whose boxes change shape, and gives each a lasting id."),
         .isTracker = true});
}

}  // namespace framemill::blocks
