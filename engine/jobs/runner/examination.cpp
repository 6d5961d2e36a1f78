#include "engine/jobs/runner/examination.h"

#include <memory>

#include "engine/base/os/disk_watch.h"
#include "engine/jobs/class_check.h"
#include "engine/jobs/patience.h"
#include "engine/jobs/prepared_job.h"
#include "engine/workflow/compiler.h"

namespace framemill::jobs {

Examined examine(const JobSettings& settings, const std::filesystem::path& dataFolder,
                 const std::function<bool()>& isInterrupted, IfNoInput ifNoInput) {
    const auto job = std::make_shared<std::optional<PreparedJob>>();
    const auto examined = std::make_shared<Examined>();
    const auto readModels = [=](const std::stop_token& /*stop*/) {
        PreparedJob& prepared = job->emplace(settings, dataFolder);
        checkClasses(prepared);
        examined->identity = prepared.identity();
    };
    const auto list = [=](const std::stop_token& stop) {
        try {
            examined->inputs = listJobInputs(settings, dataFolder, stop);
        } catch (const Refusal&) {
            if (ifNoInput == IfNoInput::Refuse) throw;
            throw DiskGone(settings.input);
        }
    };
    readPatiently("the job's models", readModels, isInterrupted);
    readPatiently(settings.input.string(), list, isInterrupted);
    prepareSteps(job->value().workflow(), job->value().services(), isInterrupted);
    examined->notes = job->value().notes(examined->inputs.listing);
    return std::move(*examined);
}

}  // namespace framemill::jobs
