// The annotators that lay a see-through colour over objects, or over all but them.

#include <algorithm>

#include "engine/blocks/drawing/annotator.h"

namespace framemill {
namespace {

/// Those with a mask, largest first, so that small objects are painted over large ones.
std::vector<Mark> masksBySize(const std::vector<Mark>& marks) {
    std::vector<std::pair<int64_t, const Mark*>> ranking;
    for (const Mark& mark : marks)
        if (mark.mask) ranking.emplace_back(mark.mask->area(), &mark);
    std::ranges::sort(ranking, std::greater());
    std::vector<Mark> sorted;
    sorted.reserve(ranking.size());
    for (const auto& [area, mark] : ranking) sorted.push_back(*mark);
    return sorted;
}

struct MaskAnnotator : PaletteAnnotator {
    double opacity = 0.5;

    void fields(Fields& f) {
        PaletteAnnotator::fields(f, kind::masks | kind::runLengthMasks);
        declareOpacity(f, opacity);
    }

    Output run() const {
        return {drawnOn(inColor(image), [marks = marks(), opacity = opacity](Canvas& canvas) {
            canvas.blend(opacity, [&](Canvas& layer) {
                for (const Mark& mark : masksBySize(marks)) layer.fill(*mark.mask, mark.color);
            });
        })};
    }
};

struct ColorAnnotator : PaletteAnnotator {
    double opacity = 0.5;

    void fields(Fields& f) {
        PaletteAnnotator::fields(f);
        declareOpacity(f, opacity);
    }

    Output run() const {
        return draw([marks = marks(), opacity = opacity](Canvas& canvas) {
            canvas.blend(opacity, [&](Canvas& layer) {
                for (const Mark& mark : marks) layer.rectangle(mark.box, mark.color, filled);
            });
        });
    }
};

}  // namespace

void addTintAnnotators(BlockRegistry& registry) {
    addBlock<MaskAnnotator>(registry,
                            {.type = "roboflow_core/mask_visualization",
                             .title = FM_TR("block", "Mask Visualization"),
                             .help = FM_TR("block", "Tints the exact shape of each segmented object."),
                             .aliases = "MaskVisualization"});
    addBlock<ColorAnnotator>(registry, {.type = "roboflow_core/color_visualization",
                                        .title = FM_TR("block", "Color Visualization"),
                                        .help = FM_TR("block", "Tints each object's box."),
                                        .aliases = "ColorVisualization"});
}

}  // namespace framemill
