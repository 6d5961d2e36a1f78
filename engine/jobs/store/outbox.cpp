#include "engine/jobs/store/outbox.h"

#include "engine/jobs/store/database.h"

namespace framemill::jobs {

void Outbox::add(const Webhook& webhook, std::string_view body, const std::string& jobId) {
    if (webhook.url.empty()) return;
    m_database.run("INSERT INTO notifications (job_id, url, workspace, body) VALUES (?, ?, ?, ?)", jobId,
                   webhook.url, webhook.workspace, body);
}

bool Outbox::isEmpty() const {
    return m_database.integer("SELECT EXISTS (SELECT * FROM notifications)") == 0;
}

std::optional<Notification> Outbox::nextDue(int64_t longestWait) const {
    Statement row = m_database.query(
        "SELECT id, job_id, url, workspace, body, attempts + 1 FROM notifications "
        "WHERE due <= ?1 OR due > ?1 + ?2 ORDER BY due, id LIMIT 1",
        timeOfDay(), longestWait);
    if (!row.next()) return std::nullopt;
    return Notification{row.integer(0), row.text(1), {row.text(2), row.text(3)}, row.text(4), row.integer(5)};
}

void Outbox::countAttempt(const Notification& notification) {
    m_database.run("UPDATE notifications SET attempts = ? WHERE id = ?", notification.attempt,
                   notification.id);
}

void Outbox::putOff(const Notification& notification, int64_t until) {
    m_database.run("UPDATE notifications SET due = ? WHERE id = ?", until, notification.id);
}

void Outbox::remove(const Notification& notification) {
    m_database.run("DELETE FROM notifications WHERE id = ?", notification.id);
}

}  // namespace framemill::jobs
