#include "engine/blocks/sahi/overlap_strategy.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct DetectionsStitch {
    Image reference;
    Children<Detections> predictions;
    OverlapStrategy strategy = OverlapStrategy::Suppress;
    double iouThreshold = 0.3;

    void fields(Fields& f) {
        f("reference_image", reference, {.help = FM_TR("block", "The image that was sliced or cropped.")});
        f("predictions", predictions,
          {.help = FM_TR("block", "What a model found in its slices or crops."),
           .kinds = kind::boxes | kind::masks});
        f("overlap_filtering_strategy", strategy,
          {.help = FM_TR("block",
                         "What becomes of an object that was found twice: keep both, keep the more confident "
                         "one (nms), or merge them (nmm)."),
           .choices = "none|nms|nmm"});
        f("iou_threshold", iouThreshold,
          {.help = FM_TR("block", "How much two detections of a class must overlap to count as one object."),
           .min = 0,
           .max = 1});
    }

    struct Output {
        Detections predictions;
        void fields(Fields& f) {
            f("predictions", predictions,
              {.help = FM_TR("block", "All objects, in the coordinates of the whole image."),
               .kinds = kind::boxes | kind::masks});
        }
    };

    Output run() {
        Detections all;
        for (Detections& child : predictions) moveToReference(child, all);
        return {filterOverlaps(std::move(all), strategy, iouThreshold)};
    }

    void moveToReference(Detections& child, Detections& all) const {
        if (child.empty()) return;
        if (!child.front().provenance)
            throw FieldError("predictions",
                             "these detections do not record which slice they come from. Stitch the "
                             "model's own predictions, and merge afterwards.");
        const Point offset = child.front().provenance->parent.offset;
        for (Detection& row : child) {
            row.translate(offset);
            row.clipMask(reference.size());
            row.provenance = reference.provenance();
            all.push_back(std::move(row));
        }
    }
};

}  // namespace

void addDetectionsStitch(BlockRegistry& registry) {
    addBlock<DetectionsStitch>(
        registry,
        {.type = "roboflow_core/detections_stitch",
         .title = FM_TR("block", "Detections Stitch"),
         .help =
             FM_TR("block", "Joins what was found in slices or crops into one result for the whole image.")});
}

}  // namespace framemill::blocks
