// The annotators that write on coloured plates.

#include <algorithm>
#include <cmath>

#include <opencv2/core.hpp>

#include "engine/blocks/drawing/annotator.h"
#include "engine/blocks/drawing/label.h"

namespace framemill::blocks {
namespace {

Annotator::Output drawLabels(const Image& image, std::vector<LabelPlate> labels, const LabelStyle& style) {
    if (labels.empty()) return {image};
    return {drawnOn(image, [labels = std::move(labels), style](Canvas& canvas) {
        for (const LabelPlate& label : labels) style.draw(canvas, label);
    })};
}

void declareLabelText(Fields& f, std::string& text) {
    f("text", text,
      {.help = FM_TR("block",
                     "What each label says. A selector may also name data of the objects, such as `speed`."),
       .choices = "Class|Confidence|Class and Confidence|Index|Dimensions|Area|Area (mask)|Area (converted)|"
                  "Tracker Id|Time In Zone|*"});
}

struct LabelAnnotator : PaletteAnnotator {
    enum class Sizing { Manual, Automatic };

    std::string text = "Class";
    LabelStyle style;
    Sizing sizing = Sizing::Manual;

    void fields(Fields& f) {
        declareInputsAndPalette(f, kind::detections | kind::runLengthMasks);
        declareLabelText(f, text);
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
        std::vector<LabelPlate> labels;
        for (const Mark& mark : marks(style.position))
            labels.push_back(
                {labelText(predictions[labels.size()], labels.size(), text), mark.anchor, mark.color});
        return drawLabels(image, std::move(labels), style);
    }
};

/// Which parts of a picture labels have covered, in cells of a few pixels.
class LabelRoom {
public:
    explicit LabelRoom(Size picture)
        : m_picture(picture), m_taken(picture.height / cell + 1, picture.width / cell + 1, uint8_t{0}) {}

    /// The first free place above the box, in it or below it; `wanted` if there is none.
    Rect take(const Rect& wanted, const Rect& box) {
        const int step = wanted.height + cell;
        Rect chosen = wanted;
        for (const int y : {wanted.y, wanted.y - step, wanted.y + step, box.bottom(), wanted.y - 2 * step}) {
            const Rect place{wanted.x, y, wanted.width, wanted.height};
            if (y < 0 || y > m_picture.height - place.height || cv::countNonZero(cellsOf(place)) > 0)
                continue;
            chosen = place;
            break;
        }
        cellsOf(chosen) = 1;
        return chosen;
    }

private:
    static constexpr int cell = 4;

    cv::Mat1b cellsOf(const Rect& place) const {
        const cv::Point first(place.x / cell, place.y / cell);
        const cv::Point last((place.right() - 1) / cell, (place.bottom() - 1) / cell);
        return m_taken(cv::Rect(first, last + cv::Point(1, 1)) & cv::Rect({}, m_taken.size()));
    }

    Size m_picture;
    cv::Mat1b m_taken;
};

/// Roboflow's labels are all of one size, which hides small objects and is lost on large pictures.
struct FittedLabelAnnotator : PaletteAnnotator {
    std::string text = "Class";

    void fields(Fields& f) {
        declareInputsAndPalette(f);
        declareLabelText(f, text);
    }

    Output run() const {
        if (predictions.empty()) return {image};
        std::vector<std::string> texts;
        for (const Detection& row : predictions) texts.push_back(labelText(row, texts.size(), text));
        return draw([marks = marks(), texts = std::move(texts)](Canvas& canvas) {
            LabelRoom room(canvas.size());
            for (size_t i = 0; i < marks.size(); ++i) drawLabel(canvas, room, marks[i], texts[i]);
        });
    }

    static Font fontFor(const Rect& box, Size picture) {
        constexpr double smallestLegible = 0.4;
        const double largest = std::max(std::min(picture.width, picture.height) / 900.0, smallestLegible);
        const double scale =
            std::clamp(std::sqrt(std::abs(double(box.width) * box.height)) / 160, smallestLegible, largest);
        return {scale, std::max(roundToInt(1.6 * scale), 1)};
    }

    /// On the box's top left corner, or as near to it as lies in the picture.
    static void drawLabel(Canvas& canvas, LabelRoom& room, const Mark& mark, const std::string& text) {
        const Font font = fontFor(mark.box, canvas.size());
        const TextExtent extent = measureText(text, font);
        const int margin = extent.height / 4;
        Rect plate{0, 0, extent.width + 2 * margin, extent.height + 3 * margin};
        plate.x = std::max(std::min(mark.box.x, canvas.size().width - plate.width), 0);
        plate.y = std::max(std::min(mark.box.y, canvas.size().height), plate.height) - plate.height;
        plate = room.take(plate, mark.box);
        const bool isLight = 3 * mark.color.red + 6 * mark.color.green + mark.color.blue > 1400;
        canvas.fill(plate, mark.color);
        canvas.text(text, {plate.x + margin, plate.y + margin + extent.height}, font,
                    isLight ? black : white);
    }
};

/// The top class, or all the predicted ones with the most confident first.
std::vector<ClassScore> classesShown(const Classification& result) {
    std::vector<ClassScore> shown;
    for (const ClassScore& score : result.scores)
        if (result.multiLabel ? std::ranges::count(result.predictedClasses, score.className) > 0
                              : shown.empty())
            shown.push_back(score);
    std::ranges::stable_sort(shown, std::greater(), &ClassScore::confidence);
    return shown;
}

struct ClassificationLabelAnnotator : Annotator {
    Classification predictions;
    Palette palette;
    std::string text = "Class";
    LabelStyle style;

    void fields(Fields& f) {
        declareImage(f);
        f("predictions", predictions, {.help = FM_TR("block", "A classifier's answer for this image.")});
        palette.fields(f);
        f("text", text,
          {.help = FM_TR("block", "What each label says."),
           .choices = "Class|Confidence|Class and Confidence"});
        style.fields(f);
    }

    void check(const Services&) const {
        palette.check();
        if (style.position == Anchor::CenterOfMass)
            throw FieldError("text_position", "a whole image has no centre of mass. Choose CENTER.");
    }

    Output run() const {
        Detections rows;
        for (const ClassScore& score : classesShown(predictions))
            rows.push_back(
                {.confidence = score.confidence, .classId = score.classId, .className = score.className});
        if (isAtBottom()) std::ranges::reverse(rows);

        std::vector<LabelPlate> labels;
        for (const Color color : palette.colorsOf(rows))
            labels.push_back(
                {.text = labelText(rows[labels.size()], labels.size(), text), .plateColor = color});
        const double x = anchorX(labels);
        for (size_t i = 0; i < labels.size(); ++i)
            labels[i].anchor = truncated(PointF{x, anchorY(double(i), double(labels.size()))});
        return drawLabels(image, std::move(labels), style);
    }

    PointF placeInImage() const {
        return anchorPoint({.box = {0, 0, double(image.size().width), double(image.size().height)}},
                           style.position);
    }
    bool isAtBottom() const { return placeInImage().y == image.size().height; }

    /// Labels at the middle of a side grow outward, so Roboflow moves them in by a guess at their width.
    double anchorX(const std::vector<LabelPlate>& labels) const {
        int64_t longest = 0;
        for (const LabelPlate& label : labels)
            longest = std::max(
                longest, std::ranges::count_if(label.text, [](char byte) { return (byte & 0xC0) != 0x80; }));
        const double inset = 15 * double(longest) * style.font.scale + 2 * style.padding + 20 +
                             3 * std::max(0, 10 - style.padding);
        if (style.position == Anchor::CenterLeft) return inset;
        return placeInImage().x - (style.position == Anchor::CenterRight ? inset : 0);
    }

    /// Labels are stacked from the edge inward, or around the middle.
    double anchorY(double index, double count) const {
        const double pitch = 20 * style.font.scale + 2 * style.padding + 7, y = placeInImage().y;
        if (y == 0) return (index + 1) * pitch;
        return isAtBottom() ? y - (index + 1) * pitch : y + (index - (count - 1) / 2) * pitch;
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
    addBlock<FittedLabelAnnotator>(
        registry,
        {.type = "framemill/fitted_label_visualization",
         .title = FM_TR("block", "Fitted Label Visualization"),
         .help = FM_TR("block", "Labels each object in a size that suits it, inside the picture.")});
    addBlock<ClassificationLabelAnnotator>(
        registry, {.type = "roboflow_core/classification_label_visualization",
                   .title = FM_TR("block", "Classification Label Visualization"),
                   .help = FM_TR("block", "Writes a classifier's answer on the image.")});
}

}  // namespace framemill::blocks
