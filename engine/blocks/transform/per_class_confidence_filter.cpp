#include <algorithm>

#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct PerClassConfidenceFilter {
    Detections predictions;
    Named<double> thresholds;
    double defaultThreshold = 0.3;

    void fields(Fields& f) {
        f("predictions", predictions, {.help = FM_TR("block", "The objects to filter.")});
        f("class_thresholds", thresholds,
          {.help = FM_TR("block", "The lowest confidence to keep, by class name."), .required = true});
        f("default_threshold", defaultThreshold,
          {.help = FM_TR("block", "The lowest confidence for all other classes.")});
    }

    struct Output {
        Detections predictions;
        void fields(Fields& f) {
            f("predictions", predictions, {.help = FM_TR("block", "The objects that are confident enough.")});
        }
    };

    Output run() {
        std::erase_if(predictions, [&](const Detection& row) {
            const auto found =
                std::ranges::find(thresholds, row.className, &Named<double>::value_type::first);
            return row.confidence < (found == thresholds.end() ? defaultThreshold : found->second);
        });
        return {std::move(predictions)};
    }
};

}  // namespace

void addPerClassConfidenceFilter(BlockRegistry& registry) {
    addBlock<PerClassConfidenceFilter>(
        registry, {.type = "roboflow_core/per_class_confidence_filter",
                   .title = FM_TR("block", "Per-Class Confidence Filter"),
                   .help = FM_TR("block", "Drops doubtful objects, with a threshold for each class."),
                   .hasScalarSettings = true});
}

}  // namespace framemill::blocks
