#include <algorithm>

#include "engine/base/text.h"
#include "engine/blocks/drawing/annotator.h"
#include "engine/workflow/query/python_text.h"
#include "engine/workflow/query/query.h"

namespace framemill::blocks {
namespace {

/// A colour, or "transparent".
struct Backdrop {
    struct Conversion;
    std::optional<Color> color;
};

struct Backdrop::Conversion {
    static constexpr TypeTraits traits = Codec<Color>::traits;
    static Backdrop decode(const Value& value) {
        if (value.is(Value::Type::String) && toLowerAscii(value.asString()) == "transparent") return {};
        return {Codec<Color>::decode(value)};
    }
    static Value encode(Backdrop backdrop) {
        return backdrop.color ? Codec<Color>::encode(*backdrop.color) : "transparent";
    }
};

/// Replaces each `{{ $parameters.NAME }}` whose name is known.
std::string filledIn(std::string_view text, const Value::Object& parameters) {
    constexpr std::string_view prefix = "$parameters.";
    std::string result;
    for (size_t close = 0; (close = text.find("}}")) != std::string_view::npos;
         text.remove_prefix(close + 2)) {
        const size_t open = text.substr(0, close).rfind("{{");
        const std::string_view name =
            open == std::string_view::npos ? "" : trimmed(text.substr(open + 2, close - open - 2));
        const Value* value =
            name.starts_with(prefix) ? findMember(parameters, name.substr(prefix.size())) : nullptr;
        result += text.substr(0, value ? open : close + 2);
        if (value) result += query::toText(*value);
    }
    return result.append(text);
}

/// The look and the place of some lines of text.
struct TextPanel {
    enum class Alignment { Left, Center, Right };
    enum class Placing { Absolute, Relative };

    Color textColor = white;
    Backdrop backdrop{black};
    double opacity = 1;
    Font font{.thickness = 2};
    int padding = 10;
    Alignment alignment = Alignment::Left;
    int cornerRadius = 0;
    Placing placing = Placing::Relative;
    Point position;
    Anchor anchor = Anchor::TopLeft;
    Point offset{10, 10};

    void fields(Fields& f) {
        f("text_color", textColor,
          {.help = FM_TR("block", "The colour of the text, such as WHITE or #FFFF00.")});
        f("background_color", backdrop,
          {.help = FM_TR("block", "The colour behind the text, or transparent.")});
        f("background_opacity", opacity,
          {.help = FM_TR("block", "How strongly that colour shows, from 0 (not at all) to 1 (fully)."),
           .min = 0,
           .max = 1});
        f("font_scale", font.scale,
          {.help = FM_TR("block", "The size of the text. At 1, capitals are 22 pixels high."),
           .min = 0.1,
           .max = 10});
        f("font_thickness", font.thickness,
          {.help = FM_TR("block", "The width of the letters' strokes in pixels."), .min = 1, .max = 10});
        f("padding", padding,
          {.help = FM_TR("block", "The space around the text in pixels."), .min = 0, .max = maxDrawnLength});
        f("text_align", alignment,
          {.help = FM_TR("block", "The side on which several lines line up."),
           .choices = "left|center|right"});
        f("border_radius", cornerRadius,
          {.help = FM_TR("block", "How far the background's corners are rounded, in pixels."), .min = 0});
        f("position_mode", placing,
          {.help =
               FM_TR("block", "Place the text by its coordinates (absolute), or by an anchor and an offset."),
           .choices = "absolute|relative"});
        f("position_x", position.x, {.help = FM_TR("block", "In absolute mode, pixels from the left edge.")});
        f("position_y", position.y, {.help = FM_TR("block", "In absolute mode, pixels from the top edge.")});
        f("anchor", anchor,
          {.help = FM_TR("block", "In relative mode, the part of the image that the text goes to."),
           .choices =
               "center|center_left|center_right|top_left|top_center|top_right|bottom_left|bottom_center|"
               "bottom_right"});
        f("offset_x", offset.x, {.help = FM_TR("block", "Pixels to the right of the anchor.")});
        f("offset_y", offset.y, {.help = FM_TR("block", "Pixels below the anchor.")});
    }

    /// Kept inside the image as far as it fits.
    Point originOf(Size panel, Size image) const {
        const auto anchorOf = [&](Size size) {
            return truncated(anchorPoint({.box = {0, 0, double(size.width), double(size.height)}}, anchor));
        };
        const Point base = placing == Placing::Absolute ? Point{} : anchorOf(image) + -anchorOf(panel);
        const Point shift = placing == Placing::Absolute ? position : offset;
        const auto limited = [](double start, int room) {
            return int(std::clamp<double>(start, 0, std::max(room, 0)));
        };
        return {limited(double(base.x) + shift.x, image.width - panel.width),
                limited(double(base.y) + shift.y, image.height - panel.height)};
    }

    void draw(Canvas& canvas, const std::vector<std::string>& lines) const {
        const TextExtent metrics = measureText("", font);
        const int gap = roundToInt(0.25 * (metrics.height + metrics.descent));
        const int pitch = metrics.height + metrics.descent + gap;
        int width = 0;
        for (const std::string& line : lines)
            if (!line.empty()) width = std::max(width, measureText(line, font).width);
        const Size size{width + 2 * padding, truncateToInt(double(lines.size()) * pitch) - gap + 2 * padding};
        const Point origin = originOf(size, canvas.size());

        if (backdrop.color)
            canvas.blend(opacity, [&](Canvas& layer) {
                const Rect panel = Rect{origin.x, origin.y, size.width, size.height}.intersected(
                    Rect::covering(layer.size()));
                layer.roundedRectangle({panel.x, panel.y, panel.width - 1, panel.height - 1}, cornerRadius,
                                       *backdrop.color, filled);
            });
        int top = origin.y + padding;
        for (const std::string& line : lines) {
            if (top > canvas.size().height) break;
            const int indent = (width - measureText(line, font).width) * int(alignment) / 2;
            canvas.text(line, {origin.x + padding + indent, top + metrics.height}, font, textColor);
            top += pitch;
        }
    }
};

struct TextDisplay : Annotator {
    std::string text;
    Value::Object parameters;
    query::NamedChains operations;
    TextPanel panel;

    void fields(Fields& f) {
        declareImage(f);
        f("text", text,
          {.help = FM_TR("block", "What to write. {{ $parameters.NAME }} stands for a parameter's value."),
           .required = true,
           .supply = Supply::Literal});
        f("text_parameters", parameters,
          {.help = FM_TR("block", "The values that the text can show, by name.")});
        f("text_parameters_operations", operations,
          {.help = FM_TR("block", "What to do with each value first, such as counting the objects in it.")});
        panel.fields(f);
    }

    Output run(Call& call) {
        const std::string whole = filledIn(text, operations.apply(std::move(parameters), call));
        std::vector<std::string> lines = whole.empty() ? std::vector{whole} : split(whole, '\n');
        return draw([panel = panel, lines = std::move(lines)](Canvas& canvas) { panel.draw(canvas, lines); });
    }
};

}  // namespace

void addTextDisplay(BlockRegistry& registry) {
    addBlock<TextDisplay>(
        registry,
        {.type = "roboflow_core/text_display",
         .title = FM_TR("block", "Text Display"),
         .help =
             FM_TR("block", "Writes text of your own on the image, with values from other steps in it.")});
}

}  // namespace framemill::blocks
