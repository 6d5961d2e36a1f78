#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "engine/results/export/figure_parts.h"
#include "engine/results/export/markup.h"
#include "engine/results/export/report_figures.h"

namespace framemill::results {
namespace {

/// `scale` takes the video's pixels to the figure.
std::string trackLines(const ExportedObjects& exported, int32_t input, const Legend& legend, double scale) {
    constexpr size_t mostTracks = 150, mostPoints = 30;
    const objects::ObjectSet& set = exported.set;
    std::vector<objects::ObjectIndex> tracks = objects::selectObjects(set, exported.filter);
    std::erase_if(tracks, [&](objects::ObjectIndex index) { return set.objects[index].best.input != input; });
    std::string svg;
    for (size_t at = 0; at < tracks.size(); at += 1 + tracks.size() / mostTracks) {
        const objects::Object& track = set.objects[tracks[at]];
        const auto path = set.sightingsOf(track);
        std::vector<PointF> points;
        for (size_t step = 0; step < path.size(); step += 1 + path.size() / mostPoints) {
            const PointF middle = set.sighting(path[step]).box().center();
            points.push_back({middle.x * scale, middle.y * scale});
        }
        svg += svgShape("polyline", points,
                        fmt::format(R"(class="track" stroke="{}")", legend.colorOf(track.classIndex)));
    }
    return svg;
}

std::string haloedShape(std::string_view element, std::span<const PointF> points) {
    return svgShape(element, points, R"(class="halo")") + svgShape(element, points, R"(class="shape")");
}

/// With a stroke across each end, and an arrow that names the way in.
std::string drawnLine(const objects::Line& line, PointF from, PointF to) {
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    const PointF along{(to.x - from.x) / length, (to.y - from.y) / length};
    const auto at = [&](double ahead, double inward) {
        return PointF{from.x + ahead * along.x + inward * along.y,
                      from.y + ahead * along.y - inward * along.x};
    };
    const double middle = length / 2;
    const std::array body{at(0, -6), at(0, 6), from, to, at(length, 6), at(length, -6)};
    const std::array arrow{at(middle, 0), at(middle, 18), at(middle - 4, 12), at(middle, 18),
                           at(middle + 4, 12)};
    const auto tagAt = [](PointF place, const std::string& text) {
        return svgText({place.x, place.y + 4}, "middle", text, "tag");
    };
    return haloedShape("polyline", body) + haloedShape("polyline", arrow) +
           tagAt(at(middle, 30), line.inName) + tagAt(at(middle, -14), line.name);
}

std::string drawnShapes(const objects::Setup& setup, const objects::Input& video, double scale) {
    const auto pointsOf = [&](const objects::Shape& shape) {
        std::vector<PointF> points = shape.on(video.size());
        for (PointF& point : points) point = {point.x * scale, point.y * scale};
        return points;
    };
    std::string svg;
    for (const objects::Zone& zone : *setup.zones) {
        if (!zone.shape.isFor(video.name)) continue;
        const std::vector<PointF> corners = pointsOf(zone.shape);
        PointF middle;
        for (const PointF corner : corners)
            middle = {middle.x + corner.x / double(corners.size()),
                      middle.y + corner.y / double(corners.size())};
        svg += haloedShape("polygon", corners) + svgText(middle, "middle", zone.name, "tag");
    }
    for (const objects::Line& line : *setup.lines)
        if (const std::vector<PointF> ends = pointsOf(line.shape); line.shape.isFor(video.name))
            svg += drawnLine(line, ends[0], ends[1]);
    return svg;
}

}  // namespace

std::string sceneFigures(ExportRun& run, const ExportedObjects& exported) {
    constexpr size_t mostCameras = 4;
    const objects::ObjectSet& set = exported.set;
    std::map<int32_t, int32_t> videoOfSite;
    for (const objects::Object& object : set.objects)
        if (object.kind == objects::Object::Kind::Track && videoOfSite.size() < mostCameras)
            videoOfSite.try_emplace(set.origins[object.best.input].site, object.best.input);
    if (videoOfSite.empty()) return {};
    const Legend legend(leadingClassesOf(exported));
    std::string html;
    for (const auto& entry : videoOfSite) {
        const objects::Input& video = *set.inputs[entry.second];
        html += drawPicture(run, video, video.pictures.front().frame, [&](const Image& frame) {
            const double scale = figureWidth / frame.size().width;
            const Box view{0, 0, figureWidth, frame.size().height * scale};
            return fmt::format(
                "<figure>{}{}<figcaption>{}</figcaption></figure>", legend.html(),
                svgOf(view, video.name,
                      svgImage(frame, view, 1440) + trackLines(exported, entry.second, legend, scale) +
                          drawnShapes(set.setup, video, scale)),
                asMarkup(exported.say(FM_TR("report", "%1, with up to 150 of its tracks."), video.name)));
        });
    }
    return html.empty() ? ""
                        : "<section><h2>" + exported.say(FM_TR("report", "Where it was counted")) + "</h2>" +
                              html + "</section>";
}

}  // namespace framemill::results
