#include <algorithm>
#include <cmath>

#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

/// Below 1 for boxes that overlap, and from 1 to 2 for those that are apart.
double separation(const Box& first, const Box& second) {
    if (const double overlap = intersectionOverUnion(first, second); overlap > 0) return 1 - overlap;
    const Box around = first.united(second);
    const double diagonal = std::hypot(around.width(), around.height());
    const PointF a = first.center(), b = second.center();
    return 1 + (diagonal > 0 ? std::hypot(a.x - b.x, a.y - b.y) / diagonal : 0);
}

struct DetectionsDifference {
    Detections before;
    Detections after;
    double spatialWeight = 0.4;
    double classPenalty = 0.15;
    double rejectCost = 0.75;
    bool isClassStrict = false;
    int removalsToVerify = 1;

    void fields(Fields& f) {
        f("reference_predictions", before, {.help = FM_TR("block", "The objects before.")});
        f("candidate_predictions", after, {.help = FM_TR("block", "The objects after.")});
        f("spatial_weight", spatialWeight,
          {.help = FM_TR("block", "How much it costs a pair to be in different places."),
           .min = 0,
           .max = 1});
        f("class_mismatch_penalty", classPenalty,
          {.help = FM_TR("block", "How much it costs a pair to have different classes."), .min = 0});
        f("reject_cost", rejectCost,
          {.help = FM_TR("block", "A pair that costs more is two different objects."), .min = 0});
        f("class_strict", isClassStrict,
          {.help = FM_TR("block", "Objects of different classes are never the same.")});
        f("min_removed_to_verify", removalsToVerify,
          {.help = FM_TR("block", "How many objects must be gone for 'verified' to be true."), .min = 1});
    }

    struct Output {
        Detections removed;
        Detections persisted;
        Detections added;
        int64_t removedCount = 0;
        int64_t addedCount = 0;
        bool isVerified = false;

        void fields(Fields& f) {
            f("removed_detections", removed, {.help = FM_TR("block", "The objects that are gone.")});
            f("persisted_detections", persisted,
              {.help = FM_TR("block", "The objects that are still there.")});
            f("new_detections", added, {.help = FM_TR("block", "The objects that have appeared.")});
            f("removed_count", removedCount, {.help = FM_TR("block", "How many are gone.")});
            f("new_count", addedCount, {.help = FM_TR("block", "How many have appeared.")});
            f("verified", isVerified, {.help = FM_TR("block", "Whether enough are gone.")});
        }
    };

    struct Pair {
        size_t before;
        size_t after;
        double cost;
    };

    /// The pairs that may be one object, cheapest first.
    std::vector<Pair> affordablePairs() const {
        std::vector<Pair> pairs;
        for (size_t i = 0; i < before.size(); ++i) {
            for (size_t j = 0; j < after.size(); ++j) {
                const bool classesDiffer = before[i].className != after[j].className;
                if (classesDiffer && isClassStrict) continue;
                const double cost = spatialWeight * separation(before[i].box, after[j].box) +
                                    (classesDiffer ? classPenalty : 0);
                if (cost <= rejectCost) pairs.push_back({i, j, cost});
            }
        }
        std::ranges::stable_sort(pairs, {}, &Pair::cost);
        return pairs;
    }

    Output run() {
        std::vector<bool> stayed(before.size()), wasThere(after.size());
        for (const Pair& pair : affordablePairs())
            if (!stayed[pair.before] && !wasThere[pair.after])
                stayed[pair.before] = wasThere[pair.after] = true;
        Output output;
        for (size_t i = 0; i < before.size(); ++i)
            if (!stayed[i]) output.removed.push_back(std::move(before[i]));
        for (size_t i = 0; i < after.size(); ++i)
            (wasThere[i] ? output.persisted : output.added).push_back(std::move(after[i]));
        output.removedCount = std::ssize(output.removed);
        output.addedCount = std::ssize(output.added);
        output.isVerified = output.removedCount >= removalsToVerify;
        return output;
    }
};

}  // namespace

void addDetectionsDifference(BlockRegistry& registry) {
    addBlock<DetectionsDifference>(
        registry,
        {.type = "roboflow_core/detections_difference",
         .title = FM_TR("block", "Detections Difference"),
         .help =
             FM_TR("block",
                   "Compares two sets of objects, and tells which are gone, which remain and which are new."),
         .aliases = "DetectionsDifference"});
}

}  // namespace framemill::blocks
