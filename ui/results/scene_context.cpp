#include "ui/results/scene_context.h"

#include <algorithm>
#include <map>

#include "ui/base/text.h"

namespace framemill::ui {
namespace {

std::vector<Trail> trailsUpTo(const Scene& scene, const results::objects::ObjectSet& set,
                              const results::objects::Input& input, int32_t picture) {
    constexpr int32_t picturesBack = 60;
    std::map<int64_t, Trail> byTrack;
    for (const results::Prediction& shown : scene.predictions)
        if (shown.trackerId) byTrack[*shown.trackerId].className = toQString(shown.className);
    for (const results::objects::Sighting& sighting : input.sightings)
        if (sighting.picture <= picture && sighting.picture > picture - picturesBack &&
            sighting.output == set.output && byTrack.contains(sighting.track))
            byTrack[sighting.track].points << toQRect(sighting.box()).center();
    std::vector<Trail> trails;
    trails.reserve(byTrack.size());
    for (auto& [track, trail] : byTrack) trails.push_back(std::move(trail));
    return trails;
}

}  // namespace

void addContext(Scene& scene, const results::objects::ObjectSet& set) {
    const std::optional<int32_t> index = set.findInput(scene.row.input);
    if (!index) return;
    const results::objects::Input& input = *set.inputs[*index];
    if (const double time = set.origins[*index].start + scene.row.timestamp; results::objects::hasDate(time))
        scene.captureTime = toQString(results::objects::timeText(time));
    if (!input.isVideo) return;

    const Size size{scene.picture.size.width(), scene.picture.size.height()};
    for (const results::objects::Line& line : *set.setup.lines)
        if (line.shape.isFor(input.name))
            scene.shapes.push_back({{Shape::Kind::Line, line.name, line.shape.on(size)},
                                    {toQString(line.inName), toQString(line.outName)}});
    for (const results::objects::Zone& zone : *set.setup.zones)
        if (zone.shape.isFor(input.name))
            scene.shapes.push_back({{Shape::Kind::Zone, zone.name, zone.shape.on(size)}, WayNames()});
    const auto picture = std::ranges::lower_bound(input.pictures, scene.row.frame.value_or(0), {},
                                                  &results::objects::Picture::frame);
    if (scene.output == set.setup.output)
        scene.trails = trailsUpTo(scene, set, input, int32_t(picture - input.pictures.begin()));
}

}  // namespace framemill::ui
