#pragma once

// Files for the tests of the decoders, on the CPU and on the GPU.

#include <QTemporaryDir>
#include <filesystem>
#include <string>
#include <vector>

#include <opencv2/core.hpp>

#include "engine/media/video_reader.h"

namespace framemill::media {

class SampleFolder {
public:
    SampleFolder() { m_folder.setAutoRemove(false); }
    /// Qt cannot remove files whose names are not UTF-8.
    ~SampleFolder() { std::filesystem::remove_all(path()); }

    std::filesystem::path path() const { return m_folder.path().toStdString(); }
    /// Makes the folders that `name` mentions.
    std::filesystem::path write(const std::string& name, const std::string& bytes) const;

private:
    QTemporaryDir m_folder;
};

/// Coloured shapes with sharp edges, different for each seed and in each orientation.
cv::Mat scene(Size size, int seed = 1);
std::string encoded(const std::string& extension, const cv::Mat& matrix,
                    const std::vector<int>& options = {});
/// The same with an EXIF orientation.
std::string encodedTurned(const std::string& extension, const cv::Mat& matrix, int orientation);

cv::Mat matrixOf(const Pixels& pixels);
/// In levels, over all channels. Infinite if the sizes differ.
double largestDifference(const cv::Mat& first, const cv::Mat& second);
double meanDifference(const cv::Mat& first, const cv::Mat& second);

/// A file in tests/media/clips.
std::filesystem::path clip(const std::string& name);

struct FrameRecord {
    int64_t index;
    double timestamp;
    size_t pixelHash;

    bool operator==(const FrameRecord&) const = default;
};

FrameRecord recordOf(const VideoFrame& frame);

struct Playback {
    std::vector<FrameRecord> frames;
    /// The causes of the warnings, then that of the error that ended it.
    QStringList causes;
};

Playback play(const std::filesystem::path& path, VideoReadOptions options = {});

/// A line of media/formats/expected.tsv in the shared data.
struct FormatSample {
    std::filesystem::path path;
    Size size;
    int64_t frames = 0;
};

/// `kind` is "image" or "video".
std::vector<FormatSample> formatSamples(const std::string& kind);

}  // namespace framemill::media
