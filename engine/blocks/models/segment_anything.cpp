#include <algorithm>
#include <cmath>

#include <opencv2/core/mat.hpp>

#include "engine/blocks/models/versioned_model.h"
#include "engine/vision/mask_pieces.h"

namespace framemill::blocks {
namespace {

VersionedModel sam2Model() {
    return {"sam2/", "hiera_tiny|hiera_small|hiera_b_plus|hiera_large", models::Task::Outlining,
            "hiera_tiny"};
}

/// Each block's masks. Those that do not `needsMasks()` get none, and cost nothing.
template <class T>
std::vector<std::vector<models::PromptedMask>> masksFor(std::span<T* const> blocks, const Call& call) {
    const auto canShareCall = [](const T& first, const T& other) {
        return first.model.version == other.model.version && first.proposal() == other.proposal();
    };
    std::vector<std::vector<models::PromptedMask>> masks(blocks.size());
    forEachRun(blocks, canShareCall, [&](size_t first, size_t count) {
        std::vector<size_t> places;
        std::vector<Image> images;
        std::vector<std::vector<Box>> boxes;
        for (size_t place = first; place < first + count; ++place) {
            if (!blocks[place]->needsMasks()) continue;
            places.push_back(place);
            images.push_back(blocks[place]->model.image);
            boxes.emplace_back();
            for (const Detection& row : blocks[place]->prompts()) boxes.back().push_back(row.box);
        }
        auto found =
            blocks[first]->model.load(call).outline(images, boxes, blocks[first]->proposal(), call.stop());
        for (size_t i = 0; i < places.size(); ++i) masks[places[i]] = std::move(found[i]);
    });
    return masks;
}

struct SegmentAnything {
    VersionedModel model = sam2Model();
    std::optional<Detections> boxes;
    double threshold = 0;
    std::optional<bool> multimask = true;

    void fields(Fields& f) {
        model.declareImage(f);
        f("boxes", boxes,
          {.help =
               FM_TR("block",
                     "The objects to outline. Without any, it outlines what it takes for the foreground.")});
        model.declareVersion(f);
        f("threshold", threshold,
          {.help = FM_TR("block", "Masks whose quality the model rates lower are left out."),
           .min = 0,
           .max = 1});
        f("multimask_output", multimask,
          {.help = FM_TR("block", "Make three masks for each box, and keep the best.")});
    }

    struct Output {
        Detections predictions;
        void fields(Fields& f) {
            f("predictions", predictions,
              {.help = FM_TR("block", "One for each separate piece of each mask."), .kinds = kind::masks});
        }
    };

    void check(const Services& services) const { model.check(services); }
    static bool needsMasks() { return true; }
    std::span<const Detection> prompts() const { return boxes ? *boxes : std::span<const Detection>(); }
    models::Proposal proposal() const {
        return multimask.value_or(true) ? models::Proposal::Best : models::Proposal::Single;
    }

    static std::vector<Output> runBatch(std::span<SegmentAnything* const> blocks, std::span<Call> calls) {
        std::vector<Output> outputs;
        for (const auto& masks : masksFor(blocks, calls.front()))
            outputs.push_back(blocks[outputs.size()]->finish(masks, calls[outputs.size()]));
        return outputs;
    }

    Output finish(const std::vector<models::PromptedMask>& masks, Call& call) const {
        const Detection foreground{.className = "foreground"};
        Detections rows;
        for (size_t i = 0; i < masks.size(); ++i) {
            if (masks[i].quality < threshold) continue;
            const Detection& prompt = prompts().empty() ? foreground : prompts()[i];
            for (MaskPiece& piece : piecesOf(masks[i].mask)) {
                if (piece.outline.size() < 3) continue;
                // Roboflow's box runs through the outline's points, not around their pixels.
                const Rect bounds = piece.filled.bounds();
                rows.push_back({Box(bounds.x, bounds.y, bounds.right() - 1, bounds.bottom() - 1),
                                masks[i].quality, prompt.classId, prompt.className, call.newId(),
                                model.image.provenance(), std::move(piece.filled)});
            }
        }
        rows.recordSearchOf(*model.image.provenance());
        return {std::move(rows)};
    }
};

/// Segment Anything changes counts: it splits an object into its pieces, and finds one in an empty picture.
struct OutlineBoxes {
    VersionedModel model = sam2Model();
    Detections boxes;

    void fields(Fields& f) {
        model.declareImage(f);
        f("boxes", boxes,
          {.help = FM_TR("block", "The objects to outline, as they were found on that image.")});
        model.declareVersion(f);
    }

    struct Output {
        Detections predictions;
        void fields(Fields& f) {
            f("predictions", predictions,
              {.help = FM_TR("block", "The same objects, each with a mask inside its box."),
               .kinds = kind::masks});
        }
    };

    void check(const Services& services) const { model.check(services); }
    bool needsMasks() const { return !boxes.empty(); }
    std::span<const Detection> prompts() const { return boxes; }
    static models::Proposal proposal() { return models::Proposal::Best; }

    static std::vector<Output> runBatch(std::span<OutlineBoxes* const> blocks, std::span<Call> calls) {
        std::vector<Output> outputs;
        for (const auto& masks : masksFor(blocks, calls.front()))
            outputs.push_back(blocks[outputs.size()]->finish(masks, calls[outputs.size()]));
        return outputs;
    }

    Output finish(const std::vector<models::PromptedMask>& masks, const Call& call) {
        for (size_t i = 0; i < masks.size(); ++i) {
            const Rect place = pixelsUnder(boxes[i].box);
            boxes[i].mask = masks[i].mask.clipped(place);
            if (boxes[i].mask->area() > 0) continue;
            // A row with a clear mask is not written, and so would not be counted.
            boxes[i].mask = Mask::fromMatrix(cv::Mat::ones(place.height, place.width, CV_8U), place.origin());
            call.note(
                "the model found no outline in some boxes, so the boxes themselves were used as outlines. "
                "Very small "
                "objects "
                "need slices or crops.");
        }
        return {std::move(boxes)};
    }

    /// At least one, inside the image.
    Rect pixelsUnder(const Box& box) const {
        const Size size = model.image.size();
        const int left = std::clamp(truncateToInt(box.x1), 0, size.width - 1),
                  top = std::clamp(truncateToInt(box.y1), 0, size.height - 1);
        return {left, top, std::clamp(truncateToInt(std::ceil(box.x2)), left + 1, size.width) - left,
                std::clamp(truncateToInt(std::ceil(box.y2)), top + 1, size.height) - top};
    }
};

}  // namespace

void addSegmentAnything(BlockRegistry& registry) {
    addBlock<SegmentAnything>(
        registry,
        {.type = "roboflow_core/segment_anything",
         .title = FM_TR("block", "Segment Anything 2"),
         .help =
             FM_TR("block", "Turns boxes into masks, piece by piece. To count objects, use Outline Boxes."),
         .hasScalarSettings = true});
    addBlock<OutlineBoxes>(
        registry,
        {.type = "framemill/outline_boxes",
         .title = FM_TR("block", "Outline Boxes (SAM 2)"),
         .help = FM_TR("block", "Gives each object that was found a mask, and keeps all else about it."),
         .hasScalarSettings = true});
}

}  // namespace framemill::blocks
