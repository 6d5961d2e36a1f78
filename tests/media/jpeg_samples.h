#pragma once

// JPEGs for the tests of our own decoder, on the GPU and as its CPU twin.

#include <filesystem>
#include <string>
#include <vector>

#include <opencv2/core.hpp>

#include "engine/media/media_hardware.h"

namespace framemill::media {

struct JpegRecipe {
    int quality = 90;
    jpeg::Sampling luma{2, 2};
    /// None gives a grey picture.
    jpeg::Sampling chroma{1, 1};
    int restartInterval = 0;
    bool hasOwnCodes = false;
    bool sharesCodes = false;
    /// As in Motion JPEG, where the standard's are implied.
    bool omitsCodes = false;
};

std::string jpegOf(const cv::Mat& matrix, const JpegRecipe& recipe = {});

/// Of every sampling and orientation, many sizes and qualities, and with each option of the recipe.
const std::vector<std::string>& soundJpegs();
/// Copies of the small ones among those, with a few bytes changed, dropped or added.
std::vector<std::string> scratchedJpegs(int count);
/// Sound, but its codes repeat so that a decoder which starts in the wrong place never falls into step.
std::string jpegThatNeverSettles();

/// An AVI file at 30 frames a second, with these packets.
void writeMotionJpeg(const std::filesystem::path& path, Size size, const std::vector<std::string>& frames);

/// Stands in for a GPU, with the CPU twin of its JPEG decoder.
class TwinHardware : public MediaHardware {
public:
    std::shared_ptr<const Pixels> upload(const cv::Mat& matrix) override;
    std::vector<std::shared_ptr<const Pixels>> decodeJpegs(std::span<const jpeg::Picture> pictures) override;
    std::string encodeJpeg(const cv::Mat&, int) override { return "encoded by the GPU"; }
    std::unique_ptr<FrameConverter> createFrameConverter() override;

    int decoded = 0;
    int refused = 0;
};

}  // namespace framemill::media
