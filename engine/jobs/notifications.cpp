#include "engine/jobs/notifications.h"

#include <algorithm>
#include <cstdlib>
#include <random>
#include <thread>

#include "engine/base/http.h"
#include "engine/base/ids.h"
#include "engine/base/json_writer.h"
#include "engine/base/os/file_lock.h"
#include "engine/base/os/process.h"

using namespace std::chrono_literals;

namespace framemill::jobs {
namespace {

constexpr const char* urlLabel = "notifications_url";
constexpr const char* workspaceLabel = "notifications_workspace";
/// The waits double from a second to an hour, and come to about a day.
constexpr int64_t mostAttempts = 36;
constexpr int64_t longestWait = 3'600'000'000;
constexpr double secondsForAnswer = 10;

struct Notification {
    int64_t id = 0;
    std::string jobId;
    Webhook webhook;
    std::string body;
    int64_t attempt = 0;
};

std::filesystem::path notifierLock(const JobStore& store) {
    return store.dataFolder() / "locks" / "notifier";
}

bool hasNotifications(JobStore& store) {
    return store.database().integer("SELECT EXISTS (SELECT * FROM notifications)") != 0;
}

/// One that seems due later than any wait could make it was put off by a clock that has since been set back.
std::optional<Notification> nextDue(JobStore& store) {
    Statement row = store.database().query(
        "SELECT id, job_id, url, workspace, body, attempts + 1 FROM notifications "
        "WHERE due <= ?1 OR due > ?1 + ?2 ORDER BY due, id LIMIT 1",
        timeOfDay(), longestWait);
    if (!row.next()) return std::nullopt;
    return Notification{row.integer(0), row.text(1), {row.text(2), row.text(3)}, row.text(4), row.integer(5)};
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
    Database& database = store.database();
    // Counted first, so that a delivery that is repeated after a crash has a number of its own.
    database.run("UPDATE notifications SET attempts = ? WHERE id = ?", notification.attempt, notification.id);
    const std::optional<HttpFailure> failure = post(notification);
    const bool isLast = notification.attempt >= mostAttempts;
    const int64_t wait =
        std::min(int64_t(500'000) << std::min(notification.attempt, mostAttempts), longestWait);

    Transaction transaction(database);
    if (failure && !isLast)
        database.run("UPDATE notifications SET due = ? WHERE id = ?", timeOfDay() + wait, notification.id);
    else
        database.run("DELETE FROM notifications WHERE id = ?", notification.id);
    if (failure && (isLast || notification.attempt == 1) && store.find(notification.jobId))
        JobRecord(store, notification.jobId)
            .log({Severity::Warning, "notification_failed",
                  "The webhook was not notified. " + failure->reason +
                      (isLast ? ". That was the last attempt." : ". Attempts go on for a day.")});
    transaction.commit();
}

}  // namespace

Webhook Webhook::at(const std::string& url) {
    if (!url.empty() && !isWebAddress(url))
        throw Refusal("--notifications-url must start with https:// or http://.");
    const char* workspace = std::getenv("FRAMEMILL_WORKSPACE_ID");
    return {url, workspace && *workspace ? workspace : "local"};
}

void Webhook::subscribeTo(JobSettings& settings) const {
    if (url.empty()) return;
    settings.labels[urlLabel] = url;
    settings.labels[workspaceLabel] = workspace;
}

std::string newEventId() {
    std::random_device random;
    Seed seed;
    for (int i = 0; i < 4; ++i) seed = seed.with(uint64_t(random()));
    return seed.uuid();
}

void queueNotification(JobStore& store, const Webhook& webhook, std::string_view body,
                       const std::string& jobId) {
    if (webhook.url.empty()) return;
    store.database().run("INSERT INTO notifications (job_id, url, workspace, body) VALUES (?, ?, ?, ?)",
                         jobId, webhook.url, webhook.workspace, body);
}

void queueJobNotification(const JobRecord& job, JobState state) {
    if (state == JobState::Paused || state == JobState::Interrupted) return;
    std::map<std::string, std::string> labels = job.settings().labels;
    std::string body;
    JsonWriter json(body);
    json.beginObject().key("type").string("roboflow-batch-job-notification-v1");
    json.key("event_id").string(newEventId()).key("job_id").string(job.id());
    json.key("job_state").string(state == JobState::Done ? "success" : "fail").endObject();
    queueNotification(job.store(), {labels[urlLabel], labels[workspaceLabel]}, body, job.id());
}

void startNotifier(JobStore& store) {
    if (hasNotifications(store) && !FileLock::isHeld(notifierLock(store)))
        startDetached({framemillProgram(), notifierArgument, std::filesystem::absolute(store.dataFolder())});
}

void runNotifier(const std::filesystem::path& dataFolder) {
    if (!pathExists(dataFolder)) return;
    JobStore store(dataFolder);
    // Looking again after letting go finds a notification whose sender saw the lock still held.
    while (hasNotifications(store)) {
        const std::optional<FileLock> lock = FileLock::acquire(notifierLock(store));
        if (!lock) return;
        while (hasNotifications(store)) {
            if (!pathExists(notifierLock(store))) return;  // The data folder has been deleted.
            if (const std::optional<Notification> notification = nextDue(store))
                deliver(store, *notification);
            else
                std::this_thread::sleep_for(250ms);
        }
    }
}

}  // namespace framemill::jobs
