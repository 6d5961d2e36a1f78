#pragma once

#include <functional>
#include <future>
#include <stop_token>

#include "engine/jobs/pipeline/admission.h"

namespace framemill::media {
class MediaHardware;
}

namespace framemill::jobs {

class PreparedJob;

/// Runs the encoding of a few segments at once, each on a thread of its own. It must outlive the futures that
/// it gives. Thread-safe.
class VideoEncoders {
public:
    /// Takes the GPU to encode on, or null.
    using Encoding = std::function<void(media::MediaHardware*)>;

    VideoEncoders(const PreparedJob& job, int count, std::stop_token stop);

    /// Waits until one is free. Throws Stopped.
    std::future<void> start(Encoding encoding);

private:
    media::MediaHardware* m_gpu;
    Admission m_threads;
    std::stop_token m_stop;
};

}  // namespace framemill::jobs
