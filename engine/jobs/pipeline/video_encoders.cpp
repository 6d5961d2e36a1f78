#include "engine/jobs/pipeline/video_encoders.h"

#include <algorithm>

#include "engine/jobs/prepared_job.h"
#include "engine/media/video_writer.h"
#include "engine/models/gpu.h"

namespace framemill::jobs {
namespace {

/// They keep a GeForce's encoder busy, and leave other programs some of the eight sessions that it allows.
constexpr int mostGpuEncoders = 3;

media::MediaHardware* encodingGpuOf(const PreparedJob& job) {
    return job.settings().saveVideo && job.gpu() && media::canEncodeVideo(*job.gpu()) ? job.gpu() : nullptr;
}

}  // namespace

VideoEncoders::VideoEncoders(const PreparedJob& job, int count, std::stop_token stop)
    : m_gpu(encodingGpuOf(job)),
      m_threads({.items = m_gpu ? std::min(count, mostGpuEncoders) : count}),
      m_stop(std::move(stop)) {}

std::future<void> VideoEncoders::start(Encoding encoding) {
    // As arguments, both go when the work ends, and not only with the future.
    const auto encode = [gpu = m_gpu](Admission::Lease, Encoding&& work) { std::exchange(work, {})(gpu); };
    return std::async(std::launch::async, encode, m_threads.acquire({}, m_stop), std::move(encoding));
}

}  // namespace framemill::jobs
