#include "engine/jobs/store/job_record.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/os/file_lock.h"

namespace framemill::jobs {

std::string thisRelease() {
    return FRAMEMILL_VERSION;
}

std::filesystem::path jobLockFile(const JobStore& store, const std::string& id) {
    return store.dataFolder() / "locks" / (id + ".job");
}

std::string suspensionOf(const JobStore& store, const std::string& id) {
    const std::optional<int> process = FileLock::holder(jobLockFile(store, id));
    if (!process || !isSuspended(*process)) return "";
    return fmt::format(
        "The job '{0}' is suspended, as by Ctrl-Z. Continue it with `fg` in its terminal, or end it "
        "with `kill -KILL {1}`, which keeps its finished work.",
        id, *process);
}

std::filesystem::path secretsFolder(const std::filesystem::path& dataFolder, const std::string& token) {
    return dataFolder / "secrets" / token;
}

void throwUnknownJob(const JobStore& store, const std::string& id) {
    throw Refusal("There is no job '" + id + "' in " + store.dataFolder().string() +
                  ". `framemill batch-processing list-jobs` lists those that exist.");
}

JobRecord::JobRecord(JobStore& store, std::string id)
    : m_store(&store),
      m_id(std::move(id)),
      m_key(store.database().integer("SELECT key FROM jobs WHERE id = ?", m_id)) {
    if (m_key == 0) throwUnknownJob(store, m_id);
}

JobRecord JobRecord::create(JobStore& store, const JobSettings& settings, const JobIdentity& identity,
                            const std::string& token) {
    Transaction transaction(store.database());
    store.database().run(
        "INSERT INTO jobs (id, token, identity, hashes, created, updated, row_file) "
        "VALUES (?, ?, ?, ?, ?5, ?5, ?5)",
        settings.id, token, identity.hash, identity.parts, timeOfDay());
    JobRecord job(store, settings.id);
    job.setSettings(settings);
    transaction.commit();
    return job;
}

std::string JobRecord::column(const std::string& name) const {
    Statement row = database().query("SELECT " + name + " FROM jobs WHERE key = ?", m_key);
    if (!row.next()) throwUnknownJob(*m_store, m_id);
    return row.text(0);
}

template <class... Values>
void JobRecord::update(const std::string& assignments, const Values&... values) {
    database().run("UPDATE jobs SET " + assignments + ", updated = ? WHERE key = ?", values..., timeOfDay(),
                   m_key);
}

JobSettings JobRecord::settings() const {
    EncodedSettings encoded;
    Statement rows =
        database().query("SELECT name, value FROM settings WHERE job = ? ORDER BY position", m_key);
    while (rows.next()) encoded.emplace_back(rows.text(0), rows.text(1));
    return decodeSettings(encoded);
}

JobIdentity JobRecord::identity() const {
    return {column("identity"), column("hashes")};
}

std::string JobRecord::token() const {
    return column("token");
}

std::vector<LogRecord> JobRecord::logs(int64_t afterId, Severity least, int64_t limit) const {
    std::vector<LogRecord> records;
    Statement rows = database().query(
        "SELECT severity, cause, message, id, time, stage FROM logs "
        "WHERE job = ? AND id > ? AND severity >= ? ORDER BY id LIMIT ?",
        m_key, afterId, int(least), limit);
    while (rows.next())
        records.push_back({Severity(rows.integer(0)), rows.text(1), rows.text(2), rows.integer(3),
                           rows.integer(4), rows.text(5)});
    return records;
}

int64_t JobRecord::lastLogId() const {
    return database().integer("SELECT max(id) FROM logs WHERE job = ?", m_key);
}

std::vector<std::string> JobRecord::warnings(int64_t limit) const {
    std::vector<std::string> messages;
    Statement rows = database().query(
        "SELECT message FROM logs WHERE job = ? AND severity = ? AND NOT is_outdated ORDER BY id", m_key,
        int(Severity::Warning));
    while (std::ssize(messages) < limit && rows.next())
        if (std::ranges::count(messages, rows.text(0)) == 0) messages.push_back(rows.text(0));
    return messages;
}

std::vector<std::pair<std::string, double>> JobRecord::stepSeconds() const {
    std::vector<std::pair<std::string, double>> steps;
    Statement rows =
        database().query("SELECT step, seconds FROM step_times WHERE job = ? ORDER BY rowid", m_key);
    while (rows.next()) steps.emplace_back(rows.text(0), rows.real(1));
    return steps;
}

std::vector<ThroughputSample> JobRecord::throughput() const {
    std::vector<ThroughputSample> samples;
    Statement rows = database().query(
        "SELECT machine_seconds, row_count FROM throughput WHERE job = ? ORDER BY machine_seconds", m_key);
    while (rows.next()) samples.push_back({rows.real(0), rows.integer(1)});
    return samples;
}

std::optional<JobState> JobRecord::request() const {
    const std::string name = column("request");
    if (name.empty()) return std::nullopt;
    return jobStateNamed(name);
}

void JobRecord::setSettings(const JobSettings& settings) {
    Transaction transaction(database());
    update("name = ?, input = ?, output = ?", settings.name, settings.input.native(),
           settings.output.native());
    database().run("DELETE FROM settings WHERE job = ?", m_key);
    Statement insert = database().prepare("INSERT INTO settings VALUES (?, ?, ?, ?)");
    int position = 0;
    for (const auto& [name, value] : encodeSettings(settings)) insert.run(m_key, position++, name, value);
    transaction.commit();
}

void JobRecord::setIdentity(const JobIdentity& identity) {
    update("identity = ?, hashes = ?", identity.hash, identity.parts);
}

void JobRecord::log(const LogRecord& record) {
    database().run(
        "INSERT INTO logs (job, time, stage, severity, cause, message, input) "
        "SELECT key, ?, iif(export_started, 'export', 'processing'), ?, ?, ?, ? FROM jobs WHERE key = ?",
        timeOfDay(), int(record.severity), record.cause, record.message, record.input, m_key);
}

void JobRecord::outdateWarningsOfRun() {
    database().run(
        "UPDATE logs SET is_outdated = 1 WHERE job = ? AND NOT is_outdated AND cause IN ("
        "'definition', 'idle_option', 'unreadable_folder', 'no_video', 'renamed_output', "
        "'frames_not_retried', "
        "'rows_lost', 'bad_checkpoint', 'crashed', 'no_answer', 'no_gpu', 'slurm', 'tasks_lost', "
        "'notification_failed', 'earlier_template', 'changed_results')",
        m_key);
}

/// A warning that names no input may be about any, and holds while one has been worked on.
void JobRecord::outdateWarningsOfInputs() {
    const std::string begun = "SELECT 1 FROM inputs WHERE job = ?1 AND (is_finished OR next_frame > 0)";
    database().run(
        "UPDATE logs SET is_outdated = 1 WHERE job = ?1 AND NOT is_outdated AND "
        "iif(input = '', cause = 'note' AND NOT EXISTS (" +
            begun + "), NOT EXISTS (" + begun + " AND path = input))",
        m_key);
}

void JobRecord::prepareRestart(bool withNewBudget) {
    update("retries_failures = 1, budget_seconds = iif(?, 0, budget_seconds)", withNewBudget);
}

bool JobRecord::retriesFailures() const {
    return column("retries_failures") == "1";
}

void JobRecord::enqueue() {
    update(
        "state = 'queued', cause = '', message = '', request = '', processing_started = 0, "
        "export_started = 0, queued = (SELECT max(queued) + 1 FROM jobs)");
}

void JobRecord::beginProcessing() {
    update(
        "state = 'running', cause = '', message = '', request = '', processing_started = ?, "
        "export_started = 0",
        timeOfDay());
}

void JobRecord::setDevice(std::string_view machineType, std::string_view device, int workers) {
    update("machine_type = ?, device = ?, workers = ?", machineType, device, workers);
}

void JobRecord::addMachineSeconds(double seconds) {
    update("machine_seconds = machine_seconds + ?1, budget_seconds = budget_seconds + ?1", seconds);
}

void JobRecord::sampleThroughput() {
    database().run(
        "INSERT OR REPLACE INTO throughput SELECT key, machine_seconds, row_count FROM jobs WHERE key = ?",
        m_key);
}

void JobRecord::requestStop(JobState state) {
    update("request = ?1, state = iif(?1 = 'paused', 'pausing', state)", nameOf(state));
}

void JobRecord::beginExport() {
    update("export_started = ?", timeOfDay());
}

void JobRecord::finish(const Outcome& outcome) {
    Transaction transaction(database());
    update("state = ?, cause = ?, message = ?, request = ''", nameOf(outcome.state), outcome.cause.name(),
           outcome.message);
    if (outcome.state == JobState::Done)
        log({Severity::Info, "done", "The job is done."});
    else
        log({outcome.state == JobState::Failed ? Severity::Error : Severity::Info, outcome.cause.name(),
             outcome.message});
    transaction.commit();
}

void JobRecord::remove() {
    removePath(secretsFolder(m_store->dataFolder(), token()));
    Transaction transaction(database());
    database().run("DELETE FROM notifications WHERE job_id = ? AND attempts > 0", m_id);
    database().run("DELETE FROM jobs WHERE key = ?", m_key);
    transaction.commit();
}

}  // namespace framemill::jobs
