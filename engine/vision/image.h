#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "engine/vision/geometry.h"
#include "engine/vision/provenance.h"

namespace cv {
class Mat;
}

namespace framemill::inline vision {

class Pixels;

/// What Roboflow's blocks know about a frame. A still, a slice or a dynamic crop is a video of its own.
struct VideoMetadata {
    std::string identifier;
    /// From 1 in a video file, counting frames that sub-sampling skips; otherwise 0.
    int64_t frameNumber = 0;
    double fps = 30;
    /// Media time in microseconds since 1970 UTC. It derives from the file's modification time.
    int64_t timestamp = 0;
    bool fromVideoFile = false;
    /// As the file's header states it, whatever is sub-sampled; 0 if unknown.
    int64_t totalFrames = 0;
};

/// An immutable view: shared pixels, a rectangle of them, and where they came from. Cheap to copy.
class Image {
public:
    Image() = default;
    /// A Workflow's input. `video.identifier` defaults to `id`.
    Image(std::shared_ptr<const Pixels> pixels, const std::string& id, VideoMetadata video = {});
    /// The whole of `pixels`, with the given records.
    Image(std::shared_ptr<const Pixels> pixels, Provenance provenance, VideoMetadata video);

    Size size() const { return m_region.size(); }
    int channels() const;
    const Pixels& pixels() const { return *m_pixels; }
    /// The part of pixels() that this image shows.
    const Rect& region() const { return m_region; }
    const std::shared_ptr<const Provenance>& provenance() const { return m_provenance; }
    const Transform& toInput() const { return m_provenance->toInput; }
    const VideoMetadata& video() const { return m_video; }

    /// The pixels in host memory, fetched if they live elsewhere. Clone the matrix to draw on it.
    cv::Mat read() const;
    /// Like read(), with grey widened to three channels.
    cv::Mat readBgr() const;

    /// A view of `rect`, which must lie inside the image, known to later steps as `id`.
    Image cropped(const Rect& rect, std::string id) const;
    /// Other pixels of the same size, which show everything where this image does: a filter's, or a drawing.
    Image withPixels(std::shared_ptr<const Pixels> pixels) const;
    /// Other pixels of any size. `move` takes a position in this image to the same thing in them.
    Image withMovedPixels(std::shared_ptr<const Pixels> pixels, const Transform& move) const;
    /// By area averaging, in the same kind of memory.
    Image resized(Size size) const;
    /// The same, but marked as placed by what it shows: see Transform::varies.
    Image withVaryingPlace() const;
    Image withVideo(VideoMetadata video) const;

private:
    std::shared_ptr<const Pixels> m_pixels;
    Rect m_region;
    std::shared_ptr<const Provenance> m_provenance;
    VideoMetadata m_video;
};

}  // namespace framemill::inline vision
