#include "engine/jobs/job_outline.h"

#include <algorithm>
#include <future>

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

std::string describeUnseenShape(const Shape& shape, const MeasuredInput& input) {
    const Size seen = shape.on.size;
    return fmt::format(
        "The {} '{}' lies wholly outside {}, which {} {} x {} pixels, so nothing would be counted. Draw it "
        "anew, or give it points with x below {} and y below {}.",
        shape.kind == Shape::Kind::Line ? "line" : "zone", shape.name, input.path,
        seen == input.size ? "has" : "its step sees as", seen.width, seen.height, seen.width, seen.height);
}

}  // namespace

Outline outlineOf(const JobSettings& settings) {
    std::vector<std::string> perItemInputs;
    perItemInputs.reserve(settings.metadataMapping.size());
    for (const auto& [input, key] : settings.metadataMapping) perItemInputs.push_back(input);
    return {blocks::builtInBlocks(), settings.definition, settings.parameters, std::move(perItemInputs)};
}

ShapeCheck::ShapeCheck(const JobSettings& settings)
    : m_outline(outlineOf(settings)), m_countsAtShapes(countsAtShapes(m_outline)) {}

std::optional<std::string> ShapeCheck::whyNothingCounts(const MeasuredInput& input,
                                                        const std::stop_token& stop) const {
    if (!m_countsAtShapes || input.size.area() <= 0) return std::nullopt;
    const std::scoped_lock lock(m_mutex);
    const std::pair sides(input.size.width, input.size.height);
    if (m_goodSizes.contains(sides)) return std::nullopt;
    for (const Shape& shape : shapesOf(m_outline, SeenPictures(m_outline, input.size, stop)))
        if (countsAtShape(*m_outline.find(shape.step)) && shape.liesWhollyOutside())
            return describeUnseenShape(shape, input);
    m_goodSizes.insert(sides);
    return std::nullopt;
}

void checkShapes(const JobSettings& settings, const std::vector<MeasuredInput>& inputs,
                 const std::stop_token& stop) {
    const ShapeCheck check(settings);
    const media::MediaKind kind = countedKindOf(inputs);
    for (const MeasuredInput& input : inputs)
        if (const auto why = input.kind == kind ? check.whyNothingCounts(input, stop) : std::nullopt)
            throw Refusal(*why);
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
