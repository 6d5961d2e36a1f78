#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/models/placement.h"

namespace framemill::cuda {

class DevicePixels;

/// A batch of images as the GPU reads them. Pixels that are not there yet are uploaded, once for all the
/// images that share them. It and the images must outlive the kernels that read pictures().
class DevicePictures {
public:
    /// Throws OutOfMemory, and whatever reading the pixels does.
    DevicePictures(const models::ModelSpec& spec, std::span<const Image> images);

    std::span<const InputPicture> pictures() const { return m_pictures; }
    std::span<const models::Placement> placements() const { return m_placements; }

private:
    std::vector<InputPicture> m_pictures;
    std::vector<models::Placement> m_placements;
    std::vector<std::shared_ptr<DevicePixels>> m_uploads;
};

}  // namespace framemill::cuda
