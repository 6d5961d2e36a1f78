#include "engine/plan/preview/trial.h"

#include <cstdlib>

#include "engine/base/files.h"
#include "engine/base/os/machine.h"
#include "engine/base/os/process.h"
#include "engine/base/serialiser.h"
#include "engine/models/described_gpu.h"
#include "engine/plan/estimate.h"
#include "engine/plan/preview/decoders.h"
#include "engine/plan/scratch_folder.h"
#include "engine/workflow/json.h"

namespace fs = std::filesystem;

namespace framemill::plan {
namespace {

constexpr const char* gpuArgument = "--internal-describe-gpu";
constexpr const char* trialArgument = "--internal-trial";
constexpr const char* sampleRunArgument = "--internal-trial-run";

/// A trial's settings and its answer pass through files.
struct TrialFormat : BinarySerialiser<TrialFormat> {
    [[noreturn]] static void throwDamaged() {
        throw Error(Cause::TrialFailed, "Its temporary files are damaged.");
    }

    void members(Trial& trial) { transfer(trial.sample, trial.memoryFactor); }
    void members(SampleRun& run) { transfer(run.root, run.inputs, run.framesPerVideo); }
    void members(jobs::PendingInput& input) {
        transfer(input.path, input.source, input.kind, input.modified);
    }
    void members(Sample& sample) {
        transfer(sample.usedGpu, sample.modelIds, sample.startupSeconds, sample.byKind, sample.warnings,
                 sample.rows);
    }
    void members(Sample::Findings& findings) {
        transfer(findings.timeFactor, findings.outputFactor, findings.extraWork.slices,
                 findings.extraWork.inferences);
    }
};

Value::Object describeGpu() {
    const Machine machine = thisMachine(".");
    if (!machine.gpu) return {{"why_not", machine.whyNoGpu}};
    const models::GpuMemory memory = machine.gpu->memory();
    return {{"name", machine.gpu->name()},
            {"free", memory.free},
            {"total", memory.total},
            {"seconds", machine.secondsToOpenGpu}};
}

void leaveSettings(const fs::path& folder, const jobs::JobSettings& settings) {
    replaceFile(folder / "settings",
                TrialFormat::encode(jobs::encodeSettings(jobs::checkedSettings(settings))));
}

jobs::JobSettings takeOver(const fs::path& folder) {
    // The parent removes this folder, however this process ends.
    setenv("TMPDIR", folder.c_str(), 1);
    return jobs::decodeSettings(TrialFormat::decode<jobs::EncodedSettings>(readFile(folder / "settings")));
}

void playSampleRun(const fs::path& folder, const fs::path& dataFolder) {
    const auto run = TrialFormat::decode<SampleRun>(readFile(folder / "run"));
    replaceFile(folder / "answer",
                TrialFormat::encode(runSampleHere(takeOver(folder), dataFolder, run, folder)));
}

void playTrial(const fs::path& folder, const fs::path& dataFolder, int items) {
    const jobs::JobSettings settings = takeOver(folder);
    const Planner planner{dataFolder, thisMachine(folder),
                          surveyInputs(jobs::listJobInputs(settings, dataFolder))};
    Trial trial{takeSample(planner, settings, items)};
    trial.memoryFactor =
        double(processMemory().peak) / double(Estimate(planner, settings).forecast().totals.memory);
    replaceFile(folder / "answer", TrialFormat::encode(trial));
}

Value askProcess(std::vector<std::string> arguments, const std::stop_token& stop) {
    arguments.insert(arguments.begin(), framemillProgram());
    ChildProcess process(arguments, true);
    while (!process.channel().wait(std::chrono::milliseconds(50)))
        if (stop.stop_requested()) throw Stopped();
    const std::optional<Channel::Message> answer = process.channel().receive();
    if (!answer)
        throw Error(Cause::Crashed,
                    "Its process ended unexpectedly (" + process.kill() +
                        "). Memory may have run out, or a file, a model or the driver is faulty.");
    if (answer->at(0) != "done") throw Error(Cause::TrialFailed, answer->at(1));
    return parseJson(answer->at(1));
}

void findGpu(Host& host, const std::stop_token& stop) try {
    const Value gpu = askProcess({gpuArgument}, stop);
    if (const Value* reason = gpu.find("why_not")) {
        host.machine.whyNoGpu = reason->asString();
        return;
    }
    host.gpuName = gpu.find("name")->asString();
    host.freeGpuMemory = gpu.find("free")->asInteger();
    host.description = std::make_shared<models::DescribedGpu>(
        host.gpuName, models::GpuMemory{size_t(host.freeGpuMemory), size_t(gpu.find("total")->asInteger())});
    host.machine.gpu = host.description.get();
    host.machine.gpuRates = keptRatesOf(*host.description);
    host.machine.secondsToOpenGpu = gpu.find("seconds")->asNumber();
} catch (const Stopped&) {
    throw;
} catch (const Error& error) {
    host.machine.whyNoGpu = std::string("No usable GPU: it could not be examined. ") + error.what();
}

}  // namespace

Host examineHost(const fs::path& dataFolder, const std::stop_token& stop) {
    Host host{.machine = {.cores = usableCores(), .freeMemory = availableMemory()}};
    findGpu(host, stop);
    host.pastJobs = recallPastJobs(dataFolder, host.machine, probeInputApart);
    return host;
}

Trial runTrial(const jobs::JobSettings& settings, const fs::path& dataFolder, int items,
               const std::stop_token& stop) {
    const ScratchFolder scratch;
    leaveSettings(scratch.path(), settings);
    askProcess({trialArgument, scratch.path(), dataFolder, std::to_string(items)}, stop);
    return TrialFormat::decode<Trial>(readFile(scratch.path() / "answer"));
}

std::vector<std::string> runSampleApart(const jobs::JobSettings& settings, const fs::path& dataFolder,
                                        const SampleRun& run, const fs::path& folder,
                                        const std::stop_token& stop) {
    leaveSettings(folder, settings);
    replaceFile(folder / "run", TrialFormat::encode(run));
    askProcess({sampleRunArgument, folder, dataFolder}, stop);
    return TrialFormat::decode<std::vector<std::string>>(readFile(folder / "answer"));
}

std::optional<int> runTrialProcess(std::span<char* const> arguments) {
    const bool isTrial = arguments.size() == 5 && std::string_view(arguments[1]) == trialArgument;
    const bool isSampleRun = arguments.size() == 4 && std::string_view(arguments[1]) == sampleRunArgument;
    const bool isAboutGpu = arguments.size() == 2 && std::string_view(arguments[1]) == gpuArgument;
    if (!isTrial && !isSampleRun && !isAboutGpu) return std::nullopt;
    const Channel parent = attachToParent();
    try {
        if (isTrial) playTrial(arguments[2], arguments[3], std::stoi(arguments[4]));
        if (isSampleRun) playSampleRun(arguments[2], arguments[3]);
        parent.send({"done", toJson(isAboutGpu ? describeGpu() : Value::Object())});
    } catch (const std::exception& error) {
        parent.send({"failed", error.what()});
    }
    return 0;
}

}  // namespace framemill::plan
