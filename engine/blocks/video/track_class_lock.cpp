#include "engine/blocks/video/tracking.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

// Roboflow's limits for one video.
constexpr size_t mostLockableObjects = 4096;
constexpr size_t mostClassesVotedFor = 256;
constexpr size_t mostLocksOnOffer = 256;

/// The votes for one class.
struct Tally {
    std::string className;
    int64_t classId = 0;
    int64_t votes = 0;
    double confidenceSum = 0;

    void add(const Detection& row) {
        className = row.className;
        classId = row.classId;
        ++votes;
        confidenceSum += row.confidence;
    }
    void members(StateArchive& archive) { archive(className, classId, votes, confidenceSum); }
};

struct Object {
    /// Until a class is locked.
    std::vector<Tally> candidates;
    std::optional<Tally> locked;
    /// The other class that the latest frames have all voted for.
    Tally challenger;
    Box lastBox;
    int64_t lastFrame = 0;

    void members(StateArchive& archive) { archive(candidates, locked, challenger, lastBox, lastFrame); }
};

struct TrackClassLock {
    FrameField frame;
    Detections detections;
    int minVotes = 10;
    double voteConfidence = 0.8;
    int leadMargin = 3;
    int switchAfter = 15;
    int memoryFrames = 300;
    int reattachFrames = 30;
    double reattachOverlap = 0.3;

    void fields(Fields& f) {
        frame.declareImage(f);
        f("detections", detections, {.help = FM_TR("block", "The objects, from a tracker.")});
        f("min_votes", minVotes,
          {.help = FM_TR("block", "On how many frames a class must be seen to be locked."), .min = 1});
        f("vote_confidence", voteConfidence,
          {.help = FM_TR("block", "The confidence that a frame needs to count."), .min = 0, .max = 1});
        f("lead_margin", leadMargin,
          {.help = FM_TR("block", "By how many frames that class must lead the next one."), .min = 0});
        f("switch_after", switchAfter,
          {.help = FM_TR("block", "How many frames in a row another class needs to take over."), .min = 1});
        f("state_ttl", memoryFrames,
          {.help = FM_TR("block", "After how many frames an absent object is forgotten."),
           .min = 1,
           .max = 1'000'000});
        f("reattach_window", reattachFrames,
          {.help = FM_TR(
               "block",
               "For how many frames a new object inherits the class of one that vanished in its place."),
           .min = 0});
        f("reattach_iou", reattachOverlap,
          {.help = FM_TR("block", "How much the two must overlap for that."), .min = 0, .max = 1});
    }

    struct Output {
        Detections relabelled;
        void fields(Fields& f) {
            f("tracked_detections", relabelled,
              {.help = FM_TR("block", "The objects, with their locked classes.")});
        }
    };

    struct State : SavedState<State> {
        std::map<int64_t, Object> objects;
        int64_t frame = 0;

        void members(StateArchive& archive) { archive(objects, frame); }
    };

    const VideoMetadata& video() const { return frame.video(); }

    void check(const Services&) const {
        if (reattachFrames > memoryFrames)
            throw FieldError("reattach_window",
                             "it must not exceed state_ttl, after which an object is forgotten.");
    }

    Output run(State& state, Call&) {
        requireTrackerIds(detections);
        ++state.frame;
        // First of all, so that no object of this frame is taken for a vanished one.
        for (const Detection& row : detections)
            if (const auto known = state.objects.find(*row.trackerId); known != state.objects.end())
                known->second.lastFrame = state.frame;
        std::vector<int64_t> onOffer = latestIds(state, mostLocksOnOffer, [&](const Object& object) {
            const int64_t absence = state.frame - object.lastFrame;
            return object.locked && absence >= 1 && absence <= reattachFrames;
        });
        for (Detection& row : detections) {
            if (!state.objects.contains(*row.trackerId))
                state.objects.emplace(*row.trackerId, inherit(state, onOffer, row.box));
            Object& object = state.objects[*row.trackerId];
            object.lastBox = row.box;
            object.lastFrame = state.frame;
            object.locked ? challenge(object, row) : elect(object, row);
            if (!object.locked) continue;
            row.className = object.locked->className;
            row.classId = object.locked->classId;
            row.confidence = std::min(object.locked->confidenceSum / double(object.locked->votes), 1.0);
        }
        forgetOldObjects(state);
        return {std::move(detections)};
    }

    /// Of the objects that count, those that were seen last. In ascending order.
    static std::vector<int64_t> latestIds(const State& state, size_t most, auto counts) {
        std::vector<int64_t> ids;
        for (const auto& [id, object] : state.objects)
            if (counts(object)) ids.push_back(id);
        if (ids.size() <= most) return ids;
        std::ranges::sort(ids, std::greater(),
                          [&](int64_t id) { return std::pair(state.objects.at(id).lastFrame, id); });
        ids.resize(most);
        std::ranges::sort(ids);
        return ids;
    }

    void forgetOldObjects(State& state) const {
        const std::vector<int64_t> kept = latestIds(state, mostLockableObjects, [&](const Object& object) {
            return state.frame - object.lastFrame <= memoryFrames;
        });
        std::erase_if(state.objects,
                      [&](const auto& entry) { return !std::ranges::binary_search(kept, entry.first); });
    }

    /// Takes the place of the object on offer that vanished nearest to `box`, if there is one.
    Object inherit(State& state, std::vector<int64_t>& onOffer, const Box& box) const {
        std::optional<int64_t> bestId;
        double bestOverlap = 0;
        for (const int64_t id : onOffer) {
            const double overlap = intersectionOverUnion(box, state.objects.at(id).lastBox);
            if (overlap < reattachOverlap || overlap <= bestOverlap) continue;
            bestId = id;
            bestOverlap = overlap;
        }
        if (!bestId) return {};
        std::erase(onOffer, *bestId);
        return std::move(state.objects.extract(*bestId).mapped());
    }

    void elect(Object& object, const Detection& row) const {
        if (row.confidence < voteConfidence) return;
        std::vector<Tally>& tallies = object.candidates;
        const auto found = std::ranges::find(tallies, row.className, &Tally::className);
        if (found == tallies.end() && tallies.size() >= mostClassesVotedFor) return;
        (found == tallies.end() ? tallies.emplace_back() : *found).add(row);
        const Tally& leader = *std::ranges::max_element(tallies, {}, &Tally::votes);
        int64_t runnerUp = 0;
        for (const Tally& tally : tallies)
            if (&tally != &leader) runnerUp = std::max(runnerUp, tally.votes);
        if (leader.votes < minVotes || leader.votes - runnerUp < leadMargin) return;
        object.locked = leader;
        tallies.clear();
    }

    void challenge(Object& object, const Detection& row) const {
        const bool isContrary = row.confidence >= voteConfidence && row.className != object.locked->className;
        if (!isContrary || row.className != object.challenger.className) object.challenger = {};
        if (isContrary) object.challenger.add(row);
        if (object.challenger.votes >= switchAfter) object.locked = std::exchange(object.challenger, {});
    }
};

}  // namespace

void addTrackClassLock(BlockRegistry& registry) {
    addBlock<TrackClassLock>(
        registry,
        {.type = "roboflow_core/track_class_lock",
         .title = FM_TR("block", "Track Class Lock"),
         .help =
             FM_TR("block", "Stops a tracked object's class from flickering, by a vote over its frames.")});
}

}  // namespace framemill::blocks
