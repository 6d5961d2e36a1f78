#include "engine/blocks/sahi/overlap_strategy.h"
#include "engine/blocks/sahi/overview.h"
#include "engine/blocks/sahi/stitching.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct SeamStitch {
    static constexpr Kinds anyObjects = kind::boxes | kind::masks | kind::keypoints;

    Image reference;
    Children<Detections> predictions;
    OverlapStrategy strategy = OverlapStrategy::Seams;
    double threshold = 0.3;

    void fields(Fields& f) {
        f("reference_image", reference, {.help = FM_TR("block", "The image that was sliced.")});
        f("predictions", predictions,
          {.help = FM_TR("block", "What a model found in its slices."), .kinds = anyObjects});
        f("overlap_filtering_strategy", strategy,
          {.help = FM_TR("block",
                         "Join the pieces of each object (seams), or ignore the overview and do as "
                         "Detections Stitch does (none, nms, nmm)."),
           .choices = "none|nms|nmm|seams"});
        f("iou_threshold", threshold,
          {.help = FM_TR("block",
                         "How well two pieces must agree, where their slices overlap, to be one object."),
           .min = 0,
           .max = 1});
    }

    struct Output {
        Detections predictions;
        void fields(Fields& f) {
            f("predictions", predictions,
              {.help = FM_TR("block", "All objects, in the coordinates of the whole image."),
               .kinds = anyObjects});
        }
    };

    Output run() {
        std::vector<SliceFindings> findings;
        for (Detections& rows : predictions)
            if (!rows.empty()) findings.push_back(placed(std::move(rows)));
        if (strategy == OverlapStrategy::Seams)
            return {stitchSlices(std::move(findings), reference.size(), threshold)};

        Detections all;
        for (SliceFindings& found : findings)
            if (!found.isOverview) std::ranges::move(found.rows, std::back_inserter(all));
        return {filterOverlaps(std::move(all), strategy, threshold)};
    }

    SliceFindings placed(Detections rows) const {
        const std::shared_ptr<const Provenance> view = rows.front().provenance;
        const Point at = view ? view->parent.offset : Point();
        if (!view || !rows.front().toInput().matches(Transform::shift(at).then(reference.toInput())))
            throw FieldError(
                "predictions",
                "these detections were not made on plain slices of the reference image. Stitch the "
                "model's own predictions, and resize or turn the image before it is sliced.");
        for (Detection& row : rows) {
            row.translate(at);
            row.provenance = reference.provenance();
            row.ownToInput.reset();
        }
        return {
            {at.x, at.y, view->imageSize.width, view->imageSize.height}, isOverview(*view), std::move(rows)};
    }
};

}  // namespace

void addSeamStitch(BlockRegistry& registry) {
    addBlock<SeamStitch>(
        registry, {.type = "framemill/stitch",
                   .title = FM_TR("block", "Stitch by Seams"),
                   .help = FM_TR("block",
                                 "Joins what was found in slices so that each object counts once, also one "
                                 "that is larger than a slice.")});
}

}  // namespace framemill::blocks
