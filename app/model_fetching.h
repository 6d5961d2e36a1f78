#pragma once

#include <stop_token>

#include "engine/jobs/job_settings.h"
#include "engine/models/library/model_library.h"

namespace framemill::app {

/// ModelLibrary::get(), with the licence and the progress on standard error.
models::ModelReport fetchModel(const models::ModelLibrary& library, const models::RemoteModel& model,
                               const models::ModelAddition& addition, const std::stop_token& stop,
                               const std::filesystem::path& python = {});

/// Fetches the job's missing models that the catalogue lets us fetch unasked. Throws Refusal, with the
/// command to run, for another of the catalogue or a download that fails. Other missing models are left to
/// the job to refuse.
void fetchModelsOnFirstUse(const jobs::JobSettings& settings, const std::filesystem::path& dataFolder);

}  // namespace framemill::app
