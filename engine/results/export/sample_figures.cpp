#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "engine/base/units.h"
#include "engine/results/export/digest.h"
#include "engine/results/export/figure_parts.h"
#include "engine/results/export/markup.h"
#include "engine/results/export/report_figures.h"

namespace framemill::results {
namespace {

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
