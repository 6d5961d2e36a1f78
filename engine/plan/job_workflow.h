#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/media/input_listing.h"
#include "engine/vision/geometry.h"

namespace framemill::jobs {
class PreparedJob;
}

namespace framemill::plan {

/// What a job's Workflow tells about its rows that they do not tell themselves. It tells nothing if it can no
/// longer be compiled, as when its model is gone. Thread-safe.
class JobWorkflow {
public:
    /// Reads the job's settings and describes its models, but loads none.
    JobWorkflow(const std::filesystem::path& dataFolder, const std::string& jobId);
    ~JobWorkflow();

    /// The lowest confidence that its models were set to keep, if each was set to one.
    std::optional<double> threshold() const { return m_threshold; }
    bool hasSlicer() const { return m_hasSlicer; }

    /// The slices of each slicing step, in the pixels of an input of this size. Those that are no upright
    /// rectangles there, or have no known place, are left out.
    std::vector<std::vector<Rect>> slices(media::MediaKind kind, Size size) const;

private:
    std::unique_ptr<jobs::PreparedJob> m_job;
    std::optional<double> m_threshold;
    bool m_hasSlicer = false;
    mutable std::mutex m_mutex;
    /// The latest answer, which serves all frames of a video.
    mutable std::optional<std::pair<media::MediaKind, Size>> m_latestQuestion;
    mutable std::vector<std::vector<Rect>> m_latestSlices;
};

}  // namespace framemill::plan
