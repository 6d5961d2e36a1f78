#include "engine/blocks/drawing/label.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/blocks/drawing/annotator.h"

namespace framemill::blocks {
namespace {

/// A label on a corner runs along its box, not away from it.
Anchor sideOf(Anchor position) {
    switch (position) {
    case Anchor::TopLeft: return Anchor::TopRight;
    case Anchor::TopRight: return Anchor::TopLeft;
    case Anchor::BottomLeft: return Anchor::BottomRight;
    case Anchor::BottomRight: return Anchor::BottomLeft;
    default: return position;
    }
}

const double* attachedNumber(const Detection& row, std::string_view name) {
    return std::get_if<double>(row.attachment(name));
}

std::string floatText(double number) {
    std::string text;
    appendFloat(text, number);
    return text;
}

std::string areaText(const char* title, const double* area) {
    return fmt::format("{}: {}", title, area ? fmt::format("{:.2f}", *area) : "N/A");
}

std::string timeInZoneText(const double* seconds) {
    if (!seconds || *seconds == 0) return "In zone: N/A";
    return "In zone: " + floatText(parseNumber(fmt::format("{:.2f}", *seconds)).value_or(0)) + "s";
}

std::string dimensionsText(const Box& box) {
    const Point center = truncated(box.center());
    return fmt::format("{}, {} {}x{}", center.x, center.y, truncateToInt(box.width()),
                       truncateToInt(box.height()));
}

std::string attachedText(const Detection& row, const std::string& name) {
    if (name == "class_name") return row.className;
    if (name == "detection_id") return row.id;
    if (name == "parent_id" && row.provenance) return row.provenance->parent.id;
    if (const auto* text = std::get_if<std::string>(row.attachment(name))) return *text;
    // Roboflow writes nothing for a value that Python counts as false.
    if (const double* number = attachedNumber(row, name)) return *number == 0 ? "" : floatText(*number);
    throw FieldError("text", fmt::format("the objects have no text or number named '{}'. Choose 'Class', or "
                                         "data that an earlier step adds.",
                                         name));
}

}  // namespace

void LabelStyle::fields(Fields& f) {
    f("text_position", position, {.help = FM_TR("block", "Where the label goes."), .choices = anchorChoices});
    f("text_color", textColor, {.help = FM_TR("block", "The colour of the text, such as WHITE or #FFFF00.")});
    declareFont(f, font);
    f("text_padding", padding,
      {.help = FM_TR("block", "The space around the text in pixels."), .min = 0, .max = maxDrawnLength});
    f("border_radius", cornerRadius,
      {.help = FM_TR("block", "How far the label's corners are rounded, in pixels."), .min = 0});
}

void LabelStyle::draw(Canvas& canvas, const LabelPlate& label) const {
    const std::vector<std::string> lines =
        label.text.empty() ? std::vector{label.text} : split(label.text, '\n');
    const int lineHeight = measureText("", font).height + padding;
    int width = 0;
    for (const std::string& line : lines) width = std::max(width, measureText(line, font).width);

    const Size size{width + 2 * padding, truncateToInt(double(lines.size()) * lineHeight) + padding};
    const Rect plate = placedBeside(label.anchor, size, sideOf(position));
    canvas.roundedRectangle(plate, cornerRadius, label.plateColor, filled);
    Point start{plate.x + padding, plate.y};
    for (const std::string& line : lines) {
        if (start.y > canvas.size().height) break;
        start.y += lineHeight;
        canvas.text(line, start, font, textColor);
    }
}

std::string labelText(const Detection& row, size_t index, const std::string& choice) {
    if (choice == "Class") return row.className;
    if (choice == "Confidence") return fmt::format("{:.2f}", row.confidence);
    if (choice == "Class and Confidence") return fmt::format("{} {:.2f}", row.className, row.confidence);
    if (choice == "Index") return std::to_string(index);
    if (choice == "Dimensions") return dimensionsText(row.box);
    if (choice == "Area") return std::to_string(row.mask ? row.mask->area() : truncateToInt(row.box.area()));
    if (choice == "Area (mask)") return areaText("Area (mask)", attachedNumber(row, "area_px"));
    if (choice == "Area (converted)") return areaText("Area (conv)", attachedNumber(row, "area_converted"));
    if (choice == "Tracker Id") return row.trackerId ? std::to_string(*row.trackerId) : "No Tracker ID";
    if (choice == "Time In Zone") return timeInZoneText(attachedNumber(row, "time_in_zone"));
    return attachedText(row, choice);
}

}  // namespace framemill::blocks
