#include "engine/jobs/batch.h"

namespace framemill::jobs {

std::string outputBatchId(const std::string& jobId, std::string_view stage) {
    return jobId + "-" + std::string(stage);
}

std::string contentTypeOf(media::MediaKind kind) {
    return kind == media::MediaKind::Video ? "videos" : "images";
}

std::string inputBatchOf(JobSettings settings) {
    return settings.labels[batchLabel];
}

}  // namespace framemill::jobs
