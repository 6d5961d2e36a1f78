// What we read of images and videos ourselves: headers, EXIF, a TIFF's bands, a PNG's lines, a JPEG's codes.

#include <libdeflate.h>
#include <opencv2/imgcodecs.hpp>

#include "engine/media/capture_info.h"
#include "engine/media/georeference.h"
#include "engine/media/image_decoder.h"
#include "engine/media/image_probe.h"
#include "engine/media/jpeg.h"
#include "engine/media/png.h"
#include "engine/media/upright.h"
#include "engine/media/video_reader.h"
#include "engine/vision/pixels.h"
#include "kernels/jpeg/decoder_cpu.h"
#include "tests/fuzz/targets.h"

namespace framemill::fuzz {
namespace {

Inputs imageSeeds(const std::filesystem::path&) {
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
    const bool isTiff = bytes.starts_with("II") || bytes.starts_with("MM");
    if (media::probeImage(file).size.area() >= 1 << 16) return;
    // The other decoders are not ours, or have targets of their own.
    if (isTiff) media::readImage(file);
    if (bytes.starts_with("\x89PNG")) media::decodePlainPng(bytes);
}

Inputs jpegSeeds(const std::filesystem::path& folder) {
    cv::Mat noise(19, 37, CV_8UC3);
    cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 255);
    Inputs seeds = imageSeeds(folder);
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

constexpr size_t pngHeaderBytes = 13;

Inputs pngSeeds(const std::filesystem::path&) {
    constexpr int width = 3, height = 5;
    Inputs seeds;
    for (const int channels : {3, 4}) {
        std::string& seed = seeds.emplace_back(bigEndianBytes(width, 4) + bigEndianBytes(height, 4));
        seed += {8, char(channels == 3 ? 2 : 6), 0, 0, 0};
        for (char filter = 0; filter < height; ++filter)
            seed += filter + std::string("a\xf0z0\x01Q\x80~ 9Az", size_t(width * channels));
    }
    return seeds;
}

std::string pngChunk(const std::string& nameAndContents) {
    return bigEndianBytes(nameAndContents.size() - 4, 4) + nameAndContents +
           bigEndianBytes(libdeflate_crc32(0, nameAndContents.data(), nameAndContents.size()), 4);
}

/// As one block that is not compressed.
std::string zlibStreamOf(std::string_view bytes) {
    const size_t size = bytes.size();
    return std::string{'\x78', 1, 1, char(size), char(size >> 8), char(~size), char(~size >> 8)}.append(
               bytes) +
           bigEndianBytes(libdeflate_adler32(1, bytes.data(), size), 4);
}

/// The contents of IHDR and then the lines, which get their checksums here. Our decoder must leave the
/// picture to libpng, or give the same pixels.
void feedPng(std::string_view input, const std::filesystem::path& folder) {
    if (input.size() < pngHeaderBytes) return;
    std::string file = "\x89PNG\r\n\x1a\n" + pngChunk("IHDR" + std::string(input.substr(0, pngHeaderBytes))) +
                       pngChunk("IDAT" + zlibStreamOf(input.substr(pngHeaderBytes))) + pngChunk("IEND");
    writeBytes(folder / "image", file);
    if (media::probeImage(folder / "image").size.area() >= 1 << 22) return;
    const cv::Mat ours = media::decodePlainPng(file);
    if (ours.empty()) return;
    const cv::Mat expected = cv::imdecode(cv::Mat(1, int(file.size()), CV_8U, file.data()), cv::IMREAD_COLOR);
    if (cv::norm(ours, expected, cv::NORM_INF) > 0 ||
        cv::norm(ours, media::decodePlainPng(media::encodePng(ours)), cv::NORM_INF) > 0)
        throw std::logic_error("Our decoder and libpng disagree.");
}

Inputs videoSeeds(const std::filesystem::path&) {
    Inputs seeds = contentsOf("fuzz/seeds", ".avi");
    for (const char* folder : {"fuzz/seeds", "media/clips"})
        for (const std::string& clip : contentsOf(folder, ".mp4"))
            if (clip.size() < 2400) seeds.push_back(clip);
    return seeds;
}

/// FFmpeg reads the container. Ours are Motion JPEG's pictures, the frames' times, their colours, and
/// the start and the location in the header.
void feedVideo(std::string_view bytes, const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / "video";
    writeBytes(file, bytes);
    media::readCaptureInfo(file, media::MediaKind::Video);
    media::VideoReader reader(file, {.maxFps = bytes.size() % 2 == 0 ? 0.0 : 10.0});
    if (reader.info().size.area() >= 1 << 16) return;
    for (int count = 0; count < 6; ++count)
        if (const std::optional<media::VideoFrame> frame = reader.next())
            frame->pixels->read(Rect::covering(frame->pixels->size()));
}

}  // namespace

const Target pngTarget{"png", pngSeeds, feedPng};
const Target videoTarget{"video", videoSeeds, feedVideo};
const Target imageTarget{"image", imageSeeds, feedImage};
const Target jpegTarget{"jpeg", jpegSeeds, feedJpeg};

}  // namespace framemill::fuzz
