#include "engine/plan/sample_run.h"

#include <utility>

#include "engine/jobs/pipeline/pipeline.h"
#include "engine/jobs/pipeline/start_up.h"
#include "engine/plan/estimate.h"

namespace framemill::plan {

std::vector<std::string> runSampleHere(jobs::JobSettings settings, const std::filesystem::path& dataFolder,
                                       const SampleRun& run, const std::filesystem::path& folder) {
    settings.output = folder;
    settings.saveImageOutputs = settings.saveVideo = false;
    settings.imageOutputsToSave.clear();
    const Planner planner{dataFolder, thisMachine(folder)};
    Estimate estimate(planner, settings);
    jobs::PreparedJob& job = estimate.job();
    jobs::ResourcePlan resources = estimate.resources();
    jobs::startUp(job, resources);

    const media::ImageDecoder decoder(job.gpu());
    jobs::Recorder recorder(sampleRowsIn(folder), 0, std::vector<std::string>(job.workflow().steps.size()));
    std::vector<std::string> warnings;
    const auto commit = [&] {
        const jobs::Checkpoint checkpoint = recorder.takeCheckpoint();
        for (const jobs::Piece& piece : checkpoint.pieces)
            for (const jobs::Failure& failure : piece.failures)
                warnings.push_back(failure.path + " failed: " + failure.message);
        for (const jobs::LogRecord& record : checkpoint.log) warnings.push_back(record.message);
    };
    // One input at a time, since each video has a limit of its own.
    for (size_t index = 0; index < run.inputs.size(); ++index) {
        jobs::ItemSource source(job, decoder, run.root, recorder);
        source.limitVideos(run.framesPerVideo[index]);
        std::vector pending{run.inputs[index]};
        recorder.restartNumbering();
        jobs::runPipeline({.job = job,
                           .source = source,
                           .recorder = recorder,
                           .pendingAfter = [&](const std::string&) { return std::exchange(pending, {}); },
                           .commit = commit},
                          resources, {.reaching = [](jobs::Reach) {}, .check = [] {}});
    }
    return warnings;
}

}  // namespace framemill::plan
