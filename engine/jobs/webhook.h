#pragma once

#include <string>

#include "engine/jobs/job_settings.h"

namespace framemill::jobs {

/// Where notifications in Roboflow's format go.
struct Webhook {
    /// Empty for none.
    std::string url;
    /// Requests carry `Authorization: Bearer rf_<workspace>`.
    std::string workspace;

    /// For $FRAMEMILL_WORKSPACE_ID, or "local". Throws Refusal unless `url` is empty, http or https.
    static Webhook at(const std::string& url);
    /// The one that the job has subscribed to.
    static Webhook of(JobSettings settings);

    /// Has the job tell this webhook whenever it is done, or has failed, timed out or been aborted.
    void subscribeTo(JobSettings& settings) const;
};

}  // namespace framemill::jobs
