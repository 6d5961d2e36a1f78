#include <algorithm>

#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct DetectionsMerge {
    Detections predictions;
    std::string className = "merged_detection";

    void fields(Fields& f) {
        f("predictions", predictions, {.help = FM_TR("block", "The objects to merge.")});
        f("class_name", className,
          {.help = FM_TR("block", "The class of the merged object."), .supply = Supply::Literal});
    }

    struct Output {
        Detections predictions;
        void fields(Fields& f) {
            f("predictions", predictions,
              {.help = FM_TR("block", "One box around all, with the lowest of their confidences."),
               .kinds = kind::boxes});
        }
    };

    Output run(Call& call) const {
        if (predictions.empty()) return {};
        Detection merged{predictions.front().box, predictions.front().confidence, 0, className, call.newId()};
        merged.setToInput(predictions.front().toInput());
        for (const Detection& row : predictions) {
            merged.deriveFrom(row);
            merged.box = merged.box.united(row.box);
            merged.confidence = std::min(merged.confidence, row.confidence);
        }
        return {{std::move(merged)}};
    }
};

}  // namespace

void addDetectionsMerge(BlockRegistry& registry) {
    addBlock<DetectionsMerge>(registry,
                              {.type = "roboflow_core/detections_merge",
                               .title = FM_TR("block", "Detections Merge"),
                               .help = FM_TR("block", "Replaces all objects by one box around them.")});
}

}  // namespace framemill::blocks
