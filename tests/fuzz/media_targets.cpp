// What we read of an image file ourselves: headers, EXIF, a TIFF's bands, and for the GPU a JPEG's codes.

#include <opencv2/imgcodecs.hpp>

#include "engine/media/capture_info.h"
#include "engine/media/georeference.h"
#include "engine/media/image_decoder.h"
#include "engine/media/image_probe.h"
#include "engine/media/jpeg.h"
#include "engine/media/upright.h"
#include "kernels/jpeg/decoder_cpu.h"
#include "tests/fuzz/targets.h"

namespace framemill::fuzz {
namespace {

Inputs imageSeeds() {
    Inputs seeds = contentsOf("fuzz/seeds", ".tif");
    const std::string exif = "Exif" + std::string(2, '\0') + seeds.at(0);
    seeds.push_back(contentsOf("fuzz/seeds", ".png").at(0));
    for (const std::string& still : contentsOf("media/stills", ".heic")) seeds.push_back(still);
    cv::Mat colour(24, 40, CV_8UC3), grey(24, 40, CV_8UC1), deep(8, 8, CV_16UC3);
    for (cv::Mat* noise : {&colour, &grey, &deep}) cv::RNG(1).fill(*noise, cv::RNG::UNIFORM, 0, 255);
    const auto add = [&](const char* extension, const cv::Mat& pixels, const std::vector<int>& options = {}) {
        std::vector<uchar> bytes;
        cv::imencode(extension, pixels, bytes, options);
        seeds.emplace_back(bytes.begin(), bytes.end());
    };
    for (const char* extension : {".jpg", ".png", ".bmp", ".webp", ".tif"}) add(extension, colour);
    for (const int option :
         {cv::IMWRITE_JPEG_RST_INTERVAL, cv::IMWRITE_JPEG_OPTIMIZE, cv::IMWRITE_JPEG_PROGRESSIVE})
        add(".jpg", colour, {option, 1});
    add(".jpg", grey, {cv::IMWRITE_JPEG_QUALITY, 100});
    seeds.back().insert(
        2, std::string{'\xff', '\xe1', char((exif.size() + 2) >> 8), char(exif.size() + 2)} + exif);
    add(".webp", colour, {cv::IMWRITE_WEBP_QUALITY, 20});
    add(".tif", deep);
    return seeds;
}

void feedImage(std::string_view bytes, const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / "image";
    writeBytes(file, bytes);
    media::readCaptureInfo(file, media::MediaKind::Image);
    try {
        media::readGeoreference(file);
    } catch (const InputError& error) {
        // Such a picture is read all the same.
        if (error.cause() != Cause::UnknownMap) throw;
    }
    // Of the decoders, only the TIFF's is partly ours.
    const bool isTiff = bytes.starts_with("II") || bytes.starts_with("MM");
    if (media::probeImage(file).size.area() < 1 << 16 && isTiff) media::readImage(file);
}

Inputs jpegSeeds() {
    cv::Mat noise(19, 37, CV_8UC3);
    cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 255);
    Inputs seeds = imageSeeds();
    std::erase_if(seeds, [](const std::string& bytes) { return !bytes.starts_with("\xff\xd8"); });
    for (const int sampling : {cv::IMWRITE_JPEG_SAMPLING_FACTOR_444, cv::IMWRITE_JPEG_SAMPLING_FACTOR_422,
                               cv::IMWRITE_JPEG_SAMPLING_FACTOR_440, cv::IMWRITE_JPEG_SAMPLING_FACTOR_411})
        for (const int quality : {10, 100}) {
            std::vector<uchar> bytes;
            cv::imencode(".jpg", noise, bytes,
                         {cv::IMWRITE_JPEG_SAMPLING_FACTOR, sampling, cv::IMWRITE_JPEG_QUALITY, quality});
            seeds.emplace_back(bytes.begin(), bytes.end());
        }
    return seeds;
}

/// The twin of the GPU's decoder must refuse the picture, or agree with libjpeg that all is well.
void feedJpeg(std::string_view bytes, const std::filesystem::path&) {
    std::optional<jpeg::Picture> picture = media::plainJpegIn(bytes);
    if (!picture || picture->width * picture->height > 1 << 20) return;
    const Size size = media::upright(Size{picture->width, picture->height}, picture->orientation);
    const cv::Mat rows(size.height, int(cv::alignSize(size.width, 8)), CV_8UC3);
    const BgrSurface target{rows.data, rows.step, size.width, size.height};
    if (jpeg::decodeOnCpu(*picture, target)) {
        std::vector<media::InputWarning> warnings;
        const cv::Mat expected = media::decodeJpeg("", bytes, warnings);
        if (!warnings.empty() || cv::norm(rows.colRange(0, size.width), expected, cv::NORM_INF) > 0)
            throw std::logic_error("The twin and libjpeg disagree.");
    }
    picture->videoColours.emplace();
    jpeg::decodeOnCpu(*picture, target);
}

}  // namespace

const Target imageTarget{"image", imageSeeds, feedImage};
const Target jpegTarget{"jpeg", jpegSeeds, feedJpeg};

}  // namespace framemill::fuzz
