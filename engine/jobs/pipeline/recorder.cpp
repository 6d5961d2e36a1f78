#include "engine/jobs/pipeline/recorder.h"

#include "engine/results/result_row.h"
#include "engine/results/transform_file.h"

namespace framemill::jobs {
namespace {

constexpr int64_t mostWaitingBytes = 256 << 20;
constexpr std::chrono::seconds longestWait(3);
constexpr size_t mostNotes = 200;

int64_t footprint(const Rows& rows) {
    constexpr int64_t bookkeeping = 1024;
    return std::ssize(rows.text) + std::ssize(rows.piece.state) + bookkeeping;
}

}  // namespace

Recorder::Recorder(const std::filesystem::path& file, int64_t bytes, std::vector<std::string> stepNames)
    : m_file(file, File::Mode::Update),
      m_unmarkedFile(file),
      m_stepNames(std::move(stepNames)),
      m_checkpoint{.rowFileBytes = bytes},
      m_stepSeconds(m_stepNames.size()) {
    m_file.truncate(bytes);
    syncFolder(file.parent_path());
}

void Recorder::add(int64_t inputNumber, Rows rows) {
    const std::scoped_lock lock(m_mutex);
    if (m_waiting.empty()) m_waitingSince = Clock::now();
    m_waitingBytes += footprint(rows);
    m_waiting.emplace(inputNumber, std::move(rows));
    appendWaiting();
}

void Recorder::appendWaiting() {
    if (m_fault) std::rethrow_exception(m_fault);
    if (!m_waiting.empty() && m_waiting.begin()->first != m_nextInput &&
        (m_waitingBytes > mostWaitingBytes || Clock::now() - m_waitingSince > longestWait))
        m_keepsOrder = false;
    while (!m_waiting.empty() && (!m_keepsOrder || m_waiting.begin()->first == m_nextInput)) {
        Rows rows = std::move(m_waiting.extract(m_waiting.begin()).mapped());
        m_waitingBytes -= footprint(rows);
        if (rows.piece.isLast) {
            ++m_nextInput;
            m_waitingSince = Clock::now();
        }
        append(std::move(rows));
    }
}

void Recorder::append(Rows rows) try {
    if (!m_unmarkedFile.empty() && rows.text.find(results::transformsSeparator) != std::string::npos)
        results::markTransforms(std::exchange(m_unmarkedFile, {}));
    rows.piece.offset = m_checkpoint.rowFileBytes;
    rows.piece.bytes = std::ssize(rows.text);
    m_file.write(rows.piece.offset, rows.text);
    m_checkpoint.pieces.push_back(std::move(rows.piece));
    m_checkpoint.rowFileBytes += std::ssize(rows.text);
} catch (...) {
    m_fault = std::current_exception();
    throw;
}

void Recorder::addStepSeconds(std::span<const double> seconds) {
    const std::scoped_lock lock(m_mutex);
    for (size_t step = 0; step < seconds.size(); ++step) m_stepSeconds[step] += seconds[step];
}

Recorder::Clock::time_point Recorder::addTimeSince(Clock::time_point start, WorkStage stage) {
    const Clock::time_point end = Clock::now();
    const std::scoped_lock lock(m_mutex);
    m_stageSeconds[stage] += std::chrono::duration<double>(end - start).count();
    return end;
}

void Recorder::log(LogRecord record) {
    const std::scoped_lock lock(m_mutex);
    m_checkpoint.log.push_back(std::move(record));
}

void Recorder::noteOnce(const std::string& message) {
    const std::scoped_lock lock(m_mutex);
    if (m_notes.size() < mostNotes && m_notes.insert(message).second)
        m_checkpoint.log.push_back({Severity::Warning, "note", message});
}

void Recorder::restartNumbering() {
    const std::scoped_lock lock(m_mutex);
    m_waiting.clear();
    m_waitingBytes = 0;
    m_nextInput = 0;
    m_taken = m_committed = {};
}

Recorder::Totals Recorder::committed() {
    const std::scoped_lock lock(m_mutex);
    return m_committed;
}

Checkpoint Recorder::takeCheckpoint() {
    std::unique_lock lock(m_mutex);
    appendWaiting();
    Checkpoint checkpoint = std::exchange(m_checkpoint, {.rowFileBytes = m_checkpoint.rowFileBytes});
    m_committed = m_taken;
    if (checkpoint.pieces.empty()) return checkpoint;
    for (const Piece& piece : checkpoint.pieces) {
        m_taken.inputs += piece.isLast ? 1 : 0;
        m_taken.frames += piece.nextFrame > 0 ? piece.rows : 0;
    }
    for (size_t step = 0; step < m_stepNames.size(); ++step)
        checkpoint.stepSeconds.emplace_back(m_stepNames[step], std::exchange(m_stepSeconds[step], 0));
    for (const auto& [stage, seconds] : std::exchange(m_stageSeconds, {}))
        checkpoint.stepSeconds.emplace_back(workStageNames[size_t(stage)], seconds);
    lock.unlock();
    try {
        m_file.sync();
    } catch (...) {
        abandon();
        throw;
    }
    return checkpoint;
}

void Recorder::abandon() {
    const std::scoped_lock lock(m_mutex);
    m_fault = std::current_exception();
}

}  // namespace framemill::jobs
