// The annotators that show the zones, lines and paths that other steps measure against.

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include "engine/blocks/drawing/annotator.h"
#include "engine/blocks/video/polygons.h"
#include "engine/workflow/drawn_shape.h"

namespace framemill::blocks {
namespace {

constexpr Color zoneGreen = Color::fromHex(0x5BB573);

struct PolygonZoneAnnotator : Annotator {
    DrawnShape<Polygons<Point>> zones;
    Color color = zoneGreen;
    double opacity = 0.3;

    void fields(Fields& f) {
        declareImage(f);
        f("zone", zones,
          {.help = FM_TR("block", "The zone's corners in pixels, as [[x, y], ...], or a list of such zones."),
           .required = true,
           .role = FieldRole::Zone});
        declareColor(f, color);
        declareOpacity(f, opacity);
    }

    Output run() const {
        return draw([*this, polygons = zones.on(image.size())](Canvas& canvas) {
            canvas.add(opacity, [&](Canvas& layer) { layer.fill(polygons, color); });
        });
    }
};

struct CountedLineAnnotator : Annotator {
    DrawnShape<Polygon> line;
    Color color = zoneGreen;
    int64_t countIn = 0;
    int64_t countOut = 0;

    void declareLine(Fields& f) {
        declareImage(f);
        f("zone", line,
          {.help = FM_TR("block", "The line's two ends in pixels, as [[x, y], [x, y]]."),
           .required = true,
           .role = FieldRole::Line});
        declareColor(f, color);
    }

    void declareCounts(Fields& f) {
        f("count_in", countIn,
          {.help = FM_TR("block", "How many objects came in, from a Line Counter step.")});
        f("count_out", countOut,
          {.help = FM_TR("block", "How many objects went out, from a Line Counter step.")});
    }

    void check(const Services&) const {
        if (line.points.size() != 2)
            throw FieldError("zone", "a line has two ends. Write it as [[x, y], [x, y]].");
    }

    std::string countsText() const { return fmt::format("in: {}, out: {}", countIn, countOut); }
};

struct LineCounterAnnotator : CountedLineAnnotator {
    int thickness = 2;
    Font font;
    double opacity = 0.3;

    void fields(Fields& f) {
        declareLine(f);
        declareThickness(f, thickness);
        declareFont(f, font);
        declareCounts(f);
        declareOpacity(f, opacity);
    }

    Output run() const {
        return draw([*this, ends = line.on(image.size())](Canvas& canvas) {
            canvas.add(opacity, [&](Canvas& layer) { layer.line(ends[0], ends[1], color, thickness); });
            const std::string counts = countsText();
            const TextExtent extent = measureText(counts, font);
            const Rect centered = placedBeside(ends[0], {extent.width, extent.height}, Anchor::Center);
            canvas.rectangle({centered.x, centered.y, extent.width, extent.height}, white, filled);
            canvas.text(counts, {centered.x, centered.bottom()}, font, black);
        });
    }
};

/// Above the line and as near to its first end as is clear of `taken`; failing that, in the next row.
Rect freePlaceBeside(const Polygon& ends, Size plate, int margin, Size picture, std::span<const Rect> taken) {
    constexpr int placesAlong = 8, rows = 16;
    const auto within = [margin](int wanted, int room) {
        return std::max(std::min(wanted, room - margin), margin);
    };
    Rect place;
    for (int attempt = 0; attempt < placesAlong * rows; ++attempt) {
        const double share = double(attempt % placesAlong) / placesAlong;
        const int row = attempt / placesAlong, rowsDown = row % 2 == 1 ? (row + 1) / 2 : -row / 2;
        const int x = roundToInt(std::lerp(ends[0].x, ends[1].x, share));
        const int y =
            roundToInt(std::lerp(ends[0].y, ends[1].y, share) + (rowsDown - 1) * (plate.height + margin));
        place = {within(x, picture.width - plate.width), within(y, picture.height - plate.height),
                 plate.width, plate.height};
        if (std::ranges::all_of(taken, [&](const Rect& other) { return other.intersected(place).empty(); }))
            break;
    }
    return place;
}

/// Roboflow's centres the counts on the line's first point, and so cuts them off where that is at an edge.
struct CrossingAnnotator : CountedLineAnnotator {
    std::string title;

    void fields(Fields& f) {
        declareLine(f);
        declareCounts(f);
        f("title", title, {.help = FM_TR("block", "What to call the line. If empty, this step's name.")});
    }

    Output run(Call& call) const {
        const Size size = image.size();
        const double scale = std::max(std::min(size.width, size.height) / 900.0, 0.5);
        const Font font{scale, std::max(roundToInt(1.6 * scale), 1)};
        const Polygon ends = line.on(size);
        const std::string text = fmt::format("{}  {}", title.empty() ? call.stepName() : title, countsText());
        const TextExtent extent = measureText(text, font);
        const int margin = extent.height / 2;
        const Rect plate = freePlaceBeside(ends, {extent.width + 2 * margin, extent.height + 2 * margin},
                                           margin, size, captionsOn(image));
        const auto drawing = [=, color = color, earlier = captionsOn(image)](Canvas& canvas) {
            canvas.beneath(earlier,
                           [&](Canvas& ground) { ground.line(ends[0], ends[1], color, font.thickness + 1); });
            canvas.fill(plate, white);
            canvas.text(text, {plate.x + margin, plate.bottom() - margin}, font, black);
        };
        return {drawnOn(image, drawing, plate)};
    }
};

struct ReferencePathAnnotator : Annotator {
    Polygon path;
    Color color = zoneGreen;
    int thickness = 2;

    void fields(Fields& f) {
        declareImage(f);
        f("reference_path", path,
          {.help = FM_TR("block", "The path's points in pixels, as [[x, y], ...]."),
           .required = true,
           .role = FieldRole::Path});
        declareColor(f, color);
        declareThickness(f, thickness);
    }

    Output run() const {
        return draw([*this](Canvas& canvas) { canvas.path(path, color, thickness); });
    }
};

}  // namespace

void addZoneAnnotators(BlockRegistry& registry) {
    addBlock<PolygonZoneAnnotator>(registry, {.type = "roboflow_core/polygon_zone_visualization",
                                              .title = FM_TR("block", "Polygon Zone Visualization"),
                                              .help = FM_TR("block", "Highlights a zone of the image.")});
    addBlock<LineCounterAnnotator>(
        registry, {.type = "roboflow_core/line_counter_visualization",
                   .title = FM_TR("block", "Line Counter Visualization"),
                   .help = FM_TR("block", "Draws a counting line and how many objects have crossed it.")});
    addBlock<CrossingAnnotator>(registry,
                                {.type = "framemill/crossing_visualization",
                                 .title = FM_TR("block", "Crossing Visualization"),
                                 .help = FM_TR("block",
                                               "Draws a counting line with its name and counts, inside the "
                                               "picture and clear of other lines' counts.")});
    addBlock<ReferencePathAnnotator>(
        registry, {.type = "roboflow_core/reference_path_visualization",
                   .title = FM_TR("block", "Reference Path Visualization"),
                   .help = FM_TR("block", "Draws the path that objects are expected to follow.")});
}

}  // namespace framemill::blocks
