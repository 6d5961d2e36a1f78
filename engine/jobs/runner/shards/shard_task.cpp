#include "engine/jobs/runner/shards/shard_task.h"

#include "engine/jobs/prepared_job.h"
#include "engine/workflow/compiler.h"

using namespace std::chrono_literals;

namespace framemill::jobs {
namespace {

constexpr auto reportInterval = 1s;
constexpr auto workerStopGrace = 1s;

}  // namespace

ShardTask::ShardTask(Manifest manifest, int shard, std::string gpu)
    : m_manifest(std::move(manifest)), m_shard(shard), m_gpu(std::move(gpu)) {}

const std::optional<ShardTask::Ending>& ShardTask::poll(std::chrono::milliseconds timeout) {
    if (m_ending) return m_ending;
    try {
        m_attempt ? watch(timeout) : begin();
    } catch (const Error& error) {
        m_ending = {error.cause(), error.what()};
    }
    if (m_ending) m_worker.reset();
    try {
        if (m_attempt && (m_ending || Clock::now() - m_lastReport >= reportInterval)) report(m_ending);
    } catch (const StorageError& error) {
        if (!m_ending) m_ending = {error.cause(), error.what()};
    }
    // A round's folder is taken away from under the tasks that are slow to stop.
    if (m_ending && !m_ending->cause.empty() && !pathExists(m_manifest.file()))
        m_ending = {Cause::Stopped, ""};
    return m_ending;
}

void ShardTask::askToStop() {
    if (m_killTime) return;
    m_killTime = Clock::now() + workerStopGrace;
    if (m_worker) m_worker->askToStop();
}

void ShardTask::begin() {
    if (m_killTime) throw Stopped();
    m_attempt = Attempt::begin(m_manifest, m_shard);
    const bool isRemote = m_manifest.settings.backend != Backend::Local;
    if (isRemote) requireThisRelease(m_manifest);
    if (m_attempt->number() > 0 && ShardProgress(m_manifest, m_shard).isDone()) {
        m_ending.emplace();
        return;
    }
    if (isRemote) {
        requireInputs();
        requireRunnableJob();
    }
    startWorker(0, {});
}

/// An empty mount point would otherwise pass for a shard of bad inputs.
void ShardTask::requireInputs() const {
    if (!seesAnyInputOf(m_manifest, m_shard))
        throw Error(Cause::InputsUnseen,
                    "The task sees none of its inputs in " + m_manifest.inputRoot.string() +
                        ". Mount that folder on every machine, and try again. If the files "
                        "were deleted, merging records them as failures.");
}

void ShardTask::requireRunnableJob() const {
    PreparedJob job(settingsForTask(m_manifest), m_manifest.dataFolder);
    if (job.identity().hash != m_manifest.identity)
        throw Refusal("The Workflow or a model is not what it was when the job was split. Split it again.");
    // A machine without Python must fail its task, and not each of the shard's inputs.
    prepareSteps(job.workflow(), job.services());
}

void ShardTask::startWorker(int halvings, const WorkerProcess::Activity& suspects) {
    m_worker = std::make_unique<WorkerProcess>(m_manifest.dataFolder, m_manifest.settings.machineType, m_gpu);
    m_worker->start(m_attempt->folder(), halvings, suspects);
}

void ShardTask::watch(std::chrono::milliseconds timeout) {
    if (!pathExists(m_manifest.file())) askToStop();
    const std::optional<Ending> ending = m_worker->poll(timeout);
    if (ending && !ending->isCrash())
        m_ending = ending;
    else if (m_killTime && (ending || Clock::now() >= *m_killTime))
        throw Stopped();
    else if (ending)
        recoverFrom(*ending);
}

void ShardTask::recoverFrom(const Ending& crash) {
    const WorkerProcess::Activity activity = m_worker->activity();
    m_worker.reset();
    const ShardProgress progress(m_manifest, m_shard);
    const CrashRecovery::Decision decision = m_recovery.after(crash, activity, progress.rows());
    report(Ending{Cause::Stopped, ""});
    m_attemptStart = Clock::now();
    m_attempt = Attempt::begin(m_manifest, m_shard);
    Checkpoint checkpoint{.log = {decision.record}};
    if (decision.passedOver) checkpoint.pieces = progress.givingUp(*decision.passedOver);
    m_attempt->append({std::move(checkpoint)});
    startWorker(decision.halvings, decision.suspects);
}

void ShardTask::report(const std::optional<Ending>& ending) {
    m_lastReport = Clock::now();
    const double seconds = std::chrono::duration<double>(m_lastReport - m_attemptStart).count();
    m_attempt->setStatus(ending ? AttemptStatus{seconds, true, ending->cause, ending->message}
                                : AttemptStatus{seconds});
}

}  // namespace framemill::jobs
