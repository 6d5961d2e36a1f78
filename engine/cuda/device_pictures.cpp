#include "engine/cuda/device_pictures.h"

#include <map>

#include <opencv2/imgproc.hpp>

#include "engine/cuda/device_pixels.h"

namespace framemill::cuda {
namespace {

/// The images of a batch that show the same pixels.
struct Viewers {
    Rect bounds;
    int64_t area = 0;
    const DevicePixels* upload = nullptr;
};

std::shared_ptr<DevicePixels> uploadRegion(const Pixels& pixels, const Rect& region) {
    if (pixels.channels() == 3) return DevicePixels::upload(pixels.read(region));
    cv::Mat colour;
    cv::cvtColor(pixels.read(region), colour, cv::COLOR_GRAY2BGR);
    return DevicePixels::upload(colour);
}

}  // namespace

DevicePictures::DevicePictures(std::span<const models::NetworkInputs> items) {
    std::vector<std::pair<const std::string*, models::PlacedPicture>> placed;
    for (const models::NetworkInputs& item : items)
        for (const auto& [name, input] : item)
            if (const auto* picture = std::get_if<models::PlacedPicture>(&input))
                placed.emplace_back(&name, *picture);

    std::map<const Pixels*, Viewers> viewersOf;
    for (const auto& [name, picture] : placed) {
        const Image& image = *picture.image;
        Viewers& viewers = viewersOf[&image.pixels()];
        viewers.bounds = viewers.bounds.united(image.region());
        viewers.area += image.size().area();
    }
    for (const auto& [name, picture] : placed) {
        const Image& image = *picture.image;
        Rect region = image.region();
        const auto* pixels = dynamic_cast<const DevicePixels*>(&image.pixels());
        if (!pixels) {
            // Slices overlap and go up together; a few crops that lie far apart go one by one.
            Viewers& viewers = viewersOf[&image.pixels()];
            const bool together = viewers.bounds.size().area() <= 2 * viewers.area;
            const Rect uploaded = together ? viewers.bounds : region;
            if (!together || !viewers.upload)
                viewers.upload = m_uploads.emplace_back(uploadRegion(image.pixels(), uploaded)).get();
            pixels = viewers.upload;
            region = region.translated(-uploaded.origin());
        }
        m_pictures[*name].push_back(
            {pixels->at(region.origin()), pixels->pitch(), region.width, region.height, picture.window});
    }
}

}  // namespace framemill::cuda
