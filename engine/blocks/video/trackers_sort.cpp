// SORT (Bewley et al., 2016), and the `trackers` library's ByteTrack, which adds a second round to it.

#include <array>

#include "engine/blocks/video/axis_filter.h"
#include "engine/blocks/video/tracker_block.h"

namespace framemill::blocks {
namespace {

/// Filters the four sides of a box.
struct SortTrack : TrackRecord {
    std::array<AxisFilter, 4> sides;

    static SortTrack startingAt(const Box& box) {
        return {{}, {{{box.x1, 1, 1}, {box.y1, 1, 1}, {box.x2, 1, 1}, {box.y2, 1, 1}}}};
    }
    Box box() const { return {sides[0].value, sides[1].value, sides[2].value, sides[3].value}; }
    void predict() {
        for (AxisFilter& side : sides) side.predict(0.01, 0.01);
    }
    void follow(const Box& box) {
        const std::array measured{box.x1, box.y1, box.x2, box.y2};
        for (size_t i = 0; i < sides.size(); ++i) sides[i].correct(measured[i], 0.1);
        ++hits;
        missed = 0;
    }
    void members(StateArchive& archive) { archive(id, hits, missed, sides); }
};

struct Sort : TrackerBase<SortTrack> {
    double minimumOverlap = 0.3;
    double activationThreshold = 0.25;
    /// Rows below `highConfidence` wait for a second round, and start no tracks.
    bool hasTwoRounds = false;
    double highConfidence = 0.6;

    void fields(Fields& f) {
        declareMinimumOverlap(f, minimumOverlap);
        declareActivationThreshold(f, activationThreshold);
        if (hasTwoRounds) declareHighConfidence(f, highConfidence);
    }
    void members(StateArchive& archive) {
        baseMembers(archive);
        archive(minimumOverlap, activationThreshold, hasTwoRounds, highConfidence);
    }

    RowPointers update(RowPointers rows) {
        Tracks waiting = predictAll();
        RowPointers firstRound = hasTwoRounds ? takeConfident(rows, highConfidence) : rows;
        RowPointers matched = associate(waiting, firstRound);
        if (hasTwoRounds) std::ranges::copy(associate(waiting, rows), std::back_inserter(matched));
        startTracks(firstRound);
        dropStale();
        return hasTwoRounds ? matched : rows;
    }

    /// Gives the rows that were matched, in the order of their tracks.
    RowPointers associate(Tracks& waiting, RowPointers& rows) {
        RowPointers matched;
        for (const auto& [track, row] :
             take(pairBySimilarity(boxesOf(waiting, &SortTrack::box), rows, minimumOverlap), waiting, rows)) {
            track->follow(row->box);
            if (track->hits >= framesToConfirm) confirm(*track);
            matched.emplace_back(row)->trackerId = track->id;
        }
        return matched;
    }

    void startTracks(const RowPointers& rows) {
        for (const Detection* row : rows)
            if (row->confidence >= activationThreshold) tracks.push_back(SortTrack::startingAt(row->box));
    }
};

}  // namespace

void addTrackersSort(BlockRegistry& registry) {
    addBlock(registry,
             {.type = "roboflow_core/trackers_sort",
              .title = FM_TR("block", "SORT Tracker"),
              .help = FM_TR(
                  "block",
                  "Follows objects that move steadily and are rarely hidden, and gives each a lasting id."),
              .isTracker = true},
             TrackerBlock<Sort>{.settings = {{.framesToConfirm = 3}}});
    addBlock(registry,
             {.type = "roboflow_core/trackers_bytetrack",
              .title = FM_TR("block", "ByteTrack Tracker"),
              .help = FM_TR(
                  "block", "Follows objects, also through doubtful detections, and gives each a lasting id."),
              .isTracker = true},
             TrackerBlock<Sort>{
                 .settings = {.minimumOverlap = 0.1, .activationThreshold = 0.7, .hasTwoRounds = true}});
}

}  // namespace framemill::blocks
