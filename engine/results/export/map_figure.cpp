#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/units.h"
#include "engine/results/export/figure_parts.h"
#include "engine/results/export/markup.h"
#include "engine/results/export/report_figures.h"

namespace framemill::results {
namespace {

/// From degrees to the figure, with north up.
class MapView {
public:
    explicit MapView(const std::vector<media::GeoPoint>& points) : m_origin(points.front()) {
        constexpr double margin = 24, mostHeight = 620, leastMetres = 20;
        Box bounds;
        for (const media::GeoPoint point : points) {
            const PointF at = objects::metresBetween(m_origin, point);
            bounds = {std::min(bounds.x1, at.x), std::min(bounds.y1, at.y), std::max(bounds.x2, at.x),
                      std::max(bounds.y2, at.y)};
        }
        m_middle = bounds.center();
        m_scale = std::min((figureWidth - 2 * margin) / std::max(bounds.width(), leastMetres),
                           (mostHeight - 2 * margin) / std::max(bounds.height(), leastMetres));
        m_height = std::max(bounds.height() * m_scale + 2 * margin, mostHeight / 3);
    }

    Box bounds() const { return {0, 0, figureWidth, m_height}; }
    PointF pointOf(media::GeoPoint position) const {
        const PointF at = objects::metresBetween(m_origin, position);
        return {figureWidth / 2 + (at.x - m_middle.x) * m_scale,
                m_height / 2 - (at.y - m_middle.y) * m_scale};
    }
    std::string outlineOf(const std::vector<media::GeoPoint>& corners, std::string_view look) const {
        std::vector<PointF> points;
        std::ranges::transform(corners, std::back_inserter(points),
                               [&](media::GeoPoint corner) { return pointOf(corner); });
        return svgShape("polygon", points, fmt::format(R"(class="{}")", look));
    }
    std::string scaleAndNorth() const {
        const double metres = roundStep(60 / m_scale), y = m_height - 12;
        return fmt::format(R"(<path class="rule" d="M12 {:.1f}v4h{:.1f}v-4"/>)", y - 4, metres * m_scale) +
               svgText(
                   {20 + metres * m_scale, y}, "start",
                   metres < 1000 ? fmt::format("{:g} m", metres) : fmt::format("{:g} km", metres / 1000)) +
               svgText({figureWidth - 12, 20}, "end", "↑ N");
    }

private:
    media::GeoPoint m_origin;
    PointF m_middle;
    double m_scale = 1;
    double m_height = 0;
};

/// Only a picture that is a map lies flat enough for three corners to place it.
std::string mapBackground(ExportRun& run, const objects::ObjectSet& set, const MapView& view) {
    constexpr size_t mostPictures = 4, mostFootprints = 500;
    std::string svg;
    const size_t step = 1 + set.inputs.size() / mostFootprints;
    for (size_t index = 0; index < set.inputs.size(); index += step) {
        const objects::Input& input = *set.inputs[index];
        const std::vector<media::GeoPoint> corners = input.ground.footprint();
        if (corners.empty()) continue;
        svg += view.outlineOf(corners, "footprint");
        if (input.ground.pose || set.inputs.size() > mostPictures) continue;
        svg += drawPicture(run, input, 0, [&](const Image& image) {
            const PointF origin = view.pointOf(corners[0]), right = view.pointOf(corners[1]),
                         down = view.pointOf(corners[3]);
            return fmt::format("<g transform=\"matrix({} {} {} {} {} {})\">{}</g>", right.x - origin.x,
                               right.y - origin.y, down.x - origin.x, down.y - origin.y, origin.x, origin.y,
                               svgImage(image, {0, 0, 1, 1}, 1600));
        });
    }
    return svg;
}

}  // namespace

std::string mapFigure(ExportRun& run, const ExportedObjects& exported) {
    const objects::ObjectSet& set = exported.set;
    std::vector<objects::ObjectIndex> placed = objects::selectObjects(set, exported.filter);
    std::erase_if(placed, [&](objects::ObjectIndex index) { return set.objects[index].place < 0; });
    if (placed.empty()) return {};
    std::vector<media::GeoPoint> extent, area;
    std::vector<float> radii;
    for (const objects::ObjectIndex index : placed) {
        extent.push_back(set.placeOf(set.objects[index])->position);
        radii.push_back(set.placeOf(set.objects[index])->radius);
    }
    // An oblique photo reaches almost to the horizon, and would shrink all else.
    for (const auto& input : set.inputs)
        if (!input->ground.pose) std::ranges::copy(input->ground.footprint(), std::back_inserter(extent));
    for (const PointF corner : set.setup.area) area.push_back({corner.y, corner.x});
    const MapView view(extent);
    const Legend legend(leadingClassesOf(exported));
    std::string svg = mapBackground(run, set, view) + view.outlineOf(area, "area");
    // One dot stands for all that it would hide, so that the file stays small.
    std::set<std::pair<int, int>> taken;
    for (const objects::ObjectIndex index : placed) {
        const PointF at = view.pointOf(set.placeOf(set.objects[index])->position);
        if (taken.emplace(int(at.x / 3), int(at.y / 3)).second)
            svg +=
                fmt::format(R"(<circle class="dot" cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}"/>)", at.x, at.y,
                            placed.size() < 1000 ? 4 : 2, legend.colorOf(set.objects[index].classIndex));
    }
    const auto middle = radii.begin() + std::ssize(radii) / 2;
    std::ranges::nth_element(radii, middle);
    const Wording& say = exported.say;
    return fmt::format(
        R"(<section><h2>{}</h2><figure class="map">{}{}<figcaption>{} {}</figcaption></figure></section>)",
        say(FM_TR("report", "Map")), legend.html(),
        svgOf(view.bounds(), say(FM_TR("report", "Map")), svg + view.scaleAndNorth()),
        say(FM_TR("report",
                  "%1 object(s) near %2 (latitude, longitude). Half of the positions are known to %3 m or "
                  "better. Outlines show what the pictures cover."),
            std::ssize(placed),
            fmt::format("{:.5f}, {:.5f}", extent.front().latitude, extent.front().longitude),
            fmt::format("{:.1f}", *middle)),
        area.empty() ? "" : say(FM_TR("report", "The dashed one is the area of interest.")));
}

}  // namespace framemill::results
