#include "engine/results/export/figure_parts.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/media/image_encoder.h"
#include "engine/results/class_colors.h"
#include "engine/results/export/digest.h"
#include "engine/results/export/markup.h"
#include "engine/results/export/report_figures.h"
#include "engine/results/input_reader.h"

namespace framemill::results {
namespace {

constexpr const char* colorOfOthers = "#A3ABB8";

}  // namespace

std::string cssColorOf(const std::string& className) {
    return fmt::format("#{:06X}", classColorOf(className));
}

std::string Legend::colorOf(int64_t classIndex) const {
    const auto found = std::ranges::find(m_classes, classIndex, &objects::Heading::key);
    return found == m_classes.end() || classIndex == keyOfOthers ? colorOfOthers : cssColorOf(found->label);
}

std::string Legend::html() const {
    std::string items;
    for (const objects::Heading& each : m_classes)
        items += fmt::format(R"(<span><i style="background:{}"></i>{}</span>)", colorOf(each.key),
                             asMarkup(each.label));
    return R"(<p class="legend">)" + items + "</p>";
}

objects::Table leadingClassesOf(const ExportedObjects& exported, objects::TableRequest request) {
    request.columns = objects::Dimension::Class;
    request.filter = exported.filter;
    return withLeadingColumns(objects::tabulate(exported.set, request), mostColors, exported.say);
}

std::string svgOf(const Box& view, std::string_view label, std::string_view content) {
    return fmt::format(R"(<svg viewBox="{:.1f} {:.1f} {:.1f} {:.1f}" role="img" aria-label="{}">{}</svg>)",
                       view.x1, view.y1, view.width(), view.height(), asMarkup(label), content);
}

std::string svgText(PointF place, std::string_view anchor, std::string_view text, std::string_view look) {
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" class="{}">{}</text>)", place.x,
                       place.y, anchor, look, asMarkup(text));
}

std::string svgShape(std::string_view element, std::span<const PointF> points, std::string_view attributes) {
    std::string list;
    for (const PointF point : points) list += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
    return fmt::format(R"(<{} points="{}" {}/>)", element, list, attributes);
}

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

double roundStep(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= least) return factor * power;
    return 10 * power;
}

}  // namespace framemill::results
