#include "engine/models/heads/adjusted_model.h"

#include <algorithm>
#include <array>

#include <opencv2/imgproc.hpp>

#include "engine/vision/pixels.h"

namespace framemill::models {
namespace {

Rect staticCropOf(const PictureAdjustments& adjustments, Size size) {
    if (!adjustments.staticCrop) return Rect::covering(size);
    const Box& percent = *adjustments.staticCrop;
    const int left = int(percent.x1 / 100 * size.width), top = int(percent.y1 / 100 * size.height);
    return {left, top, std::max(int(percent.x2 / 100 * size.width) - left, 1),
            std::max(int(percent.y2 / 100 * size.height) - top, 1)};
}

/// For each level, the share of the samples of all channels that are at or below it.
std::array<double, 256> cumulativeShares(const cv::Mat& picture) {
    std::array<double, 256> shares{};
    const int rowLength = picture.cols * picture.channels();
    for (int y = 0; y < picture.rows; ++y)
        for (int x = 0; x < rowLength; ++x) ++shares[picture.ptr(y)[x]];
    for (int level = 1; level < 256; ++level) shares[level] += shares[level - 1];
    for (double& share : shares) share /= double(rowLength) * picture.rows;
    return shares;
}

cv::Mat withGlobalContrast(const cv::Mat& picture, Contrast contrast) {
    const std::array<double, 256> shares = cumulativeShares(picture);
    const auto low = std::ranges::lower_bound(shares, 0.02) - shares.begin();
    const auto high = std::ranges::lower_bound(shares, 0.98) - shares.begin();
    if (contrast == Contrast::Stretching && low == high) return picture;
    std::array<uint8_t, 256> levels{};
    for (int level = 0; level < 256; ++level) {
        const double share =
            contrast == Contrast::Stretching ? double(level - low) / double(high - low) : shares[level];
        levels[level] = uint8_t(std::clamp(share, 0.0, 1.0) * 255);
    }
    cv::Mat result;
    cv::LUT(picture, levels, result);
    return result;
}

cv::Mat withLocalContrast(const cv::Mat& picture) {
    const cv::Ptr<cv::CLAHE> equalizer = cv::createCLAHE(0.03 * 256, {8, 8});
    cv::Mat result;
    if (picture.channels() == 1) {
        equalizer->apply(picture, result);
        return result;
    }
    cv::Mat brightness;
    cv::cvtColor(picture, result, cv::COLOR_BGR2HSV_FULL);
    cv::extractChannel(result, brightness, 2);
    equalizer->apply(brightness, brightness);
    cv::insertChannel(brightness, result, 2);
    cv::cvtColor(result, result, cv::COLOR_HSV2BGR_FULL);
    return result;
}

cv::Mat recolored(const Image& image, const PictureAdjustments& adjustments) {
    cv::Mat picture = image.read();
    if (adjustments.grayscale && picture.channels() == 3) {
        cv::Mat grey;
        cv::cvtColor(picture, grey, cv::COLOR_BGR2GRAY);
        picture = grey;
    }
    switch (adjustments.contrast) {
    case Contrast::Unchanged: return picture;
    case Contrast::AdaptiveEqualization: return withLocalContrast(picture);
    default: return withGlobalContrast(picture, adjustments.contrast);
    }
}

class AdjustedModel : public Model {
public:
    AdjustedModel(const ModelSpec& spec, std::unique_ptr<Model> model)
        : m_spec(spec), m_model(std::move(model)) {}

    std::vector<Detections> detect(std::span<const Image> images, const DetectOptions& options,
                                   const std::stop_token& stop) const override {
        std::vector<Detections> results = inGroups<Detections>(
            images, [&](std::span<const Image> group) { return m_model->detect(group, options, stop); });
        for (size_t i = 0; i < images.size(); ++i) {
            std::erase_if(results[i], [&](const Detection& detection) {
                return std::ranges::binary_search(m_spec.removedClasses, detection.classId);
            });
            for (Detection& detection : results[i]) {
                detection.translate(staticCropOf(m_spec.adjustments, images[i].size()).origin());
                detection.classId -= std::ranges::lower_bound(m_spec.removedClasses, detection.classId) -
                                     m_spec.removedClasses.begin();
                detection.className = m_spec.info.className(int(detection.classId));
            }
        }
        return results;
    }

    std::vector<std::vector<float>> classify(std::span<const Image> images, Labels labels,
                                             const std::stop_token& stop) const override {
        std::vector<std::vector<float>> results = inGroups<std::vector<float>>(
            images, [&](std::span<const Image> group) { return m_model->classify(group, labels, stop); });
        for (std::vector<float>& scores : results)
            for (auto removed = m_spec.removedClasses.rbegin(); removed != m_spec.removedClasses.rend();
                 ++removed)
                if (*removed < std::ssize(scores)) scores.erase(scores.begin() + *removed);
        return results;
    }

private:
    /// Adjusted pictures may be copies, so only a few exist at a time.
    template <class Result, class Run>
    std::vector<Result> inGroups(std::span<const Image> images, const Run& run) const {
        constexpr size_t groupSize = 32;
        std::vector<Result> results;
        while (results.size() < images.size()) {
            std::vector<Image> group;
            for (size_t i = results.size(); i < images.size() && group.size() < groupSize; ++i)
                group.push_back(adjustedImage(m_spec, images[i]));
            std::ranges::move(run(group), std::back_inserter(results));
        }
        return results;
    }

    const ModelSpec& m_spec;
    std::unique_ptr<Model> m_model;
};

}  // namespace

Image adjustedImage(const ModelSpec& spec, const Image& image) {
    const PictureAdjustments& adjustments = spec.adjustments;
    if (image.region().empty()) return image;
    Image crop = image.cropped(staticCropOf(adjustments, image.size()), "");
    if (!adjustments.grayscale && adjustments.contrast == Contrast::Unchanged) return crop;
    return crop.withPixels(deferredPixels(crop.size(), adjustments.grayscale ? 1 : crop.channels(),
                                          [crop, &adjustments] { return recolored(crop, adjustments); }));
}

std::unique_ptr<Model> withAdjustments(const ModelSpec& spec, std::unique_ptr<Model> model) {
    if (spec.adjustments == PictureAdjustments{} && spec.removedClasses.empty()) return model;
    return std::make_unique<AdjustedModel>(spec, std::move(model));
}

}  // namespace framemill::models
