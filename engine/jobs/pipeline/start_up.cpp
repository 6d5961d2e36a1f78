#include "engine/jobs/pipeline/start_up.h"

#include <opencv2/core/utility.hpp>

#include "engine/base/os/machine.h"
#include "engine/base/text.h"
#include "engine/jobs/pipeline/pipeline.h"

namespace framemill::jobs {

std::jthread warmUpDecoder(models::Gpu* gpu, const std::string& fileName) {
    const std::string extension = toLowerAscii(std::filesystem::path(fileName).extension().native());
    if (!gpu || !extension.starts_with(".jp")) return {};
    return std::jthread([gpu] {
        try {
            media::ImageDecoder(gpu).warmUp();
        } catch (const std::exception&) {
            return;
        }
    });
}

std::jthread startUp(PreparedJob& job, ResourcePlan& plan, const std::string& firstInput) {
    cv::setNumThreads(1);  // Workers fill the cores; a pool inside each would only contend with them.
    if (job.settings().maxMemory > 0) keepHeapSmall();
    std::jthread warming = warmUpDecoder(job.gpu(), firstInput);
    const auto loadModels = [&] {
        job.models().setMaxBatch(plan.modelBatch);
        for (const std::string& id : job.modelIds()) job.models().load(id);
    };
    // A model that cannot be loaded is the job's failure, not every input's.
    while (const auto shortage = memoryShortage(loadModels))
        if (!plan.halve())
            throw OutOfMemory("The models do not fit. " + *shortage +
                              " Free some memory, or change --machine-type.");
    return warming;
}

}  // namespace framemill::jobs
