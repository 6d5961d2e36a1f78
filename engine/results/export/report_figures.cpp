#include "engine/results/export/report_figures.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/media/image_encoder.h"
#include "engine/results/class_colors.h"
#include "engine/results/export/digest.h"
#include "engine/results/export/markup.h"
#include "engine/results/input_reader.h"

namespace framemill::results {
namespace {

constexpr double figureWidth = 720;
constexpr size_t mostColors = 7;
constexpr const char* colorOfOthers = "#A3ABB8";

/// The leading classes in their colours, and all others in grey.
class Legend {
public:
    explicit Legend(const objects::Table& folded) : m_classes(folded.columns) {}

    std::string colorOf(int64_t classIndex) const {
        const auto found = std::ranges::find(m_classes, classIndex, &objects::Heading::key);
        return found == m_classes.end() || classIndex == keyOfOthers ? colorOfOthers
                                                                     : cssColorOf(found->label);
    }
    std::string html() const {
        std::string items;
        for (const objects::Heading& each : m_classes)
            items += fmt::format(R"(<span><i style="background:{}"></i>{}</span>)", colorOf(each.key),
                                 asMarkup(each.label));
        return R"(<p class="legend">)" + items + "</p>";
    }

private:
    std::vector<objects::Heading> m_classes;
};

objects::Table leadingClassesOf(const ExportedObjects& exported,
                                objects::Dimension rows = objects::Dimension::None, int64_t seconds = 1) {
    return withLeadingColumns(objects::tabulate(exported.set, {.rows = rows,
                                                               .columns = objects::Dimension::Class,
                                                               .intervalSeconds = seconds,
                                                               .filter = exported.filter}),
                              mostColors, exported.say);
}

std::string svgOf(const Box& view, std::string_view label, std::string_view content) {
    return fmt::format(R"(<svg viewBox="{:.1f} {:.1f} {:.1f} {:.1f}" role="img" aria-label="{}">{}</svg>)",
                       view.x1, view.y1, view.width(), view.height(), asMarkup(label), content);
}

std::string svgText(PointF place, std::string_view anchor, std::string_view text,
                    std::string_view look = "axis") {
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" class="{}">{}</text>)", place.x,
                       place.y, anchor, look, asMarkup(text));
}

std::string svgShape(std::string_view element, std::span<const PointF> points, std::string_view attributes) {
    std::string list;
    for (const PointF point : points) list += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
    return fmt::format(R"(<{} points="{}" {}/>)", element, list, attributes);
}

/// It fills `place`, and is made small enough for a page.
std::string svgImage(const Image& image, const Box& place, int longestSide) {
    constexpr int quality = 80;
    const Size size = image.size();
    const double factor = std::min(1.0, double(longestSide) / std::max(size.width, size.height));
    const Image small = image.resized(
        {std::max(roundToInt(size.width * factor), 1), std::max(roundToInt(size.height * factor), 1)});
    return fmt::format(
        R"(<image x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" preserveAspectRatio="none" )"
        R"(href="data:image/jpeg;base64,{}"/>)",
        place.x1, place.y1, place.width(), place.height(),
        toBase64(media::encodeImage(small, media::ImageFormat::Jpeg, quality)));
}

/// What `draw` makes of a picture, or nothing.
std::string drawPicture(ExportRun& run, const objects::Input& input, int64_t frame,
                        const std::function<std::string(const Image&)>& draw) {
    if (run.stop().stop_requested()) throw Stopped();
    try {
        return draw(InputReader(run).pictureOf(
            {.input = input.name, .frame = input.isVideo ? std::optional(frame) : std::nullopt}));
    } catch (const InputError&) {
        run.note("Some files could not be read, so the report lacks their pictures.");
        return {};
    }
}

/// The least of 1, 2, 5, 10 and so on that reaches `least`.
double roundStep(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= least) return factor * power;
    return 10 * power;
}

/// The time that the files cover, by the clock if any has one.
std::pair<double, double> coveredTime(const objects::ObjectSet& set) {
    const bool hasDates =
        std::ranges::any_of(set.origins, objects::hasDate, &objects::ObjectSet::Origin::start);
    double first = NAN, last = NAN;
    for (size_t index = 0; index < set.inputs.size(); ++index)
        if (const double start = set.origins[index].start; objects::hasDate(start) == hasDates) {
            first = std::fmin(first, start);
            last = std::fmax(last, start + set.inputs[index]->pictures.back().seconds);
        }
    return {first, last};
}

/// A bar's seconds, and their name.
std::pair<int64_t, std::string> barLengthFor(double seconds, const Wording& say) {
    constexpr int64_t mostBars = 60, day = 86400;
    constexpr std::array<std::pair<int64_t, const char*>, 8> lengths{{{1, FM_TR("report", "second")},
                                                                      {10, FM_TR("report", "10 seconds")},
                                                                      {60, FM_TR("report", "minute")},
                                                                      {300, FM_TR("report", "5 minutes")},
                                                                      {900, FM_TR("report", "15 minutes")},
                                                                      {3600, FM_TR("report", "hour")},
                                                                      {day, FM_TR("report", "day")},
                                                                      {7 * day, FM_TR("report", "week")}}};
    for (const auto& [length, name] : lengths)
        if (seconds <= double(length * mostBars)) return {length, say(name)};
    const auto days = int64_t(roundStep(seconds / day / mostBars));
    return {days * day, say(FM_TR("report", "%1 days"), days)};
}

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

/// The leading classes take turns, and each gives objects at even steps of its confidences.
std::vector<objects::ObjectIndex> chooseSamples(const ExportedObjects& exported) {
    constexpr size_t mostSamples = 12;
    const objects::ObjectSet& set = exported.set;
    std::vector<objects::ObjectIndex> all = objects::selectObjects(set, exported.filter), chosen;
    objects::sortLeastSureFirst(set, all);
    std::vector<std::vector<objects::ObjectIndex>> classes(set.classNames.size());
    for (auto index = all.rbegin(); index != all.rend(); ++index)
        classes[set.objects[*index].classIndex].push_back(*index);
    std::ranges::stable_sort(classes, std::greater(), [](const auto& members) { return members.size(); });
    classes.resize(std::min(classes.size(), mostColors - 1));
    std::vector<size_t> shares(classes.size());
    for (size_t round = 0, given = 0; round < mostSamples; ++round)
        for (size_t at = 0; at < classes.size() && given < mostSamples; ++at)
            if (round < classes[at].size()) {
                ++shares[at];
                ++given;
            }
    for (size_t at = 0; at < classes.size(); ++at)
        for (size_t step = 0; step < shares[at]; ++step)
            chosen.push_back(classes[at][(2 * step + 1) * classes[at].size() / (2 * shares[at])]);
    return chosen;
}

/// The box with its surroundings; for a classifier's answer, the whole picture.
std::string sampleSvg(const Image& picture, const Box& box, const std::string& className) {
    const Size size = picture.size();
    Rect region = Rect::covering(size);
    if (box.area() > 0) {
        const double width = std::max({1.6 * box.width(), 1.6 * box.height() * 4 / 3, 120.0});
        region.width = std::clamp(roundToInt(width), 1, size.width);
        region.height = std::clamp(roundToInt(width * 3 / 4), 1, size.height);
        region.x = std::clamp(roundToInt(box.center().x - region.width / 2.0), 0, size.width - region.width);
        region.y =
            std::clamp(roundToInt(box.center().y - region.height / 2.0), 0, size.height - region.height);
    }
    std::string svg = svgImage(picture.cropped(region, "sample"), Box::around(region), 480);
    const std::array<PointF, 4> corners{
        {{box.x1, box.y1}, {box.x2, box.y1}, {box.x2, box.y2}, {box.x1, box.y2}}};
    if (box.area() > 0)
        svg += svgShape("polygon", corners, R"(class="halo")") +
               svgShape("polygon", corners,
                        fmt::format(R"(class="shape" style="stroke:{}")", cssColorOf(className)));
    return svgOf(Box::around(region), className, svg);
}

}  // namespace

std::string cssColorOf(const std::string& className) {
    return fmt::format("#{:06X}", classColorOf(className));
}

std::string chartFigure(const ExportedObjects& exported) {
    const Wording& say = exported.say;
    constexpr double left = 48, top = 10, bottom = 190;
    const auto [first, last] = coveredTime(exported.set);
    if (!(last - first >= 2)) return {};
    const auto [length, lengthName] = barLengthFor(last - first, say);
    const objects::Table table = leadingClassesOf(exported, objects::Dimension::Interval, length);
    const Legend legend(table);
    const int64_t firstBar = int64_t(first) / length, bars = int64_t(last) / length - firstBar + 1;
    const auto barOf = [&](size_t row) { return table.rows[row].key / length - firstBar; };
    int64_t highest = 0, shown = 0, all = 0;
    for (size_t row = 0; row < table.rows.size(); ++row) {
        all += table.rowTotal(row);
        if (barOf(row) < 0 || barOf(row) >= bars) continue;
        shown += table.rowTotal(row);
        highest = std::max(highest, table.rowTotal(row));
    }
    if (highest == 0) return {};
    const auto tick = int64_t(roundStep(std::max(double(highest) / 4, 1.0)));
    const int64_t ceiling = (highest + tick - 1) / tick * tick;
    const double unit = (bottom - top) / double(ceiling), slot = (figureWidth - left) / double(bars);
    std::string svg;
    for (int64_t count = 0; count <= ceiling; count += tick) {
        const double y = bottom - double(count) * unit;
        svg += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/>)", left, y, figureWidth) +
               svgText({left - 8, y + 4}, "end", formatCount(count));
    }
    for (size_t row = 0; row < table.rows.size(); ++row) {
        if (barOf(row) < 0 || barOf(row) >= bars) continue;
        const double x = left + double(barOf(row)) * slot;
        svg += fmt::format(R"(<path class="rule" d="M{:.1f} {}h{:.1f}"/>)", x, bottom + 1, slot);
        double y = bottom;
        for (size_t column = 0; column < table.columns.size(); ++column) {
            const double height = double(table.at(row, column)) * unit;
            y -= height;
            if (height > 0)
                svg += fmt::format(
                    R"(<rect class="mark" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)",
                    x + 0.15 * slot, y, 0.7 * slot, height, legend.colorOf(table.columns[column].key));
        }
    }
    const auto barsWithRoom = int64_t(std::ceil((figureWidth - left - 110) / slot));
    const auto barsPerLabel = int64_t(std::ceil(135 / slot));
    for (int64_t bar = 0; bar < barsWithRoom; bar += barsPerLabel) {
        const double x = left + double(bar) * slot;
        svg += fmt::format(R"(<path class="rule" d="M{:.1f} {}v6"/>)", x, bottom) +
               svgText({x, bottom + 20}, "start",
                       textOfCell(Sheet::Time{double((firstBar + bar) * length),
                                              length >= 86400 && objects::hasDate(first)}));
    }
    const std::string title = withBound(
        say(FM_TR("report", "%1 per %2"), titleOfUnit(table.unit, say), lengthName), table.bound, say);
    return fmt::format(
        "<section><h2>{}</h2><figure>{}{}<figcaption>{} {}</figcaption></figure></section>", title,
        legend.html(), svgOf({0, 0, figureWidth, bottom + 28}, title, svg),
        say(FM_TR("report", "The bold baseline marks the times that have files.")),
        shown < all ? say(FM_TR("report", "Not shown, for lack of a date: %1."), all - shown) : "");
}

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

std::string sampleFigures(ExportRun& run, const ExportedObjects& exported) {
    const objects::ObjectSet& set = exported.set;
    std::string html;
    for (const objects::ObjectIndex index : chooseSamples(exported)) {
        const objects::Object& object = set.objects[index];
        const objects::Input& input = set.inputOf(object.best);
        const std::string& name = set.classNames[object.classIndex];
        const objects::Picture& picture = set.pictureOf(object.best);
        html += drawPicture(run, input, picture.frame, [&](const Image& image) {
            return fmt::format(
                "<figure>{}<figcaption><b>{}</b> {}<br>{}{}</figcaption></figure>",
                sampleSvg(image, set.sighting(object.best).box(), name), asMarkup(name),
                object.verdict == Verdict::Right ? exported.say(FM_TR("report", "confirmed"))
                                                 : fmt::format("{:.0f}%", 100 * object.confidence),
                asMarkup(input.name), input.isVideo ? ", " + objects::timeText(picture.seconds) : "");
        });
    }
    if (html.empty()) return {};
    return fmt::format(
        R"(<section><h2>{}</h2><p class="muted">{}</p><div class="samples">{}</div></section>)",
        exported.say(FM_TR("report", "Sample pictures")),
        exported.say(FM_TR(
            "report", "Of the most frequent classes, from sure to unsure, with the model's confidence.")),
        html);
}

}  // namespace framemill::results
