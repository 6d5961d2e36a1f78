#include "engine/blocks/drawing/annotator.h"

namespace framemill::blocks {

void Annotator::declareImage(Fields& f) {
    f("image", image,
      {.help = FM_TR("block", "The image to draw on."), .alias = "images", .role = FieldRole::Canvas});
    f.ignore("copy_image");
}

void Annotator::Output::fields(Fields& f) {
    f("image", image, {.help = FM_TR("block", "A copy of the image with the drawing on it.")});
}

void DetectionAnnotator::declareInputs(Fields& f, Kinds kinds) {
    declareImage(f);
    f("predictions", predictions,
      {.help = FM_TR("block", "The objects that were found on this image."), .kinds = kinds});
}

void PaletteAnnotator::declareInputsAndPalette(Fields& f, Kinds kinds) {
    declareInputs(f, kinds);
    palette.fields(f);
}

std::vector<Mark> PaletteAnnotator::marks(Anchor anchor) const {
    const std::vector<Color> colors = palette.colorsOf(predictions);
    std::vector<Mark> marks;
    marks.reserve(predictions.size());
    for (const Detection& row : predictions)
        marks.push_back(
            {truncated(row.box), truncated(anchorPoint(row, anchor)), colors[marks.size()], row.mask});
    return marks;
}

Annotator::Output PaletteAnnotator::drawEach(std::function<void(Canvas&, const Mark&)> drawing,
                                             Anchor anchor) const {
    if (predictions.empty()) return {image};
    return draw([marks = marks(anchor), drawing = std::move(drawing)](Canvas& canvas) {
        for (const Mark& mark : marks) drawing(canvas, mark);
    });
}

void declareThickness(Fields& f, int& thickness) {
    f("thickness", thickness,
      {.help = FM_TR("block", "The width of the lines in pixels."), .min = 0, .max = maxDrawnLength});
}

void declareOutlineThickness(Fields& f, int& thickness) {
    f("thickness", thickness,
      {.help = FM_TR("block", "The width of the outline in pixels; -1 fills the shape."),
       .min = filled,
       .max = maxDrawnLength});
}

void declareColor(Fields& f, Color& color) {
    f("color", color, {.help = FM_TR("block", "The colour to draw with, such as RED or #5BB573.")});
}

void declareOpacity(Fields& f, double& opacity) {
    f("opacity", opacity,
      {.help = FM_TR("block", "How strongly the colour shows, from 0 (not at all) to 1 (fully)."),
       .min = 0,
       .max = 1});
}

void declarePosition(Fields& f, Anchor& position) {
    f("position", position,
      {.help = FM_TR("block", "The place on each object to draw at."), .choices = anchorChoices});
}

void declareFont(Fields& f, Font& font) {
    f("text_scale", font.scale,
      {.help = FM_TR("block", "The size of the text. At 1, capitals are 22 pixels high."),
       .min = 0,
       .max = 100});
    f("text_thickness", font.thickness,
      {.help = FM_TR("block", "The width of the letters' strokes in pixels."), .min = 0, .max = 100});
}

}  // namespace framemill::blocks
