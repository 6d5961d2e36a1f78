#include "engine/jobs/pipeline/start_up.h"

#include <opencv2/core/utility.hpp>

#include "engine/base/os/machine.h"
#include "engine/jobs/pipeline/pipeline.h"

namespace framemill::jobs {

void startUp(PreparedJob& job, ResourcePlan& plan) {
    cv::setNumThreads(1);  // Workers fill the cores; a pool inside each would only contend with them.
    if (job.settings().maxMemory > 0) keepHeapSmall();
    const auto loadModels = [&] {
        job.models().setMaxBatch(plan.modelBatch);
        for (const std::string& id : job.modelIds()) job.models().load(id);
    };
    // A model that cannot be loaded is the job's failure, not every input's.
    while (const auto shortage = memoryShortage(loadModels))
        if (!plan.halve())
            throw OutOfMemory("The models do not fit. " + *shortage +
                              " Free some memory, or change --machine-type.");
}

}  // namespace framemill::jobs
