#include "engine/plan/gpu_rates.h"

#include <algorithm>
#include <cstdlib>

#include <opencv2/imgproc.hpp>

#include "engine/base/files.h"
#include "engine/base/os/file.h"
#include "engine/base/os/folders.h"
#include "engine/media/image_decoder.h"
#include "engine/media/image_encoder.h"
#include "engine/media/video_decoder_pool.h"
#include "engine/media/video_writer.h"
#include "engine/models/gpu.h"
#include "engine/models/networks/network.h"
#include "engine/models/networks/yardstick.h"
#include "engine/plan/part_rates.h"
#include "engine/plan/scratch_folder.h"
#include "engine/vision/opencv.h"
#include "engine/workflow/json.h"

namespace fs = std::filesystem;

namespace framemill::plan {
namespace {

constexpr Size specimenSize{1920, 1080};
constexpr double secondsPerRate = 0.25;

/// With as much detail as a photo: its JPEG takes about three bits a pixel.
Image specimen() {
    cv::Mat coarse(specimenSize.height / 6, specimenSize.width / 6, CV_8UC3), smooth;
    cv::RNG(1).fill(coarse, cv::RNG::UNIFORM, 64, 192);
    cv::resize(coarse, smooth, toCv(specimenSize));
    return {hostPixels(smooth), "specimen"};
}

double yardstickRate(models::Gpu& gpu, const Image& picture, const fs::path& folder) {
    constexpr int batch = 16, side = 640;
    const auto network =
        gpu.loadNetwork(models::writeYardstick(folder / "yardstick.onnx"), [] { return batch; });
    const Image onGpu(gpu.upload(picture.read()), "specimen");
    const std::vector items(
        batch, models::NetworkInputs{{"picture", models::PlacedPicture{&onGpu, {0, 0, side, side}}}});
    const auto infer = [&] { return int(network->run(items, {}).size()); };
    return rateOf(models::Gpu::concurrentBatches, secondsPerRate, [&] { return infer; });
}

double jpegRate(models::Gpu& gpu, const Image& picture, const fs::path& folder) {
    const std::vector files(4, folder / "specimen.jpg");
    replaceFile(files.front(), media::encodeImage(picture, media::ImageFormat::Jpeg));
    const media::ImageDecoder decoder(&gpu);
    const auto decode = [&] { return int(decoder.decode(files).size()); };
    return rateOf(std::min(decoder.preferredThreads(), 6), secondsPerRate, [&] { return decode; });
}

fs::path writeSpecimenVideo(const Image& picture, const fs::path& folder) {
    constexpr int frames = 16;
    std::vector<media::VideoPicture> pictures;
    for (int frame = 0; frame < frames; ++frame) {
        cv::Mat panned;
        cv::copyMakeBorder(picture.read().colRange(frame, specimenSize.width).clone(), panned, 0, 0, 0, frame,
                           cv::BORDER_REFLECT);
        pictures.emplace_back(Image(hostPixels(panned), "frame"), frame / 30.0);
    }
    // Repeated, so that opening it counts for little.
    const std::vector segments(8, folder / "segment");
    media::writeVideoSegment(segments.front(), {specimenSize, 30}, std::move(pictures));
    media::joinVideoSegments(segments, folder / "specimen.mp4");
    return folder / "specimen.mp4";
}

double videoRate(const fs::path& video, const media::VideoReadOptions& options, int streams) {
    const auto read = [&] {
        int frames = 0;
        for (media::VideoReader reader(video, options); reader.next();) ++frames;
        return frames;
    };
    return rateOf(streams, secondsPerRate, [&] { return read; });
}

GpuRates measureRates(models::Gpu& gpu) {
    const ScratchFolder scratch;
    const Image picture = specimen();
    const auto pixels = double(specimenSize.area());
    const fs::path video = writeSpecimenVideo(picture, scratch.path());
    media::VideoDecoderPool decoders;
    const media::VideoReadOptions options{.gpu = &gpu, .decoders = &decoders};
    return {
        .yardsticks = yardstickRate(gpu, picture, scratch.path()),
        .jpegPixels = pixels * jpegRate(gpu, picture, scratch.path()),
        .streamPixels = pixels * videoRate(video, options, 1),
        .videoPixels = pixels * videoRate(video, options, std::min(media::preferredVideoReaders(&gpu), 7)),
        .isMeasured = true};
}

constexpr std::array<std::pair<const char*, double GpuRates::*>, 4> keptRates{
    {{"yardsticks", &GpuRates::yardsticks},
     {"jpeg_pixels", &GpuRates::jpegPixels},
     {"stream_pixels", &GpuRates::streamPixels},
     {"video_pixels", &GpuRates::videoPixels}}};

fs::path ratesFile() {
    return cacheFolder() / "gpu-rates.json";
}

std::string cardOf(const models::Gpu& gpu) {
    const char* paths = std::getenv("FRAMEMILL_GPU_PATHS");
    return gpu.name() + (paths ? std::string(", with the paths: ") + paths : "");
}

}  // namespace

GpuRates keptRatesOf(const models::Gpu& gpu) try {
    const Value kept = parseJson(readFile(ratesFile(), 1));
    if (const Value* card = kept.find("card");
        !card || !card->is(Value::Type::String) || card->asString() != cardOf(gpu))
        return {};
    GpuRates rates{.isMeasured = true};
    for (const auto& [key, member] : keptRates) {
        const Value* rate = kept.find(key);
        if (!rate || !rate->isNumber() || rate->asNumber() < 1) return {};
        rates.*member = rate->asNumber();
    }
    return rates;
} catch (const Error&) {
    return {};
}

GpuRates ratesOf(models::Gpu& gpu) {
    GpuRates rates = keptRatesOf(gpu);
    if (rates.isMeasured) return rates;
    try {
        rates = measureRates(gpu);
        Value::Object kept{{"card", cardOf(gpu)}};
        for (const auto& [key, member] : keptRates) kept.emplace_back(key, rates.*member);
        createFolders(cacheFolder());
        replaceFile(ratesFile(), workflow::toJson(kept));
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a forecast does with what it has
    }
    return rates;
}

}  // namespace framemill::plan
