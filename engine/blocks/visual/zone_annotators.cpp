// The annotators that show the zones, lines and paths that other steps measure against.

#include <fmt/format.h>

#include "engine/blocks/drawing/annotator.h"
#include "engine/blocks/video/polygons.h"

namespace framemill::blocks {
namespace {

constexpr Color zoneGreen = Color::fromHex(0x5BB573);

struct PolygonZoneAnnotator : Annotator {
    Polygons<Point> zones;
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
        return draw([*this](Canvas& canvas) {
            canvas.add(opacity, [&](Canvas& layer) { layer.fill(zones, color); });
        });
    }
};

struct LineCounterAnnotator : Annotator {
    Polygon line;
    Color color = zoneGreen;
    int thickness = 2;
    Font font;
    int64_t countIn = 0;
    int64_t countOut = 0;
    double opacity = 0.3;

    void fields(Fields& f) {
        declareImage(f);
        f("zone", line,
          {.help = FM_TR("block", "The line's two ends in pixels, as [[x, y], [x, y]]."),
           .required = true,
           .role = FieldRole::Line});
        declareColor(f, color);
        declareThickness(f, thickness);
        declareFont(f, font);
        f("count_in", countIn,
          {.help = FM_TR("block", "How many objects came in, from a Line Counter step.")});
        f("count_out", countOut,
          {.help = FM_TR("block", "How many objects went out, from a Line Counter step.")});
        declareOpacity(f, opacity);
    }

    void check(const Services&) const {
        if (line.size() != 2) throw FieldError("zone", "a line has two ends. Write it as [[x, y], [x, y]].");
    }

    Output run() const {
        return draw([*this](Canvas& canvas) {
            canvas.add(opacity, [&](Canvas& layer) { layer.line(line[0], line[1], color, thickness); });
            const std::string counts = fmt::format("in: {}, out: {}", countIn, countOut);
            const TextExtent extent = measureText(counts, font);
            const Rect centered = placedBeside(line[0], {extent.width, extent.height}, Anchor::Center);
            canvas.rectangle({centered.x, centered.y, extent.width, extent.height}, white, filled);
            canvas.text(counts, {centered.x, centered.bottom()}, font, black);
        });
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
    addBlock<ReferencePathAnnotator>(
        registry, {.type = "roboflow_core/reference_path_visualization",
                   .title = FM_TR("block", "Reference Path Visualization"),
                   .help = FM_TR("block", "Draws the path that objects are expected to follow.")});
}

}  // namespace framemill::blocks
