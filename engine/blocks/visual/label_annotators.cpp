// The annotators that write on coloured plates.

#include <algorithm>

#include "engine/blocks/drawing/annotator.h"
#include "engine/blocks/drawing/label.h"

namespace framemill {
namespace {

Annotator::Output drawLabels(const Image& image, std::vector<Label> labels, const LabelStyle& style) {
    if (labels.empty()) return {image};
    return {drawnOn(image, [labels = std::move(labels), style](Canvas& canvas) {
        for (const Label& label : labels) style.draw(canvas, label);
    })};
}

struct LabelAnnotator : PaletteAnnotator {
    enum class Sizing { Manual, Automatic };

    std::string text = "Class";
    LabelStyle style;
    Sizing sizing = Sizing::Manual;

    void fields(Fields& f) {
        PaletteAnnotator::fields(f);
        f("text", text,
          {.help = FM_TR("block", "What each label says."),
           .choices =
               "Class|Confidence|Class and Confidence|Index|Dimensions|Area|Area (mask)|Area (converted)|"
               "Tracker Id|Time In Zone"});
        style.fields(f);
        if (f.version() >= 2)
            f("text_size_mode", sizing,
              {.help = FM_TR("block",
                             "Automatic makes the text larger on large images and smaller on small ones."),
               .choices = "Manual|Automatic"});
    }

    Output run() {
        if (sizing == Sizing::Automatic) {
            const int shorterSide = std::min(image.size().width, image.size().height);
            style.font.scale = std::clamp(style.font.scale * shorterSide / 1080, 0.3, 5.0);
        }
        std::vector<Label> labels;
        for (const Mark& mark : marks(style.position))
            labels.push_back(
                {labelText(predictions[labels.size()], labels.size(), text), mark.anchor, mark.color});
        return drawLabels(image, std::move(labels), style);
    }
};

}  // namespace

void addLabelAnnotators(BlockRegistry& registry) {
    addBlock<LabelAnnotator>(
        registry,
        {.type = "roboflow_core/label_visualization",
         .lastVersion = 2,
         .title = FM_TR("block", "Label Visualization"),
         .help = FM_TR("block", "Writes each object's class, confidence or another detail beside it."),
         .aliases = "LabelVisualization"});
}

}  // namespace framemill
