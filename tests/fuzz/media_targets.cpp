// What we read of an image file ourselves: headers, EXIF, GeoTIFF tags and the JPEG check.

#include <opencv2/imgcodecs.hpp>

#include "engine/media/capture_info.h"
#include "engine/media/georeference.h"
#include "engine/media/image_decoder.h"
#include "engine/media/image_probe.h"
#include "engine/media/jpeg.h"
#include "tests/fuzz/targets.h"

namespace framemill::fuzz {
namespace {

Inputs imageSeeds() {
    Inputs seeds = contentsOf("fuzz/seeds", ".tif");
    const std::string exif = "Exif" + std::string(2, '\0') + seeds.at(0);
    seeds.push_back(contentsOf("fuzz/seeds", ".png").at(0));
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
    // The check walks four files at once. These end at different times.
    const std::string_view cut = bytes.substr(0, bytes.size() * 7 / 8);
    media::picturesForHardware(std::array{bytes, cut, bytes, bytes, cut});

    const std::filesystem::path file = folder / "image";
    writeBytes(file, bytes);
    media::readCaptureInfo(file, media::MediaKind::Image);
    media::readGeoreference(file);
    // Of the decoders, only the TIFF's is partly ours.
    const bool isTiff = bytes.starts_with("II") || bytes.starts_with("MM");
    if (media::probeImage(file).size.area() < 1 << 16 && isTiff) media::readImage(file);
}

}  // namespace

const Target imageTarget{"image", imageSeeds, feedImage};

}  // namespace framemill::fuzz
