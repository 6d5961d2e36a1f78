// Slurm's commands are run as programs, never through a shell, and the batch script is a constant.

#include <algorithm>
#include <array>
#include <condition_variable>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <set>
#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "engine/base/files.h"
#include "engine/base/os/process.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/jobs/runner/shards/scheduler.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace framemill::jobs {
namespace {

/// It opens its own log, since Slurm would read a percent sign or a backslash in the path as a pattern.
constexpr std::string_view taskCommand = R"(
exec "$1" shard run --manifest "$2" --index "$SLURM_ARRAY_TASK_ID" --data-dir / \
    >>"$3/${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID.log" 2>&1
)";
/// Sites often allow fewer jobs in the queue than MaxArraySize suggests.
constexpr int mostTasks = 1000;
constexpr int usualCores = 4;
constexpr auto patience = 60s;
/// The controller is asked after one second, and then ever more rarely.
constexpr auto longestPollInterval = 10s;

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

/// Unlike a job's id, this is never used again, and is known even if `sbatch` gave no answer.
std::string arrayName(const Manifest& manifest) {
    return "framemill-" + manifest.settings.id + "-" + manifest.folder.filename().string();
}

/// Slurm shows a script to its owner alone, so it can carry the secrets to the nodes.
fs::path writeScript(const Manifest& manifest) {
    fs::path script =
        (manifest.hasSecrets ? manifest.secretsFile().parent_path() : manifest.folder) / "task.sh";
    std::string text = "#!/bin/sh";
    if (manifest.hasSecrets) {
        constexpr size_t longestVariable = 127 << 10;
        const std::string secrets = readFile(manifest.secretsFile());
        if (secrets.size() > longestVariable)
            throw Refusal(
                "A Workflow that may hold secrets must be under 127 KiB with its parameters, to reach the "
                "nodes in private. Shorten them.");
        text += fmt::format("\nexport FRAMEMILL_SECRETS='{}'", fmt::join(split(secrets, '\''), R"('\'')"));
    }
    replaceFile(script, text.append(taskCommand));
    return script;
}

std::string withDashes(const std::string& option) {
    return option.starts_with("--") ? option : "--" + option;
}

std::string optionName(const std::string& option) {
    const std::string dashed = withDashes(option);
    return dashed.substr(2, dashed.find('=') - 2);
}

std::string_view variable(const char* name) {
    const char* text = std::getenv(name);
    return text ? text : "";
}

/// sbatch also takes options from variables, which our defaults would override.
bool asksForGpus(const JobSettings& settings) {
    for (const char* name : {"SBATCH_GRES", "SBATCH_GPUS", "SBATCH_GPUS_PER_NODE", "SBATCH_GPUS_PER_TASK"})
        if (!variable(name).empty()) return true;
    return std::ranges::any_of(settings.slurmOptions, [](const std::string& option) {
        const std::string name = optionName(option);
        return name.starts_with("gpus") || (name == "gres" && option.find("gpu") != std::string::npos);
    });
}

/// The command without the variables that would hide our tasks from squeue or scancel, keep sbatch from
/// returning, or give a task the memory of the allocation that we run in. No option undoes those.
std::vector<std::string> shielded(const std::vector<std::string>& command) {
    std::vector<std::string> words{"env"};
    for (char** entry = environ; *entry; ++entry) {
        const std::string name(*entry, std::strcspn(*entry, "="));
        if (name == "SBATCH_WAIT" || name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_") ||
            name.starts_with("SLURM_MEM_PER_"))
            words.insert(words.end(), {"-u", name});
    }
    words.insert(words.end(), command.begin(), command.end());
    return words;
}

std::string outputOf(const std::vector<std::string>& command) {
    const ProgramResult result = runProgram(shielded(command), patience);
    if (!result.hasSucceeded)
        throw Error(Cause::SlurmFailed,
                    "Slurm's " + command[0] + " failed: " + std::string(trimmed(result.output)) +
                        "\nCheck the cluster and each --slurm-option, then restart the job.");
    return result.output;
}

/// From the lines "Name = value" of `scontrol show config`.
std::string configured(const std::string& configuration, std::string_view name) {
    for (const std::string& line : split(configuration, '\n')) {
        const size_t equals = line.find('=');
        if (equals != std::string::npos && trimmed(line.substr(0, equals)) == name)
            return std::string(trimmed(line.substr(equals + 1)));
    }
    return "";
}

/// MaxArraySize limits the indices, and a parameter of the scheduler may limit their number further.
int shardLimitOf(const std::string& configuration) {
    constexpr std::string_view lower = "max_array_tasks=";
    double limit = parseNumber(configured(configuration, "MaxArraySize")).value_or(mostTasks);
    for (const std::string& parameter :
         split(toLowerAscii(configured(configuration, "SchedulerParameters")), ','))
        if (parameter.starts_with(lower))
            limit = std::min(limit, parseNumber(parameter.substr(lower.size())).value_or(limit));
    return int(std::clamp<double>(limit, 1, mostTasks));
}

/// What one `squeue` has told.
struct QueueView {
    bool hasTasks = true;
    std::vector<LogRecord> remarks;
};

QueueView readQueue(const ProgramResult& answer) {
    if (!answer.hasSucceeded)
        return {true,
                {{Severity::Warning, "slurm", "Slurm does not answer. Its tasks may well be going on."}}};
    QueueView view{false};
    for (const std::string& line : split(answer.output, '\n')) {
        const std::vector<std::string> fields = split(line, '|');
        if (fields.size() != 3) continue;
        const std::string &task = fields[0], &state = fields[1], &reason = fields[2];
        if (isOneOf(state, {"BOOT_FAIL", "CANCELLED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY",
                            "PREEMPTED", "TIMEOUT"}))
            view.remarks.push_back(
                {Severity::Warning, "slurm", "Slurm's task " + task + " ended as " + state + "."});
        else if (state != "COMPLETED")
            view.hasTasks = true;
        // Only a person gets a task out of these.
        if (isOneOf(state, {"REQUEUE_HOLD", "RESV_DEL_HOLD", "SPECIAL_EXIT"}))
            view.remarks.push_back(
                {Severity::Warning, "slurm",
                 "Slurm holds tasks as " + state + ". Use `scontrol release`, or pause and resume the job."});
        if (state != "PENDING" || isOneOf(reason, {"None", "JobArrayTaskLimit"})) continue;
        const bool isUsual = isOneOf(reason, {"Priority", "Resources", "BeginTime"});
        view.remarks.push_back({isUsual ? Severity::Info : Severity::Warning, "slurm",
                                "Tasks wait in Slurm's queue: " + reason + "."});
    }
    return view;
}

class SlurmScheduler : public Scheduler {
public:
    explicit SlurmScheduler(JobRecord job) : m_job(std::move(job)) {}

    Site site() const override;
    void start(const Manifest& manifest) override;
    bool wait(std::chrono::milliseconds timeout) override;
    void cancel() override;

private:
    std::vector<std::string> submission(const fs::path& script, const fs::path& logs) const;
    void watchQueue(const std::stop_token& stop);

    JobRecord m_job;
    Manifest m_manifest;
    std::set<std::string> m_remarked;
    std::mutex m_mutex;
    QueueView m_view;
    /// A controller that is down makes `squeue` hang, which must not delay a pause.
    std::jthread m_watcher;
};

Site SlurmScheduler::site() const {
    const std::string configuration = outputOf({"scontrol", "show", "config"});
    const JobSettings settings = m_job.settings();
    Site site{.machineType = settings.machineType, .shardLimit = shardLimitOf(configuration)};
    if (site.machineType != MachineType::Automatic) return site;
    const bool hasGpus = std::ranges::count(split(configured(configuration, "GresTypes"), ','), "gpu") > 0;
    site.machineType = hasGpus ? MachineType::Gpu : MachineType::Cpu;
    return site;
}

/// Of two like options the later holds: first our defaults, then the user's, then what we rely on.
std::vector<std::string> SlurmScheduler::submission(const fs::path& script, const fs::path& logs) const {
    const JobSettings& settings = m_manifest.settings;
    const int cores = settings.workersPerMachine > 0 ? settings.workersPerMachine : usualCores;
    std::vector<std::string> command{"sbatch", "--output=/dev/null", "--open-mode=append"};
    const auto isSet = [&](const char* name) {
        return std::ranges::count(settings.slurmOptions, name, optionName) > 0;
    };
    if (!isSet("cpus-per-gpu") && variable("SBATCH_CPUS_PER_GPU").empty())
        command.push_back(fmt::format("--cpus-per-task={}", cores));
    if (settings.machineType == MachineType::Gpu && !asksForGpus(settings))
        command.emplace_back("--gres=gpu:1");
    for (const std::string& option : settings.slurmOptions) command.push_back(withDashes(option));
    std::string array = fmt::format("--array=0-{}", m_manifest.shards - 1);
    if (settings.maxParallelTasks > 0) array += fmt::format("%{}", settings.maxParallelTasks);
    command.insert(command.end(),
                   {"--parsable", "--nodes=1", "--ntasks=1", array, "--job-name=" + arrayName(m_manifest),
                    "--chdir=/", script, framemillProgram(), m_manifest.file(), logs});
    return command;
}

void SlurmScheduler::start(const Manifest& manifest) {
    m_watcher = {};
    m_manifest = manifest;
    m_view = {};
    const fs::path script = writeScript(manifest);
    const fs::path logs = results::OutputFolder(manifest.settings.output).hidden() / "slurm-logs";
    createFolders(logs);
    const std::string answer = outputOf(submission(script, logs));
    // A site's plug-ins may have their say before the id.
    const std::string id(trimmed(answer).substr(trimmed(answer).rfind('\n') + 1));
    m_job.log({Severity::Info, "slurm",
               fmt::format("Submitted {} to Slurm as the array {}. What they print is in {}.",
                           formatCount(manifest.shards, "shard"), id, logs.string())});
    m_watcher = std::jthread([this](const std::stop_token& stop) { watchQueue(stop); });
}

void SlurmScheduler::watchQueue(const std::stop_token& stop) {
    const std::vector<std::string> command{
        "squeue",       "--noheader",        "--all",
        "--states=all", "--format=%i|%T|%r", "--name=" + arrayName(m_manifest)};
    std::condition_variable_any never;
    for (auto interval = 1s;; interval = std::min(interval + 1s, longestPollInterval)) {
        std::unique_lock lock(m_mutex);
        if (never.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) return;
        lock.unlock();
        ProgramResult answer;
        try {
            answer = runProgram(shielded(command), patience, stop);
        } catch (const Error& error) {
            answer.output = error.what();
        }
        lock.lock();
        if (!stop.stop_requested()) m_view = readQueue(answer);
    }
}

bool SlurmScheduler::wait(std::chrono::milliseconds timeout) {
    std::this_thread::sleep_for(timeout);
    const std::scoped_lock lock(m_mutex);
    for (const LogRecord& remark : std::exchange(m_view.remarks, {}))
        if (m_remarked.insert(remark.message).second) m_job.log(remark);
    return m_view.hasTasks;
}

void SlurmScheduler::cancel() {
    m_watcher = {};
    if (m_view.hasTasks) cancelSlurmArray(m_manifest);
}

}  // namespace

bool areSlurmCommandsInPath() {
    return std::ranges::all_of(std::array{"sbatch", "scancel", "scontrol", "squeue"},
                               [](const char* program) { return findInPath(program).has_value(); });
}

void requireSlurm(const JobSettings& settings) {
    for (const std::string& option : settings.slurmOptions) {
        const std::string name = optionName(option);
        if (name.size() < 2 || name[0] == '-' ||
            name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos)
            throw Refusal("'" + option +
                          "' is no long option of sbatch. Write it like --slurm-option partition=gpu.");
        // sbatch takes any abbreviation of an option.
        for (const std::string own :
             {"array", "chdir", "clusters", "job-name", "nodes", "ntasks", "test-only", "wait", "wrap"})
            if (own.starts_with(name))
                throw Refusal("Framemill decides sbatch's --" + own +
                              " itself. Leave out that --slurm-option.");
    }
    if (!variable("SBATCH_CLUSTERS").empty() && variable("SBATCH_CLUSTERS") != variable("SLURM_CLUSTERS"))
        throw Refusal(
            "With SBATCH_CLUSTERS, squeue would not find the job's tasks. Set SLURM_CLUSTERS instead.");
    if (!areSlurmCommandsInPath())
        throw Refusal(
            "Slurm's sbatch, scancel, scontrol and squeue are not all in PATH. Run this on a login node of "
            "the cluster, or leave out --backend slurm.");
}

void cancelSlurmArray(const Manifest& manifest) {
    try {
        runProgram(shielded({"scancel", "--name=" + arrayName(manifest)}), 5s);
    } catch (const Error&) {
        return;  // The tasks also stop when they find their manifest gone.
    }
}

std::unique_ptr<Scheduler> makeSlurmScheduler(const JobRecord& job) {
    return std::make_unique<SlurmScheduler>(job);
}

}  // namespace framemill::jobs
