#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/jobs/job_store.h"
#include "engine/jobs/webhook.h"

namespace framemill::jobs {

struct Notification {
    int64_t id = 0;
    std::string jobId;
    Webhook webhook;
    std::string body;
    /// The number of the next one, from 1.
    int64_t attempt = 0;
};

/// The notifications that are not yet delivered. Times are as in JobSummary. Throws StorageError.
class Outbox {
public:
    explicit Outbox(JobStore& store) : m_database(store.database()) {}

    /// Does nothing if the webhook has no address. `body` is a compact JSON object. The log of `jobId`, if
    /// one is given, hears of failures.
    void add(const Webhook& webhook, std::string_view body, const std::string& jobId = "");

    bool isEmpty() const;
    /// One that seems due in more than `longestWait` was put off by a clock that has since been set back, and
    /// is due too.
    std::optional<Notification> nextDue(int64_t longestWait) const;

    void countAttempt(const Notification& notification);
    void putOff(const Notification& notification, int64_t until);
    void remove(const Notification& notification);

private:
    Database& m_database;
};

}  // namespace framemill::jobs
