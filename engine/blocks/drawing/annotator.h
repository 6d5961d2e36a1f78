#pragma once

// What annotators are made of. One derives from the struct that fits it, adds its own fields, and in run()
// works out all that can fail before it hands a drawing to draw() or drawEach().

#include "engine/blocks/drawing/canvas.h"
#include "engine/blocks/drawing/palette.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {

/// One detection, ready to be drawn.
struct Mark {
    Rect box;
    Point anchor;
    Color color;
    std::optional<Mask> mask;
};

/// A block that draws on an image.
struct Annotator {
    Image image;

    void declareImage(Fields& f);

    struct Output {
        Image image;
        void fields(Fields& f);
    };

    Output draw(Canvas::Drawing drawing) const { return {drawnOn(image, std::move(drawing))}; }
};

/// One that draws detections.
struct DetectionAnnotator : Annotator {
    Detections predictions;

    void declareInputs(Fields& f, Kinds kinds = kind::detections);
};

/// One that draws each detection in a colour from a palette.
struct PaletteAnnotator : DetectionAnnotator {
    Palette palette;

    void declareInputsAndPalette(Fields& f, Kinds kinds = kind::detections);
    void check(const Services&) const { palette.check(); }

    /// In row order. Throws StepError if a row lacks what its colour or its anchor needs.
    std::vector<Mark> marks(Anchor anchor = Anchor::Center) const;
    Output drawEach(std::function<void(Canvas&, const Mark&)> drawing, Anchor anchor = Anchor::Center) const;
};

// Fields that many annotators have.
void declareThickness(Fields& f, int& thickness);
/// For a closed shape, which -1 fills.
void declareOutlineThickness(Fields& f, int& thickness);
void declareColor(Fields& f, Color& color);
void declareOpacity(Fields& f, double& opacity);
void declarePosition(Fields& f, Anchor& position);
/// `text_scale` and `text_thickness`.
void declareFont(Fields& f, Font& font);

/// The limit of settings that are lengths in pixels.
constexpr int maxDrawnLength = 10'000;

}  // namespace framemill::blocks
