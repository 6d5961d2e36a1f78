#pragma once

// Webhooks in Roboflow's format. A notification is a row, written in the transaction of the event that it
// tells of, and a process of its own delivers it. So it arrives at least once, and no job waits for a server.

#include <filesystem>
#include <string>
#include <string_view>

#include "engine/jobs/store/job_store.h"

namespace framemill::jobs {

struct Webhook {
    /// Empty for none.
    std::string url;
    /// Requests carry `Authorization: Bearer rf_<workspace>`.
    std::string workspace;

    /// For $FRAMEMILL_WORKSPACE_ID, or "local". Throws Refusal unless `url` is empty, http or https.
    static Webhook at(const std::string& url);
    /// Has the job tell this webhook whenever it is done, or has failed, timed out or been aborted.
    void subscribeTo(JobSettings& settings) const;
};

/// A random UUID.
std::string newEventId();

/// `body` is a compact JSON object, which gets a `delivery_attempt`. Call startNotifier() once it is
/// committed.
void queueNotification(JobStore& store, const Webhook& webhook, std::string_view body,
                       const std::string& jobId = "");
/// Does nothing unless the job has a webhook and `state` is an end.
void queueJobNotification(const JobRecord& job, JobState state);

/// Makes sure that queued notifications are being delivered.
void startNotifier(JobStore& store);

/// `framemill <this> <data folder>` is runNotifier(), which returns once no notification is left.
constexpr const char* notifierArgument = "--internal-notifier";
void runNotifier(const std::filesystem::path& dataFolder);

}  // namespace framemill::jobs
