#include "engine/vision/overlap_filter.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct RemoveDoubles {
    static constexpr Kinds anyObjects = kind::boxes | kind::masks | kind::keypoints;

    Detections predictions;

    void fields(Fields& f) {
        f("predictions", predictions, {.help = FM_TR("block", "What a model found."), .kinds = anyObjects});
    }

    struct Output {
        Detections predictions;
        void fields(Fields& f) {
            f("predictions", predictions, {.help = FM_TR("block", "Each object once."), .kinds = anyObjects});
        }
    };

    Output run() { return {withoutDoubles(std::move(predictions))}; }
};

}  // namespace

void addRemoveDoubles(BlockRegistry& registry) {
    addBlock<RemoveDoubles>(
        registry,
        {.type = "framemill/remove_doubles",
         .title = FM_TR("block", "Remove Doubles"),
         .help = FM_TR("block",
                       "Keeps only the more confident name of an object that was found as two classes, "
                       "such as both car and truck.")});
}

}  // namespace framemill::blocks
