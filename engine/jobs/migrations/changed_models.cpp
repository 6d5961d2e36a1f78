#include "engine/jobs/migrations/changed_models.h"

#include <fmt/format.h>

#include "engine/jobs/prepared_job.h"

namespace framemill::jobs {

std::vector<LogRecord> withChangedModels(std::vector<LogRecord> notes, const JobRecord& job) {
    if (!job.hasRowsOfFirstRelease()) return notes;
    PreparedJob prepared(job.settings(), job.store().dataFolder());
    for (const std::string& id : prepared.modelIds())
        if (const std::string change = prepared.models().changeSinceFirstRelease(id); !change.empty())
            notes.push_back(
                {Severity::Warning, "changed_model",
                 fmt::format("Framemill 0.1.0 made this job's first rows. Model '{}' gives other results "
                             "for the rest, since now {}. For rows that are all alike, run the job "
                             "again with --overwrite.",
                             id, change)});
    return notes;
}

}  // namespace framemill::jobs
