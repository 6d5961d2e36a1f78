#include "engine/plan/preview/trial.h"

#include <cstdlib>
#include <stdexcept>

#include "engine/base/files.h"
#include "engine/base/os/machine.h"
#include "engine/base/os/process.h"
#include "engine/media/media_hardware.h"
#include "engine/models/gpu.h"
#include "engine/plan/estimate.h"
#include "engine/plan/scratch_folder.h"
#include "engine/workflow/json.h"

namespace fs = std::filesystem;

namespace framemill::plan {
namespace {

constexpr const char* gpuArgument = "--internal-describe-gpu";
constexpr const char* trialArgument = "--internal-trial";

class DescribedGpu : public models::Gpu {
public:
    DescribedGpu(std::string name, models::GpuMemory memory) : m_name(std::move(name)), m_memory(memory) {}

    std::string name() const override { return m_name; }
    models::GpuMemory memory() const override { return m_memory; }
    std::unique_ptr<models::Model> loadModel(const models::ModelSpec&,
                                             const models::GpuModelServices&) override {
        refuse();
    }
    std::function<void(size_t, std::byte*)> stepThrough(const network::Plan&) override { refuse(); }
    std::shared_ptr<const Pixels> upload(const cv::Mat&) override { refuse(); }
    media::JpegEngine& jpegEngine() override { refuse(); }
    std::unique_ptr<media::FrameConverter> createFrameConverter() override { refuse(); }

private:
    [[noreturn]] static void refuse() { throw std::logic_error("A plan cannot work on the GPU."); }

    std::string m_name;
    models::GpuMemory m_memory;
};

/// Each text follows its length, since it may hold any bytes.
std::string pack(const jobs::EncodedSettings& settings) {
    std::string packed;
    for (const auto& [name, value] : settings)
        for (const std::string& text : {name, value}) packed += std::to_string(text.size()) + ':' + text;
    return packed;
}

jobs::EncodedSettings unpack(std::string_view packed) {
    const auto take = [&packed] {
        const size_t colon = packed.find(':'), length = std::stoul(std::string(packed.substr(0, colon)));
        std::string text(packed.substr(colon + 1, length));
        packed.remove_prefix(colon + 1 + text.size());
        return text;
    };
    jobs::EncodedSettings settings;
    while (!packed.empty()) {
        std::string name = take();
        settings.emplace_back(std::move(name), take());
    }
    return settings;
}

Value::List toValues(const std::vector<std::string>& texts) {
    return {texts.begin(), texts.end()};
}

std::vector<std::string> toTexts(const Value& list) {
    std::vector<std::string> texts;
    for (const Value& text : list.asList()) texts.push_back(text.asString());
    return texts;
}

/// Without the rows, which are too long for a message.
Value::Object encodeTrial(const Trial& trial) {
    const Sample& sample = trial.sample;
    Value::List kinds;
    for (const auto& [kind, findings] : sample.byKind) {
        const std::map<std::string, double>& inferences = findings.extraWork.inferences;
        kinds.emplace_back(
            Value::Object{{"kind", int(kind)},
                          {"time", findings.timeFactor},
                          {"output", findings.outputFactor},
                          {"slices", findings.extraWork.slices},
                          {"inferences", Value::Object(inferences.begin(), inferences.end())}});
    }
    return {
        {"gpu", sample.usedGpu}, {"models", toValues(sample.modelIds)},   {"startup", sample.startupSeconds},
        {"kinds", kinds},        {"warnings", toValues(sample.warnings)}, {"memory", trial.memoryFactor}};
}

Trial decodeTrial(const Value& encoded) {
    Sample sample{.usedGpu = encoded.find("gpu")->asBoolean(),
                  .modelIds = toTexts(*encoded.find("models")),
                  .startupSeconds = encoded.find("startup")->asNumber(),
                  .warnings = toTexts(*encoded.find("warnings"))};
    for (const Value& kind : encoded.find("kinds")->asList()) {
        Sample::Findings& findings = sample.byKind[media::MediaKind(kind.find("kind")->asInteger())];
        findings.timeFactor = kind.find("time")->asNumber();
        findings.outputFactor = kind.find("output")->asNumber();
        findings.extraWork.slices = kind.find("slices")->asNumber();
        for (const auto& [id, count] : kind.find("inferences")->asObject())
            findings.extraWork.inferences[id] = count.asNumber();
    }
    return {std::move(sample), encoded.find("memory")->asNumber()};
}

Value::Object describeGpu() {
    const Machine machine = thisMachine(".");
    if (!machine.gpu) return {{"why_not", machine.whyNoGpu}};
    const models::GpuMemory memory = machine.gpu->memory();
    return {{"name", machine.gpu->name()},
            {"free", memory.free},
            {"total", memory.total},
            {"seconds", machine.secondsToOpenGpu}};
}

Value::Object playTrial(const fs::path& folder, const fs::path& dataFolder, int items) {
    // The parent removes this folder, however this process ends.
    setenv("TMPDIR", folder.c_str(), 1);
    const jobs::JobSettings settings = jobs::decodeSettings(unpack(readFile(folder / "settings")));
    const Planner planner{dataFolder, thisMachine(folder),
                          surveyInputs(jobs::listJobInputs(settings, dataFolder))};
    Trial trial{takeSample(planner, settings, items)};
    trial.memoryFactor =
        double(processMemory().peak) / double(Estimate(planner, settings).forecast().totals.memory);
    replaceFile(folder / "rows", trial.sample.rows);
    return encodeTrial(trial);
}

Value askProcess(std::vector<std::string> arguments, const std::stop_token& stop) {
    arguments.insert(arguments.begin(), framemillProgram());
    ChildProcess process(arguments, true);
    while (!process.channel().wait(std::chrono::milliseconds(50)))
        if (stop.stop_requested()) throw Stopped();
    const std::optional<Channel::Message> answer = process.channel().receive();
    if (!answer)
        throw Error("crashed", "Its process ended unexpectedly (" + process.kill() +
                                   "). Memory may have run out, or a file, a model or the driver is faulty.");
    if (answer->at(0) != "done") throw Error("trial_failed", answer->at(1));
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
    host.description = std::make_shared<DescribedGpu>(
        host.gpuName, models::GpuMemory{size_t(host.freeGpuMemory), size_t(gpu.find("total")->asInteger())});
    host.machine.gpu = host.description.get();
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
    host.pastJobs = recallPastJobs(dataFolder, host.machine);
    return host;
}

Trial runTrial(const jobs::JobSettings& settings, const fs::path& dataFolder, int items,
               const std::stop_token& stop) {
    const ScratchFolder scratch;
    replaceFile(scratch.path() / "settings", pack(jobs::encodeSettings(jobs::checkedSettings(settings))));
    Trial trial =
        decodeTrial(askProcess({trialArgument, scratch.path(), dataFolder, std::to_string(items)}, stop));
    trial.sample.rows = readFile(scratch.path() / "rows");
    return trial;
}

std::optional<int> runTrialProcess(std::span<char* const> arguments) {
    const bool isTrial = arguments.size() == 5 && std::string_view(arguments[1]) == trialArgument;
    if (!isTrial && (arguments.size() != 2 || std::string_view(arguments[1]) != gpuArgument))
        return std::nullopt;
    const Channel parent = attachToParent();
    try {
        parent.send({"done", toJson(isTrial ? playTrial(arguments[2], arguments[3], std::stoi(arguments[4]))
                                            : describeGpu())});
    } catch (const std::exception& error) {
        parent.send({"failed", error.what()});
    }
    return 0;
}

}  // namespace framemill::plan
