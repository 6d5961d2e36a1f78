#include "ui/jobs/job_words.h"

#include <cmath>

#include "ui/base/messages.h"
#include "ui/base/text.h"

namespace framemill::ui {

StateLook JobWords::lookOf(jobs::JobState state) {
    switch (state) {
    case jobs::JobState::Queued: return {tr("Queued"), "clock", Token::Muted};
    case jobs::JobState::Running: return {tr("Running"), "running", Token::Accent};
    case jobs::JobState::Pausing: return {tr("Pausing"), "paused", Token::Muted};
    case jobs::JobState::Paused: return {tr("Paused"), "paused", Token::Muted};
    case jobs::JobState::Interrupted: return {tr("Interrupted"), "warning", Token::Warning};
    case jobs::JobState::Failed: return {tr("Failed"), "failed", Token::Danger};
    case jobs::JobState::TimedOut: return {tr("Timed out"), "timeout", Token::Warning};
    case jobs::JobState::Aborted: return {tr("Aborted"), "aborted", Token::Muted};
    case jobs::JobState::Done: break;
    }
    return {tr("Done"), "done", Token::Success};
}

QString JobWords::inputsOf(const jobs::JobSummary& job) {
    QStringList parts;
    if (job.images > 0 || job.videos == 0) parts << tr("%Ln image(s)", nullptr, pluralOf(job.images));
    if (job.videos > 0) parts << tr("%Ln video(s)", nullptr, pluralOf(job.videos));
    return parts.join(", ");
}

QString JobWords::subtitleOf(const jobs::JobSummary& job) {
    QStringList parts{inputsOf(job), toQString(job.machineType).toUpper(), momentText(job.created)};
    parts.removeAll(QString());
    return parts.join(" · ");
}

QString JobWords::statusOf(const jobs::JobSummary& job) {
    if (job.state == jobs::JobState::Running) {
        if (job.stage() == "export") return tr("Exporting");
        const std::optional<double> left = jobs::secondsLeft(job);
        return left ? tr("%1 left").arg(durationText(std::ceil(*left))) : tr("Starting");
    }
    if (job.failed > 0) return tr("%Ln failed", nullptr, pluralOf(job.failed));
    if (job.state == jobs::JobState::Done) return tr("Took %1").arg(durationText(job.machineSeconds));
    return tr("%Ln file(s) left", nullptr, pluralOf(job.inputs() - job.finishedInputs));
}

Explanation JobWords::explainStop(const jobs::JobSummary& job) {
    const QString percent = percentText(job.progress);
    if (job.state == jobs::JobState::TimedOut) {
        const std::optional<double> left = jobs::secondsLeft(job);
        return {tr("The timeout ran out at %1").arg(percent),
                left
                    ? tr("Finished results are kept. The rest should take about %1.").arg(durationText(*left))
                    : tr("It ran out before the first result. Restart with a much longer timeout, or none.")};
    }
    if (job.state == jobs::JobState::Aborted)
        return {tr("Aborted at %1").arg(percent),
                tr("Finished results are kept. A restart does only what is left.")};
    if (job.state == jobs::JobState::Interrupted)
        return {tr("The job stopped at %1").arg(percent),
                tr("Finished results are kept. Resume to do the rest.")};
    if (job.cause == Cause::DiskGone)
        return {tr("A folder of this job is gone"),
                tr("Plug its disk in and resume, or show where it is now.")};
    if (job.cause == Cause::AwaitingShards)
        return {tr("Paused at %1").arg(percent), translatedMessage(toQString(job.message))};
    if (job.state == jobs::JobState::Paused)
        return {tr("Paused at %1").arg(percent),
                tr("Finished results are kept, and paused time is not charged.")};
    if (job.cause == Cause::DiskFull)
        return {tr("The disk is full"), tr("Free some space and restart, or go on in another folder.")};
    if (job.cause == Cause::StorageFailed)
        return {tr("The results could not be written"),
                tr("Check the disk and restart, or go on in another folder.")};
    if (job.cause == Cause::OutOfMemory)
        return {tr("Out of memory"), tr("Close other programs, or restart with fewer workers.")};
    if (job.cause == Cause::TooManyFailures)
        return {tr("Too many images failed"),
                tr("Repair the files that are listed below, or let the job pass over them.")};
    if (job.cause == Cause::Crashed || job.cause == Cause::GpuFault)
        return {tr("The work kept crashing"),
                tr("Check the machine's memory and GPU, or restart on the CPU.")};
    return {tr("The job could not go on"),
            tr("Finished results are kept. Restart once the cause is removed.")};
}

Explanation JobWords::explainFailure(Cause cause) {
    if (cause == Cause::Unreadable)
        return {tr("Missing or forbidden"), tr("Put the files back or allow reading them, then retry.")};
    if (cause == Cause::EmptyFile)
        return {tr("Empty file"), tr("Copy the files again from the camera, then retry.")};
    if (cause == Cause::Undecodable)
        return {tr("Damaged file"),
                tr("Copy the files again, then retry. A video keeps its results up to the damage.")};
    if (cause == Cause::NotAnImage || cause == Cause::NotAVideo || cause == Cause::UnsupportedCodec)
        return {tr("Unknown format"), tr("Convert the files to JPEG, PNG or H.264, then retry.")};
    if (cause == Cause::TooLarge)
        return {tr("Too large"), tr("Make the pictures smaller or save them as tiled TIFF, then retry.")};
    if (cause == Cause::BadMetadata)
        return {tr("Missing metadata"), tr("Add or correct the files' JSON sidecars, then retry.")};
    if (cause == Cause::StepFailed)
        return {tr("A step failed"),
                tr("The message names the step. Change it in the Workflow and start a new job.")};
    if (cause == Cause::OutOfMemory)
        return {tr("Out of memory"), tr("These did not fit even alone. Close other programs, then retry.")};
    if (cause == Cause::Crashed)
        return {tr("Crashes the job"),
                tr("The files may be damaged or too large. Convert them, then retry.")};
    return {tr("Other failure"), tr("Each message gives the cause. Remove it, then retry.")};
}

bool canResume(jobs::JobState state) {
    return state == jobs::JobState::Paused || state == jobs::JobState::Interrupted;
}

bool needsRestart(jobs::JobState state) {
    return state == jobs::JobState::Failed || state == jobs::JobState::TimedOut ||
           state == jobs::JobState::Aborted;
}

bool needsAttention(const jobs::JobSummary& job) {
    return job.state == jobs::JobState::Failed || job.state == jobs::JobState::TimedOut ||
           job.state == jobs::JobState::Interrupted || job.cause == Cause::DiskGone ||
           (job.state == jobs::JobState::Done && job.failed > 0);
}

}  // namespace framemill::ui
