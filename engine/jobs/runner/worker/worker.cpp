#include "engine/jobs/runner/worker/worker.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <future>
#include <thread>

#include <unistd.h>

#include "engine/base/os/machine.h"
#include "engine/base/os/process.h"
#include "engine/base/os/usage.h"
#include "engine/base/sha256.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/jobs/patience.h"
#include "engine/jobs/pipeline/answer_book.h"
#include "engine/jobs/pipeline/pipeline.h"
#include "engine/jobs/pipeline/start_up.h"
#include "engine/jobs/runner/worker/worker_protocol.h"
#include "engine/models/gpu.h"
#include "engine/results/output_folder.h"

namespace framemill::jobs {
namespace {

constexpr int inputsPerPage = 512;

std::vector<std::string> stepNames(const Workflow& workflow) {
    std::vector<std::string> names;
    names.reserve(workflow.steps.size());
    for (const Workflow::Step& step : workflow.steps) names.push_back(step.name);
    return names;
}

/// Tearing down models and the GPU's context by hand would only take time.
[[noreturn]] void leave(const Channel& supervisor, const Channel::Message& lastWords) {
    supervisor.send(lastWords);
    _exit(0);
}

/// If it does not, the thread that asked stays behind.
bool diskAnswers(const std::filesystem::path& folder) {
    std::packaged_task<void()> ask([folder] { diskUsage(folder); });
    const std::future<void> answer = ask.get_future();
    std::thread(std::move(ask)).detach();
    return answer.wait_for(std::chrono::seconds(5)) == std::future_status::ready;
}

[[noreturn]] void refuseReplacedModel() {
    throw Refusal(
        "A model was replaced after the job began, and the new one was not used. Put the old one back, or "
        "name it with --model, and restart the job. The new one needs a new job.");
}

/// ONNX Runtime maps a file of external weights, so that writing into it changes a model that is loaded.
class WeightsFile {
public:
    explicit WeightsFile(std::filesystem::path path) : m_path(std::move(path)) {}

    /// Of a model's source files. The others are read once.
    static bool isOne(const std::filesystem::path& file) {
        return file.extension() != ".onnx" && file.extension() != ".json" && file.extension() != ".txt";
    }
    /// Another file that takes its name does no harm.
    bool isOverwritten() const {
        const media::InputFile now = media::examineFile(m_path);
        return now.inode == m_status.inode && media::stampOf(now) != media::stampOf(m_status);
    }

private:
    std::filesystem::path m_path;
    media::InputFile m_status = media::examineFile(m_path);
};

class Worker {
public:
    Worker(const Channel& supervisor, const std::filesystem::path& dataFolder,
           std::unique_ptr<WorkRecords> records, models::Gpu* gpu, std::stop_token stop);

    void log(LogRecord record) { m_recorder.log(std::move(record)); }
    /// `whyNoGpu` is for a job that was to have one.
    void run(int halvings, Reach suspects, const std::string& whyNoGpu);

private:
    void note(const std::string& text) {
        m_haveModelsSpoken = true;
        m_earlyNotes ? m_earlyNotes->push_back(text) : m_recorder.noteOnce(text);
    }
    void requireSameModels();
    void requireSameChosenModels();
    void recordDevice(const std::string& whyNoGpu);
    void checkMemoryAtStart() const;
    void shareMachine(int tasks);
    void commit();
    void checkMemory() const;
    void noticeSilence(const InputWatch::Silence& silence);
    bool examineOneByOne(Reach reach);
    int64_t usedMemory() const { return processMemory().resident + processMemory(getppid()).resident; }

    const Channel& m_supervisor;
    std::unique_ptr<WorkRecords> m_records;
    Assignment m_assignment;
    /// Models have things to say while the Workflow is compiled, which is before there is a recorder.
    std::optional<std::vector<std::string>> m_earlyNotes{std::in_place};
    /// Since they were loaded. A model on the GPU says so when it reads its file again, for the CPU.
    std::atomic<bool> m_haveModelsSpoken = false;
    /// Those of the models' files, when they were last found to be the job's.
    std::optional<std::vector<int64_t>> m_modelStamps;
    std::vector<WeightsFile> m_weights;
    PreparedJob m_job;
    /// The ids that need no look by requireSameChosenModels().
    std::vector<std::string> m_checkedModels = m_job.modelIds();
    DiskWatch m_outputDisk;
    Recorder m_recorder;
    media::ImageDecoder m_decoder;
    ItemSource m_source;
    PipelineContext m_context;
    MachineResources m_machine;
    ResourcePlan m_plan;
    InputWatch m_inputWatch{[this](const InputWatch::Silence& silence) { noticeSilence(silence); }};
};

Worker::Worker(const Channel& supervisor, const std::filesystem::path& dataFolder,
               std::unique_ptr<WorkRecords> records, models::Gpu* gpu, std::stop_token stop)
    : m_supervisor(supervisor),
      m_records(std::move(records)),
      m_assignment(m_records->assignment()),
      m_job(m_assignment.settings, dataFolder, gpu, [this](const std::string& text) { note(text); }),
      m_outputDisk(results::OutputFolder(m_job.settings().output).hidden()),
      m_recorder(m_assignment.rowFile, m_assignment.rowFileBytes, stepNames(m_job.workflow())),
      m_decoder(gpu, media::parseBands(m_job.settings().bands)),
      m_source(m_job, m_decoder, m_assignment.inputRoot, m_recorder),
      m_context{
          .job = m_job,
          .source = m_source,
          .recorder = m_recorder,
          .pendingAfter = [this](const auto& path) { return m_records->pendingAfter(path, inputsPerPage); },
          .commit = [this] { commit(); },
          .stop = std::move(stop)} {
    for (const std::string& text : m_earlyNotes.value_or(std::vector<std::string>()))
        m_recorder.noteOnce(text);
    m_earlyNotes.reset();
    m_source.reportTo(m_inputWatch);
    keepAnswers(m_job, m_recorder);
}

void Worker::run(int halvings, Reach suspects, const std::string& whyNoGpu) {
    m_machine = measureMachine(m_job, m_decoder, usedMemory());
    if (m_assignment.tasksOnMachine > 1) shareMachine(m_assignment.tasksOnMachine);
    const ResourcePlan fullPlan = m_plan = planResources(m_machine, demandOf(m_job));
    for (int i = 0; i < halvings; ++i) m_plan.halve();
    startUp(m_job, m_plan);
    m_haveModelsSpoken = false;
    requireSameModels();
    checkMemoryAtStart();
    recordDevice(whyNoGpu);
    m_records->replayUnusableCheckpoints(m_job.workflow());
    examineOneByOne(suspects);

    Reach reach;
    const PipelineHooks hooks{.reaching =
                                  [&](Reach further) {
                                      reach = further;
                                      m_supervisor.send({protocol::reaching, std::to_string(reach.inputs),
                                                         std::to_string(reach.frames)});
                                  },
                              .check = [this] { checkMemory(); }};
    while (const auto shortage = memoryShortage([&] { runPipeline(m_context, m_plan, hooks); })) {
        trimHeap();
        const bool isHalved = m_plan.halve();
        m_recorder.noteOnce(*shortage + " Going on with " +
                            (isHalved ? m_plan.describe() : "one item at a time") + ".");
        // If one input was to blame, the others need not crawl.
        if (!isHalved && examineOneByOne({std::max<int64_t>(reach.inputs, 1), reach.frames}))
            m_plan = fullPlan;
    }
}

/// After they have been read, so that no replacement can come between.
void Worker::requireSameModels() {
    std::vector<int64_t> stamps;
    m_weights.clear();
    for (const std::string& id : m_job.modelIds())
        for (const std::filesystem::path& file : m_job.models().sourceFiles(id)) {
            stamps.push_back(media::stampOf(file));
            if (WeightsFile::isOne(file)) m_weights.emplace_back(file);
        }
    if (m_modelStamps == stamps) return;
    if (m_job.identity().hash != m_assignment.identity) refuseReplacedModel();
    m_modelStamps = std::move(stamps);
}

/// A model whose id comes from a step is known only once it has been used.
void Worker::requireSameChosenModels() {
    for (const std::string& id : m_job.models().knownIds()) {
        if (std::ranges::count(m_checkedModels, id) > 0) continue;
        std::string hashes;
        for (const std::filesystem::path& file : m_job.models().sourceFiles(id))
            hashes += sha256OfFile(file) + ' ';
        if (!m_records->chooseModel(id, hashes)) refuseReplacedModel();
        m_checkedModels.push_back(id);
    }
}

void Worker::recordDevice(const std::string& whyNoGpu) {
    std::map<std::string, std::string> whyOnCpu;
    for (const std::string& id : m_job.modelIds()) whyOnCpu[id] = m_job.models().whyOnCpu(id);
    Device device = describeDevice(m_job.gpu() ? m_job.gpu()->name() : "", m_machine.cores, whyOnCpu);
    device.workers = m_plan.workers;
    if (!m_job.gpu()) device.whyNotGpu = whyNoGpu;
    m_records->setDevice(device);
    m_recorder.log({Severity::Info, "plan", "Running on " + device.name + ": " + m_plan.describe() + "."});
}

void Worker::checkMemoryAtStart() const {
    const int64_t limit = m_job.settings().maxMemory, used = usedMemory();
    if (limit == 0 || used <= limit) return;
    const std::string fact =
        "Framemill and the models take " + formatBytes(used) + " before any input is read";
    const int tasks = m_assignment.tasksOnMachine;
    if (tasks == 1) throw OutOfMemory(fact + ". Raise --max-memory above that.");
    throw OutOfMemory(fact + ", in each of " + formatCount(tasks, "task") + ", and a task's share is " +
                      formatBytes(limit) + ". Raise --max-memory above " + formatBytes(used * tasks) +
                      ", or lower --max-parallel-tasks.");
}

/// Each task has its share of --max-memory already.
void Worker::shareMachine(int tasks) {
    m_machine.cores = std::max(m_machine.cores / tasks, 1);
    m_machine.hostMemory = std::min(m_machine.hostMemory, availableMemory() / tasks);
}

void Worker::commit() {
    Checkpoint checkpoint = m_recorder.takeCheckpoint();
    m_outputDisk.check();
    if (checkpoint.pieces.empty() && checkpoint.log.empty()) return;
    checkpoint.peakMemory = processMemory().peak + processMemory(getppid()).resident;
    if (m_machine.gpuMemory) {
        try {
            checkpoint.peakGpuMemory = *m_machine.gpuMemory - int64_t(m_job.gpu()->memory().free);
        } catch (const GpuError&) {
            m_machine.gpuMemory.reset();  // Finished rows outlast a fault, which the workers will report.
        }
    }
    try {
        if (m_haveModelsSpoken || std::ranges::any_of(m_weights, &WeightsFile::isOverwritten))
            requireSameModels();
        requireSameChosenModels();
        m_records->commit(std::move(checkpoint));
    } catch (...) {
        m_recorder.abandon();
        throw;
    }
}

void Worker::checkMemory() const {
    const int64_t limit = m_job.settings().maxMemory;
    if (limit == 0 || usedMemory() < limit / 10 * 9) return;
    trimHeap();
    if (usedMemory() < limit / 10 * 9) return;
    if (m_assignment.tasksOnMachine > 1)
        throw OutOfMemory("A task came close to its share of --max-memory, " + formatBytes(limit) + ".");
    throw OutOfMemory("The job came close to its limit of " + formatBytes(limit) + ".");
}

/// Nothing brings a thread back from such a read, so the whole process has to end.
void Worker::noticeSilence(const InputWatch::Silence& silence) {
    constexpr int secondsBeforeWarning = 5;
    const std::string fact = silence.path + (silence.isAlone ? "" : ", or a file just after it,") +
                             " has not answered for " + formatCount(silence.seconds, "second");
    if (silence.seconds == secondsBeforeWarning) m_recorder.log({Severity::Warning, "no_answer", fact + "."});
    if (silence.seconds < inputPatience().count()) return;
    if (!diskAnswers(m_assignment.inputRoot))
        leave(m_supervisor, {protocol::end, Cause(Cause::DiskGone).name(),
                             fact + ", nor does its disk. Connect that again, then resume the job."});
    if (silence.isAlone) m_supervisor.send({protocol::silent, silence.path});
    leave(m_supervisor, {protocol::end, Cause(Cause::Crashed).name(), fact});
}

/// Whether it found an input that does not fit even alone.
bool Worker::examineOneByOne(Reach reach) {
    if (reach.inputs == 0) return false;
    std::string suspect;
    const auto shortage = memoryShortage([&] {
        runOneByOne(m_context, m_plan, reach, [&](const std::string& path, int64_t frame) {
            suspect = path;
            m_supervisor.send({protocol::alone, path, std::to_string(frame)});
        });
    });
    m_supervisor.send({protocol::alone});
    if (!shortage) return false;
    const ItemFailure failure = outOfMemoryAlone(suspect, *shortage);
    m_records->fail({.path = suspect, .cause = failure.cause, .message = failure.message});
    return true;
}

struct OpenedDevice {
    models::Gpu* gpu = nullptr;
    /// Why the automatic choice took the CPU.
    std::string whyNoGpu;
};

OpenedDevice openDevice(MachineType type) {
    if (type == MachineType::Cpu) return {};
    try {
        return {&models::openGpu()};
    } catch (const models::NoGpu& refusal) {
        if (type == MachineType::Automatic) return {.whyNoGpu = refusal.what()};
        throw Refusal(refusal.what() + std::string(" Pass --machine-type cpu to run without one."));
    }
}

}  // namespace

void runWorker(const std::filesystem::path& dataFolder, MachineType machineType,
               const std::string& visibleGpu, const RecordsOpener& openRecords) {
    const Channel supervisor = attachToParent();
    if (!visibleGpu.empty()) setenv("CUDA_VISIBLE_DEVICES", visibleGpu.c_str(), 1);
    std::optional<Worker> worker;
    try {
        const auto [gpu, whyNoGpu] = openDevice(machineType);
        supervisor.send({protocol::ready, gpu ? "gpu" : "cpu"});
        const std::optional<Channel::Message> order = supervisor.receive();
        if (!order) throw Stopped();

        const std::stop_source stop;
        std::thread([&supervisor, stop] {
            supervisor.receive();
            stop.request_stop();
        }).detach();
        worker.emplace(supervisor, dataFolder, openRecords(order->at(1)), gpu, stop.get_token());
        // Only somebody who has a card is surprised.
        if (!whyNoGpu.empty())
            worker->log({gpuDriverVersion().empty() ? Severity::Info : Severity::Warning, "no_gpu",
                         whyNoGpu + " The job runs on the CPU."});
        worker->run(std::stoi(order->at(2)), {std::stoll(order->at(3)), std::stoll(order->at(4))},
                    whyNoGpu.empty() && order->size() > 5 ? order->at(5) : whyNoGpu);
        leave(supervisor, {protocol::end});
    } catch (const Error& error) {
        leave(supervisor, {protocol::end, error.cause().name(), error.what()});
    } catch (const std::exception& error) {
        leave(supervisor, {protocol::end, Cause(Cause::Internal).name(), error.what()});
    }
}

}  // namespace framemill::jobs
