#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>

#include "engine/media/media_hardware.h"
#include "kernels/jpeg/decoder.h"

namespace framemill::cuda {

/// Lends a few decoders to any number of threads, which bounds their scratch and page-locked memory.
class JpegDecoders {
public:
    /// As MediaHardware::decodeJpegs().
    std::vector<std::shared_ptr<const Pixels>> decode(std::span<const jpeg::Picture> pictures);

private:
    static constexpr size_t mostDecoders = 8;

    /// Waits for one, which goes back with the pointer's end.
    std::shared_ptr<jpeg::Decoder> borrow();

    std::mutex m_mutex;
    std::condition_variable m_returned;
    std::list<jpeg::Decoder> m_all;
    std::vector<jpeg::Decoder*> m_idle;
};

/// Also makes the device's primary context current on this thread.
std::unique_ptr<media::FrameConverter> createCudaFrameConverter();

}  // namespace framemill::cuda
