#pragma once

#include <string>
#include <vector>

#include "engine/blocks/drawing/canvas.h"
#include "engine/workflow/fields.h"

namespace framemill::blocks {

struct LabelPlate {
    /// UTF-8; may have several lines.
    std::string text;
    Point anchor;
    Color plateColor;
};

/// The look of text on a coloured plate.
struct LabelStyle {
    /// Where the plate lies: TopLeft is above the anchor and to its right, as on a box's top left corner.
    Anchor position = Anchor::TopLeft;
    Color textColor = white;
    Font font;
    int padding = 10;
    int cornerRadius = 0;

    void fields(Fields& f);
    void draw(Canvas& canvas, const LabelPlate& label) const;
};

/// What the `text` field of a label block says about the row at `index`.
std::string labelText(const Detection& row, size_t index, const std::string& choice);

}  // namespace framemill::blocks
