// The annotators that mark points: one on each object, or its keypoints.

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/blocks/drawing/annotator.h"

namespace framemill::blocks {
namespace {

void declareBlackOutline(Fields& f, int& thickness) {
    f("outline_thickness", thickness,
      {.help = FM_TR("block", "The width of a black outline in pixels; 0 for none."),
       .min = 0,
       .max = maxDrawnLength});
}

struct DotAnnotator : PaletteAnnotator {
    Anchor position = Anchor::Center;
    int radius = 4;
    int outline = 0;

    void fields(Fields& f) {
        declareInputsAndPalette(f);
        declarePosition(f, position);
        f("radius", radius,
          {.help = FM_TR("block", "A dot's radius in pixels."), .min = 0, .max = maxDrawnLength});
        declareBlackOutline(f, outline);
    }

    Output run() const {
        const auto drawDot = [radius = radius, outline = outline](Canvas& canvas, const Mark& mark) {
            canvas.circle(mark.anchor, radius, mark.color, filled);
            if (outline > 0) canvas.circle(mark.anchor, radius, black, outline);
        };
        return drawEach(drawDot, position);
    }
};

struct TriangleAnnotator : PaletteAnnotator {
    Anchor position = Anchor::TopCenter;
    Size size{10, 10};
    int outline = 0;

    void fields(Fields& f) {
        declareInputsAndPalette(f);
        declarePosition(f, position);
        f("base", size.width,
          {.help = FM_TR("block", "A triangle's width in pixels."), .min = 0, .max = maxDrawnLength});
        f("height", size.height,
          {.help = FM_TR("block", "A triangle's height in pixels; below 0 it points up."),
           .min = -maxDrawnLength,
           .max = maxDrawnLength});
        declareBlackOutline(f, outline);
    }

    Output run() const {
        const auto drawTriangle = [size = size, outline = outline](Canvas& canvas, const Mark& mark) {
            const Point tip = mark.anchor;
            const Polygon corners{tip + Point{-size.width / 2, -size.height},
                                  tip + Point{size.width / 2, -size.height}, tip};
            canvas.polygon(corners, mark.color, filled);
            if (outline > 0) canvas.polygon(corners, black, outline);
        };
        return drawEach(drawTriangle, position);
    }
};

/// The positions of two keypoints in their skeleton, from 1.
using Edge = Point;

/// COCO's person has 17 points, and MediaPipe's has 33.
std::vector<Edge> skeletonOf(size_t pointCount) {
    if (pointCount == 17)
        return {{1, 2}, {1, 3},  {2, 3},  {2, 4},   {3, 5},   {6, 12},  {6, 7},   {6, 8},  {7, 13},
                {7, 9}, {8, 10}, {9, 11}, {12, 13}, {14, 12}, {15, 13}, {16, 14}, {17, 15}};
    if (pointCount == 33)
        return {{1, 2},   {1, 5},   {2, 3},   {3, 4},   {4, 8},   {5, 6},   {6, 7},   {7, 9},   {10, 11},
                {12, 13}, {12, 14}, {12, 24}, {13, 15}, {13, 25}, {14, 16}, {15, 17}, {16, 18}, {15, 19},
                {16, 22}, {17, 19}, {17, 21}, {17, 23}, {18, 20}, {19, 21}, {24, 25}, {24, 26}, {25, 27},
                {26, 28}, {27, 29}, {28, 30}, {28, 32}, {29, 31}, {29, 33}, {30, 32}, {31, 33}};
    return {};
}

constexpr std::array<std::string_view, 17> cocoPointNames{
    "nose",           "left_eye",   "right_eye",   "left_ear",   "right_ear",   "left_shoulder",
    "right_shoulder", "left_elbow", "right_elbow", "left_wrist", "right_wrist", "left_hip",
    "right_hip",      "left_knee",  "right_knee",  "left_ankle", "right_ankle"};

/// How many points the rows' skeleton has, of which each row may lack some.
size_t skeletonSizeOf(const Detections& rows) {
    constexpr int mostPoints = 10'000;
    size_t count = 0;
    bool isCoco = true;
    for (const Detection& row : rows) {
        if (!row.keypoints)
            throw StepError("the predictions have no keypoints. Use a keypoint detection model.");
        for (const Keypoint& point : *row.keypoints) {
            if (point.classId < 0 || point.classId >= mostPoints)
                throw StepError(fmt::format("a keypoint's class_id must be from 0 to {}, but is {}.",
                                            mostPoints - 1, point.classId));
            const auto place = size_t(point.classId);
            count = std::max({count, row.keypoints->size(), place + 1});
            isCoco &= place < cocoPointNames.size() && cocoPointNames[place] == point.className;
        }
    }
    return isCoco ? std::max(count, cocoPointNames.size()) : count;
}

/// A point at (0, 0) stands for one that was not seen.
bool isSeen(PointF point) {
    return point != PointF{};
}

struct KeypointAnnotator : DetectionAnnotator {
    enum class Figure { Edges, Dots, NumberedDots };
    struct Style {
        Color color = Color::fromHex(0xA351FB);
        int thickness = 2;
        int radius = 10;
        Color textColor = black;
        Font font{.scale = 0.5};
        int padding = 10;
    };
    /// Each row's keypoints.
    using Poses = std::vector<std::vector<PointF>>;

    Figure figure = Figure::Edges;
    Style style;
    std::optional<std::vector<Edge>> edges;

    void fields(Fields& f) {
        declareInputs(f, kind::keypoints);
        f("annotator_type", figure,
          {.help = FM_TR("block",
                         "Lines between the points (edge), dots (vertex) or their numbers (vertex_label)."),
           .supply = Supply::Literal,
           .choices = "edge|vertex|vertex_label"});
        declareColor(f, style.color);
        declareThickness(f, style.thickness);
        f("radius", style.radius,
          {.help = FM_TR("block", "The radius of a dot, or of a number's corners, in pixels."),
           .min = 0,
           .max = maxDrawnLength});
        f("edges", edges,
          {.help = FM_TR(
               "block",
               "The pairs of points to join, counted from 1, such as [[1, 2], [2, 3]]. People of 17 or 33 "
               "points need none.")});
        f("text_color", style.textColor, {.help = FM_TR("block", "The colour of the numbers.")});
        declareFont(f, style.font);
        f("text_padding", style.padding,
          {.help = FM_TR("block", "The space around a number in pixels."), .min = 0, .max = maxDrawnLength});
    }

    Output run(Call& call) const {
        if (predictions.empty()) return {image};
        if (figure == Figure::Edges) return drawEdges(call);
        return draw([poses = poses(), figure = figure, style = style](Canvas& canvas) {
            for (const std::vector<PointF>& pose : poses) {
                for (size_t i = 0; i < pose.size(); ++i) {
                    if (!isSeen(pose[i])) continue;
                    if (figure == Figure::Dots)
                        canvas.circle(truncated(pose[i]), style.radius, style.color, filled);
                    else
                        drawNumber(canvas, std::to_string(i), truncated(pose[i]), style);
                }
            }
        });
    }

    /// By class id. The points that a row lacks are unseen.
    Poses poses() const {
        Poses poses(predictions.size(), std::vector<PointF>(skeletonSizeOf(predictions)));
        for (size_t row = 0; row < poses.size(); ++row)
            for (const Keypoint& point : *predictions[row].keypoints)
                poses[row][point.classId] = point.position;
        return poses;
    }

    Output drawEdges(const Call& call) const {
        const Poses all = poses();
        const size_t pointCount = all.front().size();
        const std::vector<Edge> skeleton = edges && !edges->empty() ? *edges : skeletonOf(pointCount);
        if (skeleton.empty())
            call.note("no skeleton is known for this model's keypoints. Set `edges` to draw one.");
        std::vector<Polygon> lines;
        for (const std::vector<PointF>& pose : all) {
            for (const Edge edge : skeleton) {
                const PointF from = pointNumbered(edge.x, pose), to = pointNumbered(edge.y, pose);
                if (isSeen(from) && isSeen(to)) lines.push_back({truncated(from), truncated(to)});
            }
        }
        return draw([lines = std::move(lines), style = style](Canvas& canvas) {
            for (const Polygon& line : lines) canvas.line(line[0], line[1], style.color, style.thickness);
        });
    }

    static PointF pointNumbered(int number, const std::vector<PointF>& pose) {
        if (number < 1 || number > std::ssize(pose))
            throw FieldError(
                "edges", fmt::format("there is no point {}: the objects have {} keypoints, counted from 1.",
                                     number, pose.size()));
        return pose[number - 1];
    }

    static void drawNumber(Canvas& canvas, const std::string& number, Point center, const Style& style) {
        const TextExtent extent = measureText(number, style.font);
        const Rect text = placedBeside(center, {extent.width, extent.height}, Anchor::Center);
        const Rect plate{text.x - style.padding, text.y - style.padding, text.width + 2 * style.padding,
                         text.height + 2 * style.padding};
        canvas.roundedRectangle(plate, style.radius, style.color, filled);
        canvas.text(number, {text.x, text.bottom()}, style.font, style.textColor);
    }
};

}  // namespace

void addMarkerAnnotators(BlockRegistry& registry) {
    addBlock<DotAnnotator>(registry, {.type = "roboflow_core/dot_visualization",
                                      .title = FM_TR("block", "Dot Visualization"),
                                      .help = FM_TR("block", "Puts a dot on each object."),
                                      .aliases = "DotVisualization"});
    addBlock<TriangleAnnotator>(registry,
                                {.type = "roboflow_core/triangle_visualization",
                                 .title = FM_TR("block", "Triangle Visualization"),
                                 .help = FM_TR("block", "Points at each object with a small triangle."),
                                 .aliases = "TriangleVisualization"});
    addBlock<KeypointAnnotator>(
        registry, {.type = "roboflow_core/keypoint_visualization",
                   .title = FM_TR("block", "Keypoint Visualization"),
                   .help = FM_TR("block", "Draws each object's keypoints, or the skeleton that joins them."),
                   .aliases = "KeypointVisualization"});
}

}  // namespace framemill::blocks
