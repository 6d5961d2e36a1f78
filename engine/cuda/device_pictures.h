#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/models/networks/network.h"

namespace framemill::cuda {

class DevicePixels;

/// The pictures among a batch's inputs, as the GPU reads them. Pixels that are not there yet are uploaded,
/// once for all the images that share them. It and the images must outlive the kernels that read them.
class DevicePictures {
public:
    /// Throws OutOfMemory, and whatever reading the pixels does.
    explicit DevicePictures(std::span<const models::NetworkInputs> items);

    /// One for each item.
    std::span<const InputPicture> of(const std::string& input) const { return m_pictures.at(input); }

private:
    std::map<std::string, std::vector<InputPicture>> m_pictures;
    std::vector<std::shared_ptr<DevicePixels>> m_uploads;
};

}  // namespace framemill::cuda
