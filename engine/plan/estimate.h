#pragma once

#include <stop_token>

#include "engine/jobs/pipeline/resource_plan.h"
#include "engine/jobs/prepared_job.h"
#include "engine/plan/plan.h"

namespace framemill::plan {

/// Changes of model that no setting can express.
struct OtherModels {
    /// The factor on each side of their input.
    double inputScale = 1;
    bool dropMasks = false;
};

/// What one image or frame typically costs.
struct ItemCost {
    /// Of the whole machine, with all its parts busy.
    double seconds = 0;
    double outputBytes = 0;
};

/// One job's figures on the planner's machine. The planner must outlive it. Throws as Planner::plan() does.
class Estimate {
public:
    Estimate(const Planner& planner, const jobs::JobSettings& settings, const std::stop_token& stop = {},
             OtherModels otherModels = {});

    /// With all that the planner's sample and past jobs teach.
    const Forecast& forecast() const { return m_forecast; }
    jobs::PreparedJob& job() { return m_job; }
    const jobs::ResourcePlan& resources() const { return m_resources; }

    /// From typical rates alone: the yardstick against which samples and past jobs are measured.
    ItemCost typicalCost(const SizeGroup& group);
    double typicalStartupSeconds();
    const SizeGroup& groupOf(const SurveyedInput& input) const;

private:
    /// The time that an item takes of each part of the machine, which work side by side.
    struct Load {
        double coreSeconds = 0;
        double gpuSeconds = 0;
        double decoderSeconds = 0;
    };

    void planResourceUse();
    void countWork(const std::stop_token& stop);
    void addDecoding(const SizeGroup& group, Load& load) const;
    void addModels(const SizeGroup& group, Load& load, double& outputBytes);
    void addUp();
    void addWaitForAnswers();
    void estimateMemory();

    const Planner& m_planner;
    OtherModels m_otherModels;
    jobs::PreparedJob m_job;
    /// Null unless it fits this job.
    const Sample* m_sample = nullptr;
    jobs::ResourcePlan m_resources;
    jobs::Demand m_demand;
    Forecast m_forecast;
    int m_savedImages = 0;
    double m_videoStreams = 0;
};

}  // namespace framemill::plan
