#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/jobs/job.h"
#include "engine/jobs/job_settings.h"
#include "engine/jobs/secrets.h"
#include "engine/media/video_decoder_pool.h"
#include "engine/models/gpu.h"
#include "engine/models/model_store.h"
#include "engine/workflow/workflow.h"

namespace framemill::jobs {

/// A job's settings with its Workflow compiled and its models found, but not loaded.
class PreparedJob {
public:
    /// Models run on `gpu`, or on the CPU if it is null; `note` hears what they have to tell the user.
    /// Throws Refusal, or DefinitionError with every problem of the definition.
    PreparedJob(JobSettings settings, const std::filesystem::path& dataFolder, models::Gpu* gpu = nullptr,
                std::function<void(const std::string&)> note = {});

    const JobSettings& settings() const { return m_settings; }
    const Workflow& workflow() const { return m_workflow; }
    models::Gpu* gpu() const { return m_gpu; }
    models::ModelStore& models() { return m_models; }
    media::VideoDecoderPool& videoDecoders() const { return m_videoDecoders; }
    Services services() const { return {&m_models, m_settings.allowNetwork, m_settings.allowPython}; }
    /// Each once. Those that a step picks while the job runs are not among them.
    std::vector<std::string> modelIds() const;

    /// Those of the inputs of kind `secret`.
    std::vector<int> secretColumns() const;
    const Secrets& secrets() const { return m_secrets; }
    /// Whether the definition or the parameters may hold a key, so that only their owner may see them.
    bool mayHoldSecrets() const;

    /// Reads the models' files. Throws Refusal.
    JobIdentity identity();
    /// What to tell the user before the job starts on these inputs.
    std::vector<LogRecord> notes(const media::InputListing& inputs) const;

private:
    JobSettings m_settings;
    models::Gpu* m_gpu;
    mutable models::ModelStore m_models;
    mutable media::VideoDecoderPool m_videoDecoders;
    Value m_definition;
    Value::Object m_parameters;
    Workflow m_workflow;
    Secrets m_secrets;
};

/// The keys under which the rows of images or of videos hold the Workflow's outputs: their names, unless
/// the row has such a key of its own.
std::vector<std::string> outputKeys(const Workflow& workflow, media::MediaKind kind);

/// The columns, by output name, that hold one image for each frame and are to be saved as a video.
Named<int> videoOutputs(const Workflow& workflow, const JobSettings& settings);

}  // namespace framemill::jobs
