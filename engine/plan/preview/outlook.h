#pragma once

// All that a form shows of a job that is being drafted. These read files, and create nothing that lasts.

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/jobs/staging.h"
#include "engine/plan/missing_models.h"
#include "engine/plan/preview/trial.h"
#include "engine/workflow/problems.h"

namespace framemill::plan {

class ScratchFolder;

struct DraftInputs {
    InputSurvey survey;
    int64_t images = 0;
    int64_t videos = 0;
    int64_t bytes = 0;

    // For a batch: what submitBatchJob() takes, and until then a list for JobSettings::input.
    jobs::BatchInput batch;
    std::filesystem::path list;
    std::shared_ptr<ScratchFolder> listFolder;
};

/// Those of a batch of Data Staging or, if `batchId` is empty, of the settings. `listed` hears the number of
/// files before their headers are read. Throws Refusal, StorageError and Stopped.
DraftInputs surveyDraft(jobs::JobSettings settings, const std::string& batchId,
                        const std::filesystem::path& dataFolder, const std::function<void(int64_t)>& listed,
                        const std::stop_token& stop = {});

struct UsedModel {
    std::string step;
    Size inputSize;
    std::vector<std::string> classNames;
};

/// A name in a step's class filter that its model does not have, and so never finds.
struct UnknownClass {
    std::string step;
    std::string name;
    /// The model's classes that are spelt much like it.
    std::vector<std::string> nearest;
};

struct Outlook {
    // What keeps the job from starting: at most one of these three.
    std::vector<MissingModel> missingModels;
    std::vector<Problem> problems;
    std::string refusal;

    /// Those that the Workflow uses, in its order.
    std::vector<UsedModel> models;
    std::vector<UnknownClass> unknownClasses;
    bool hasImageOutputs = false;
    /// The job would continue what is there, or else be refused.
    bool outputHoldsResults = false;

    /// Nothing without inputs.
    std::optional<Plan> plan;
    /// Of the host's memory, in bytes.
    int64_t leastMemory = 0;
    int64_t mostMemory = 0;

    bool isRefused() const { return !missingModels.empty() || !problems.empty() || !refusal.empty(); }
};

/// `inputs` and `trial` may be null. Throws Stopped.
Outlook outlookOf(const jobs::JobSettings& settings, const std::filesystem::path& dataFolder,
                  const Host& host, const DraftInputs* inputs, const Trial* trial,
                  const std::stop_token& stop = {});

/// loadDefinition(), but it refuses a file that is far too large to be one, before a form chokes on it.
std::string loadDraftDefinition(const std::string& fileOrName, const std::filesystem::path& dataFolder);

/// A Workflow that suits the model's task, and whose parameter `model_id` chooses the model. For one that
/// cannot be used, a Workflow that detects.
std::string definitionForModel(const std::string& modelId, const jobs::JobSettings& settings,
                               const std::filesystem::path& dataFolder);

/// The ids of the models in the job's folders and in the library, sorted.
std::vector<std::string> modelIdsAtHand(const jobs::JobSettings& settings,
                                        const std::filesystem::path& dataFolder);

/// A folder in `parent` that does not exist yet, and is named after `title`.
std::filesystem::path unusedFolder(const std::filesystem::path& parent, const std::string& title);

}  // namespace framemill::plan
