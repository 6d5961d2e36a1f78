#include "engine/jobs/job_editing.h"

#include <algorithm>
#include <vector>

#include "engine/base/errors.h"
#include "engine/jobs/job_inputs.h"
#include "engine/jobs/runner/export_stage.h"
#include "engine/jobs/staging.h"
#include "engine/jobs/store/job_record.h"

namespace framemill::jobs {
namespace {

bool hasDoneNothing(const JobSummary& job) {
    return job.rows == 0 && job.finishedInputs == 0;
}

[[noreturn]] void refuseBegunJob() {
    throw Refusal("The job is no longer waiting, and stays as it is. Use “New job like this” to change it.");
}

/// The jobs that wait behind this one.
std::vector<std::string> jobsBehind(JobStore& store, const std::string& id) {
    std::vector<std::string> queue = store.queue();
    queue.erase(queue.begin(), std::ranges::find(queue, id));
    std::erase(queue, id);
    return queue;
}

void moveAheadOf(JobStore& store, const std::string& id, const std::vector<std::string>& others) try {
    const std::vector<std::string> queue = store.queue();
    if (const auto first = std::ranges::find_first_of(queue, others); first != queue.end())
        store.moveInQueue(id, *first);
} catch (const Refusal&) {
    return;  // One of the two has just begun.
}

}  // namespace

void renameJob(JobStore& store, const std::string& id, const std::string& name) {
    Transaction transaction(store.database());
    JobRecord job(store, id);
    JobSettings settings = job.settings();
    settings.name = name;
    job.setSettings(settings);
    transaction.commit();
    // A run writes its report when it stops, and one that is about to begin must find its folder unlocked.
    if (!isActive(job.summary().state)) refreshJobReport(store, id);
}

bool isWaitingToBegin(const JobSummary& job) {
    return job.state == JobState::Queued && hasDoneNothing(job);
}

std::string replaceWaitingJob(JobStore& store, const std::string& id, JobSettings settings,
                              IfOutputExists existing, const Submit& submit) {
    if (!isWaitingToBegin(store.get(id))) refuseBegunJob();
    const JobSettings old = store.settingsOf(id);
    const bool staysInItsFolder = isSamePlace(settings.output, old.output);
    if (settings.inputIsList == old.inputIsList) settings.labels = old.labels;
    const std::vector<std::string> behind = jobsBehind(store, id);

    pauseJob(store, id);
    std::string successor;
    try {
        if (!hasDoneNothing(waitForJob(store, id))) refuseBegunJob();
        successor = submit(settings, staysInItsFolder ? IfOutputExists::Overwrite : existing);
    } catch (const Error&) {
        resumeJob(store, id);
        moveAheadOf(store, id, behind);
        throw;
    }
    moveAheadOf(store, successor, behind);
    if (!staysInItsFolder) deleteJobWithBatches(store, id);
    return successor;
}

}  // namespace framemill::jobs
