#include <algorithm>
#include <cmath>

#include "engine/blocks/transform/text_lines.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct StitchOcr {
    enum class Direction { LeftToRight, RightToLeft, TopToBottom, BottomToTop, Automatic };
    enum class Algorithm { Tolerance, Otsu, Collimate };

    Detections predictions;
    Direction direction = Direction::LeftToRight;
    Algorithm algorithm = Algorithm::Tolerance;
    int bandHeight = 10;
    std::string delimiter;
    double wordGapFactor = 1;
    int chainTolerance = 10;

    void fields(Fields& f) {
        f("predictions", predictions,
          {.help = FM_TR("block", "Letters or words, each with its text as its class.")});
        f("reading_direction", direction,
          {.help = FM_TR("block", "The way the text runs. 'auto' judges by the boxes' shape."),
           .required = true,
           .supply = Supply::Literal,
           .choices = "left_to_right|right_to_left|vertical_top_to_bottom|vertical_bottom_to_top|auto"});
        f("tolerance", bandHeight,
          {.help = FM_TR("block", "The height in pixels of the bands that count as one line."), .min = 1});
        f("delimiter", delimiter,
          {.help = FM_TR("block", "Text to put between the pieces, such as a space.")});
        if (f.version() == 1) return;
        f("stitching_algorithm", algorithm,
          {.help = FM_TR("block",
                         "'tolerance' reads in fixed bands, 'otsu' also finds the spaces between words, "
                         "and 'collimate' follows slanted or curved lines."),
           .required = true,
           .supply = Supply::Literal,
           .choices = "tolerance|otsu|collimate"});
        f("otsu_threshold_multiplier", wordGapFactor,
          {.help = FM_TR("block", "For 'otsu': above 1 gives fewer spaces, below 1 more.")});
        f("collimate_tolerance", chainTolerance,
          {.help = FM_TR("block", "For 'collimate': by how many more pixels a line may step up or down.")});
    }

    struct Output {
        std::string text;
        void fields(Fields& f) {
            f("ocr_text", text, {.help = FM_TR("block", "The text in reading order.")});
        }
    };

    Output run() {
        if (direction == Direction::Automatic) direction = directionByShape();
        std::vector<TextLine> lines = findLines();
        if (direction == Direction::BottomToTop) std::ranges::reverse(lines);
        const bool findsWords = algorithm == Algorithm::Otsu && delimiter.empty();
        const double space = findsWords ? wordGap(lines) * wordGapFactor : INFINITY;
        const std::string newLine = isVertical() ? " " : "\n";
        Output output;
        for (const TextLine& line : lines) {
            if (&line != lines.data())
                output.text += algorithm == Algorithm::Tolerance ? delimiter + newLine + delimiter : newLine;
            for (size_t i = 0; i < line.size(); ++i) {
                if (i > 0)
                    output.text +=
                        std::isfinite(space) && gapBetween(line[i - 1], line[i]) > space ? " " : delimiter;
                output.text += line[i].text;
            }
        }
        return output;
    }

    bool isVertical() const {
        return direction == Direction::TopToBottom || direction == Direction::BottomToTop;
    }

    Direction directionByShape() const {
        double excessWidth = 0;
        for (const Detection& row : predictions) excessWidth += row.box.width() - row.box.height();
        return excessWidth > 0 ? Direction::LeftToRight : Direction::TopToBottom;
    }

    /// Turns and mirrors a box so that its line runs from left to right.
    Box upright(Box box) const {
        if (isVertical()) box = {box.y1, box.x1, box.y2, box.x2};
        if (direction != Direction::RightToLeft && direction != Direction::BottomToTop) return box;
        // Bands are sorted by the boxes' left sides in either direction.
        const double left = algorithm == Algorithm::Tolerance ? -box.x1 : -box.x2;
        return {left, box.y1, left + box.width(), box.y2};
    }

    std::vector<TextLine> findLines() const {
        std::vector<TextPiece> pieces;
        pieces.reserve(predictions.size());
        for (const Detection& row : predictions) pieces.push_back({upright(row.box), row.className});
        if (algorithm == Algorithm::Tolerance) return linesByBand(std::move(pieces), bandHeight);
        return algorithm == Algorithm::Otsu ? linesByMiddle(std::move(pieces))
                                            : linesByChain(std::move(pieces), chainTolerance);
    }
};

}  // namespace

void addStitchOcrDetections(BlockRegistry& registry) {
    addBlock<StitchOcr>(registry, {.type = "roboflow_core/stitch_ocr_detections",
                                   .lastVersion = 2,
                                   .title = FM_TR("block", "Stitch OCR Detections"),
                                   .help = FM_TR("block", "Joins detected letters or words into text."),
                                   .hasScalarSettings = true});
}

}  // namespace framemill::blocks
