#include "engine/jobs/runner/notifier.h"

#include <algorithm>
#include <thread>

#include "engine/base/http.h"
#include "engine/base/json_writer.h"
#include "engine/base/os/file_lock.h"
#include "engine/base/os/process.h"
#include "engine/base/random.h"
#include "engine/jobs/store/outbox.h"

using namespace std::chrono_literals;

namespace framemill::jobs {
namespace {

/// The waits double from a second to an hour, and come to about a day.
constexpr int64_t mostAttempts = 36;
constexpr int64_t longestWait = 3'600'000'000;
constexpr double secondsForAnswer = 10;

std::filesystem::path notifierLock(const JobStore& store) {
    return store.dataFolder() / "locks" / "notifier";
}

std::string describeEnd(const std::string& jobId, JobState state) {
    std::string body;
    JsonWriter json(body);
    json.beginObject().key("type").string("roboflow-batch-job-notification-v1");
    json.key("event_id").string(randomUuid()).key("job_id").string(jobId);
    json.key("job_state").string(state == JobState::Done ? "success" : "fail").endObject();
    return body;
}

std::optional<HttpFailure> post(const Notification& notification) try {
    std::string body = notification.body;
    body.insert(body.size() - 1, ",\"delivery_attempt\":" + std::to_string(notification.attempt));
    return send({.method = "POST",
                 .url = notification.webhook.url,
                 .headers = {{"Authorization", "Bearer rf_" + notification.webhook.workspace}},
                 .json = body,
                 .timeoutSeconds = secondsForAnswer},
                {});
} catch (const Error& error) {
    return HttpFailure{error.what()};
}

void deliver(JobStore& store, const Notification& notification) {
    Outbox outbox(store);
    // Counted first, so that a delivery that is repeated after a crash has a number of its own.
    outbox.countAttempt(notification);
    const std::optional<HttpFailure> failure = post(notification);
    const int64_t wait =
        std::min(int64_t(500'000) << std::min(notification.attempt, mostAttempts), longestWait);

    Transaction transaction(store.database());
    // The address may hold a key, which must not outlast its job.
    const bool isOrphan = !notification.jobId.empty() && !store.find(notification.jobId);
    const bool isLast = isOrphan || notification.attempt >= mostAttempts;
    if (failure && !isLast)
        outbox.putOff(notification, timeOfDay() + wait);
    else
        outbox.remove(notification);
    if (failure && (isLast || notification.attempt == 1) && store.find(notification.jobId))
        JobRecord(store, notification.jobId)
            .log({Severity::Warning, "notification_failed",
                  "The webhook was not notified. " + failure->reason +
                      (isLast ? ". That was the last attempt." : ". Attempts go on for a day.")});
    transaction.commit();
    if (isOrphan) store.database().eraseLog();
}

}  // namespace

void finishJob(JobRecord job, const Outcome& outcome) {
    Transaction transaction(job.store().database());
    job.finish(outcome);
    if (outcome.state != JobState::Paused && outcome.state != JobState::Interrupted)
        Outbox(job.store()).add(Webhook::of(job.settings()), describeEnd(job.id(), outcome.state), job.id());
    transaction.commit();
}

void startNotifier(JobStore& store) {
    if (!Outbox(store).isEmpty() && !FileLock::isHeld(notifierLock(store)))
        startDetached({framemillProgram(), notifierArgument, std::filesystem::absolute(store.dataFolder())});
}

void runNotifier(const std::filesystem::path& dataFolder) {
    if (!pathExists(dataFolder)) return;
    JobStore store(dataFolder);
    const Outbox outbox(store);
    // Looking again after letting go finds a notification whose sender saw the lock still held.
    while (!outbox.isEmpty()) {
        const std::optional<FileLock> lock = FileLock::acquire(notifierLock(store));
        if (!lock) return;
        while (!outbox.isEmpty()) {
            if (!pathExists(notifierLock(store))) return;  // The data folder has been deleted.
            if (const std::optional<Notification> notification = outbox.nextDue(longestWait))
                deliver(store, *notification);
            else
                std::this_thread::sleep_for(250ms);
        }
    }
}

}  // namespace framemill::jobs
