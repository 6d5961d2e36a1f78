#include "tests/media/samples.h"

#include <fstream>
#include <limits>
#include <sstream>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "engine/base/errors.h"
#include "engine/vision/pixels.h"
#include "tests/support/test.h"

namespace framemill::media {

std::filesystem::path SampleFolder::write(const std::string& name, const std::string& bytes) const {
    std::filesystem::path file = path() / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

cv::Mat scene(Size size, int seed) {
    cv::RNG random(seed);
    cv::Mat matrix(size.height, size.width, CV_8UC3, cv::Scalar(60, 90, 120));
    for (int i = 0; i < 40; ++i) {
        const cv::Point centre{random.uniform(0, size.width), random.uniform(0, size.height)};
        const cv::Scalar colour{random.uniform(0., 255.), random.uniform(0., 255.), random.uniform(0., 255.)};
        cv::circle(matrix, centre, random.uniform(1, size.width / 6 + 2), colour, cv::FILLED);
    }
    return matrix;
}

std::string encoded(const std::string& extension, const cv::Mat& matrix, const std::vector<int>& options) {
    std::vector<uchar> bytes;
    cv::imencode(extension, matrix, bytes, options);
    return {bytes.begin(), bytes.end()};
}

std::string encodedTurned(const std::string& extension, const cv::Mat& matrix, int orientation) {
    const std::vector<std::vector<uchar>> exif{{'M', 'M',  0, 42, 0, 0, 0, 8, 0, 1,
                                                1,   0x12, 0, 3,  0, 0, 0, 1, 0, uchar(orientation),
                                                0,   0,    0, 0,  0, 0}};
    std::vector<uchar> bytes;
    cv::imencodeWithMetadata(extension, matrix, {cv::IMAGE_METADATA_EXIF}, exif, bytes);
    return {bytes.begin(), bytes.end()};
}

cv::Mat matrixOf(const Pixels& pixels) {
    return pixels.read(Rect::covering(pixels.size()));
}

double largestDifference(const cv::Mat& first, const cv::Mat& second) {
    if (first.size() != second.size()) return std::numeric_limits<double>::infinity();
    return cv::norm(first, second, cv::NORM_INF);
}

double meanDifference(const cv::Mat& first, const cv::Mat& second) {
    if (first.size() != second.size()) return std::numeric_limits<double>::infinity();
    return cv::norm(first, second, cv::NORM_L1) / double(first.total() * first.channels());
}

std::filesystem::path clip(const std::string& name) {
    return testData("media/clips") / name;
}

FrameRecord recordOf(const VideoFrame& frame) {
    const cv::Mat matrix = matrixOf(*frame.pixels).clone();
    const std::string_view bytes(matrix.ptr<char>(), matrix.total() * 3);
    return {frame.index, frame.timestamp, std::hash<std::string_view>()(bytes)};
}

Playback play(const std::filesystem::path& path, VideoReadOptions options) {
    Playback playback;
    try {
        VideoReader reader(path, std::move(options));
        for (bool hasMore = true; hasMore;) {
            const std::optional<VideoFrame> frame = reader.next();
            for (const InputWarning& warning : reader.takeWarnings()) playback.causes << warning.cause;
            hasMore = frame.has_value();
            if (frame) playback.frames.push_back(recordOf(*frame));
        }
    } catch (const InputError& error) {
        playback.causes << QString::fromStdString(error.cause().name());
    }
    return playback;
}

std::vector<FormatSample> formatSamples(const std::string& kind) {
    const std::filesystem::path folder = sharedData("media/formats");
    std::ifstream table(folder / "expected.tsv");
    std::vector<FormatSample> samples;
    for (std::string line; std::getline(table, line);) {
        std::string name, kindOfFile;
        FormatSample sample;
        std::istringstream(line) >> name >> kindOfFile >> sample.size.width >> sample.size.height >>
            sample.frames;
        sample.path = folder / name;
        if (kindOfFile == kind) samples.push_back(sample);
    }
    return samples;
}

}  // namespace framemill::media
