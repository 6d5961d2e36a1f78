#include "engine/jobs/job_outline.h"

#include <algorithm>
#include <future>
#include <set>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/blocks/blocks.h"
#include "engine/media/image_probe.h"
#include "engine/media/video_probe.h"
#include "engine/workflow/editing/shapes.h"

namespace framemill::jobs {
namespace {

constexpr size_t mostMeasuredInputs = 16;

bool countsAtShapes(const Outline& outline) {
    return std::ranges::any_of(outline.steps(), countsAtShape);
}

/// Lines and zones are about things that move, so stills beside the videos do not matter.
template <class Input>
media::MediaKind countedKindOf(const std::vector<Input>& inputs) {
    using enum media::MediaKind;
    return std::ranges::count(inputs, Video, &Input::kind) > 0 ? Video : Image;
}

/// Its size stays empty if it cannot be read, which the job will report.
MeasuredInput measureInput(const JobInputs& inputs, size_t index) try {
    const media::InputFile& file = inputs.listing.files[index];
    const std::filesystem::path path =
        inputs.listing.root / (inputs.sources.empty() ? file.relativePath : inputs.sources[index]);
    const bool isVideo = file.kind == media::MediaKind::Video;
    return {file.relativePath, file.kind,
            isVideo ? media::probeVideo(path).size : media::probeImage(path).size};
} catch (const InputError&) {
    return {};
}

[[noreturn]] void refuseUnseenShape(const Shape& shape, const MeasuredInput& input) {
    const Size seen = shape.on.size;
    throw Refusal(fmt::format(
        "The {} '{}' lies wholly outside {}, which {} {} x {} pixels, so nothing would be counted. Draw it "
        "anew, or give it points with x below {} and y below {}.",
        shape.kind == Shape::Kind::Line ? "line" : "zone", shape.name, input.path,
        seen == input.size ? "has" : "its step sees as", seen.width, seen.height, seen.width, seen.height));
}

}  // namespace

Outline outlineOf(const JobSettings& settings) {
    std::vector<std::string> perItemInputs;
    perItemInputs.reserve(settings.metadataMapping.size());
    for (const auto& [input, key] : settings.metadataMapping) perItemInputs.push_back(input);
    return {blocks::builtInBlocks(), settings.definition, settings.parameters, std::move(perItemInputs)};
}

void checkShapes(const JobSettings& settings, const std::vector<MeasuredInput>& inputs,
                 const std::stop_token& stop) {
    const Outline outline = outlineOf(settings);
    if (!countsAtShapes(outline)) return;
    const media::MediaKind kind = countedKindOf(inputs);
    std::set<std::pair<int, int>> sizes;
    for (const MeasuredInput& input : inputs) {
        if (input.kind != kind || input.size.area() <= 0) continue;
        if (!sizes.emplace(input.size.width, input.size.height).second) continue;
        for (const Shape& shape : shapesOf(outline, SeenPictures(outline, input.size, stop)))
            if (countsAtShape(*outline.find(shape.step)) && shape.liesWhollyOutside())
                refuseUnseenShape(shape, input);
    }
}

void checkShapes(const JobSettings& settings, const JobInputs& inputs) {
    if (!countsAtShapes(outlineOf(settings))) return;
    const std::vector<media::InputFile>& files = inputs.listing.files;
    const media::MediaKind kind = countedKindOf(files);
    std::vector<size_t> counted;
    for (size_t index = 0; index < files.size(); ++index)
        if (files[index].kind == kind) counted.push_back(index);

    std::vector<std::future<MeasuredInput>> probes(std::min(counted.size(), mostMeasuredInputs));
    for (size_t i = 0; i < probes.size(); ++i)
        probes[i] = std::async(std::launch::async, measureInput, std::cref(inputs),
                               counted[i * counted.size() / probes.size()]);
    std::vector<MeasuredInput> measured(probes.size());
    std::ranges::transform(probes, measured.begin(), [](auto& probe) { return probe.get(); });
    checkShapes(settings, measured);
}

}  // namespace framemill::jobs
