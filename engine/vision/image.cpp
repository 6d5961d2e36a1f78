#include "engine/vision/image.h"

#include <opencv2/imgproc.hpp>

#include "engine/vision/pixels.h"

namespace framemill::inline vision {
namespace {

Provenance provenanceOfInput(Size size, const std::string& id) {
    const Origin itself{.id = id, .size = size};
    return {size, itself, itself};
}

}  // namespace

Image::Image(std::shared_ptr<const Pixels> pixels, const std::string& id, VideoMetadata video)
    : m_pixels(std::move(pixels)),
      m_region(Rect::covering(m_pixels->size())),
      m_provenance(std::make_shared<Provenance>(provenanceOfInput(size(), id))),
      m_video(std::move(video)) {
    if (m_video.identifier.empty()) m_video.identifier = id;
}

Image::Image(std::shared_ptr<const Pixels> pixels, Provenance provenance, VideoMetadata video)
    : m_pixels(std::move(pixels)),
      m_region(Rect::covering(m_pixels->size())),
      m_provenance(std::make_shared<Provenance>(std::move(provenance))),
      m_video(std::move(video)) {}

int Image::channels() const {
    return m_pixels->channels();
}

cv::Mat Image::read() const {
    return m_pixels->read(m_region);
}

cv::Mat Image::readBgr() const {
    if (channels() == 3) return read();
    cv::Mat colour;
    cv::cvtColor(read(), colour, cv::COLOR_GRAY2BGR);
    return colour;
}

Image Image::cropped(const Rect& rect, std::string id) const {
    Provenance provenance{rect.size(),
                          {id, rect.origin(), size()},
                          m_provenance->root,
                          Transform::shift(rect.origin()).then(toInput())};
    provenance.root.offset = provenance.root.offset + rect.origin();

    Image crop;
    crop.m_pixels = m_pixels;
    crop.m_region = rect.translated(m_region.origin());
    crop.m_provenance = std::make_shared<Provenance>(std::move(provenance));
    crop.m_video = {.identifier = std::move(id), .timestamp = m_video.timestamp};
    return crop;
}

Image Image::withPixels(std::shared_ptr<const Pixels> pixels) const {
    const Transform move = pixels->size() == size()
                               ? Transform()
                               : Transform::unknown("a step changed the picture's size without saying how.");
    return withMovedPixels(std::move(pixels), move);
}

Image Image::withMovedPixels(std::shared_ptr<const Pixels> pixels, const Transform& move) const {
    // An input that is resized becomes the frame that `parent` coordinates refer to.
    Provenance provenance =
        m_provenance->isCutOut() ? *m_provenance : provenanceOfInput(pixels->size(), m_provenance->root.id);
    provenance.imageSize = pixels->size();
    provenance.toInput = move.inverse().then(toInput());
    return {std::move(pixels), std::move(provenance), m_video};
}

Image Image::resized(Size size) const {
    return withMovedPixels(m_pixels->resized(m_region, size), Transform::stretch(m_region.size(), size));
}

Image Image::withVaryingPlace() const {
    auto provenance = std::make_shared<Provenance>(*m_provenance);
    provenance->toInput.varies = true;
    Image image = *this;
    image.m_provenance = std::move(provenance);
    return image;
}

Image Image::withVideo(VideoMetadata video) const {
    Image image = *this;
    image.m_video = std::move(video);
    return image;
}

}  // namespace framemill::inline vision
