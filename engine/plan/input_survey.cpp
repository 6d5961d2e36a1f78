#include "engine/plan/input_survey.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>

#include "engine/base/errors.h"
#include "engine/media/image_probe.h"
#include "engine/media/video_index.h"

namespace framemill::plan {
namespace {

/// A few seconds of reading.
constexpr int64_t quickVideoBytes = int64_t{2} << 30;
/// They mostly wait for the disk, so their number does not depend on the cores.
constexpr size_t probingThreads = 8;

bool shouldCountFrames(const media::InputListing& listing, FrameCounts frameCounts) {
    if (frameCounts != FrameCounts::CountedIfQuick) return frameCounts == FrameCounts::Counted;
    int64_t bytes = 0;
    for (const media::InputFile& file : listing.files)
        bytes += file.kind == media::MediaKind::Video ? file.size : 0;
    return bytes <= quickVideoBytes;
}

}  // namespace

void probeInput(SurveyedInput& input, const std::filesystem::path& file, bool countsFrames,
                const std::stop_token& stop) {
    if (input.input.kind == media::MediaKind::Image) {
        const media::ImageInfo info = media::probeImage(file);
        input.size = info.size;
        input.decodedBytes = int64_t(info.memory);
        input.isCpuOnly = info.isUnusualJpeg;
        return;
    }
    const media::VideoInfo info = media::probeVideo(file);
    input.size = info.size;
    input.decodedBytes = 3 * info.size.area();
    input.isCpuOnly = info.isCpuOnly;
    input.fps = info.isRateKnown ? info.fps : 0;
    input.sourceFrames = info.frameCountHint;
    if (!countsFrames && info.frameCountHint > 0) return;
    const media::VideoIndex index(file, stop);
    std::vector<double> times(index.frameCount());
    for (int64_t frame = 0; frame < index.frameCount(); ++frame) times[frame] = index.timestamp(frame);
    input.sourceFrames = index.frameCount();
    input.frameTimes = std::make_shared<const std::vector<double>>(std::move(times));
    input.areFramesExact = index.isSeekable();
}

int64_t SurveyedInput::items(const jobs::JobSettings& settings) const {
    const double maxVideoFps = settings.maxVideoFps, rate = fpsIn(settings);
    if (input.kind == media::MediaKind::Image || maxVideoFps <= 0 || rate <= 0) return sourceFrames;
    if (!frameTimes || fps <= 0)
        return int64_t(std::ceil(double(sourceFrames) * std::min(maxVideoFps / rate, 1.0)));
    const std::vector<double>& times = *frameTimes;
    int64_t count = 0;
    for (size_t frame = 0; frame < times.size(); ++frame)
        count += frame == 0 || media::isSampled(times[frame], times[frame - 1], maxVideoFps);
    return count;
}

std::filesystem::path InputSurvey::fileOf(const jobs::PendingInput& input) const {
    return root / (input.source.empty() ? input.path : input.source);
}

InputSurvey surveyInputs(const jobs::JobInputs& inputs, FrameCounts frameCounts, const std::stop_token& stop,
                         InputProbe probe) {
    const media::InputListing& listing = inputs.listing;
    InputSurvey survey{
        .root = listing.root, .unreadableFolders = listing.unreadableFolders, .skipped = listing.skipped};
    const bool counts = shouldCountFrames(listing, frameCounts);
    std::vector<SurveyedInput> all(listing.files.size());
    std::vector<std::unique_ptr<InputError>> errors(all.size());
    std::atomic<size_t> next = 0;
    const auto probeSome = [&] {
        for (size_t i = next++; i < all.size(); i = next++) {
            if (stop.stop_requested()) throw Stopped();
            const media::InputFile& file = listing.files[i];
            all[i].input = {file.relativePath, inputs.sources.empty() ? "" : inputs.sources[i], file.kind,
                            file.modified};
            all[i].fileBytes = file.size;
            try {
                probe(all[i], survey.fileOf(all[i].input), counts, stop);
            } catch (const InputError& error) {
                errors[i] = std::make_unique<InputError>(error);
            }
        }
    };
    std::vector<std::future<void>> threads(std::min(probingThreads, all.size()));
    for (std::future<void>& thread : threads) thread = std::async(std::launch::async, probeSome);
    for (std::future<void>& thread : threads) thread.get();

    for (size_t i = 0; i < all.size(); ++i) {
        if (const InputError* error = errors[i].get())
            survey.unreadable.push_back(
                {all[i].input.path, all[i].input.kind, std::nullopt, error->cause(), error->what()});
        else
            survey.inputs.push_back(std::move(all[i]));
    }
    return survey;
}

}  // namespace framemill::plan
