#include "tests/jobs/job_site.h"

#include <fstream>

#include <unistd.h>

#include "engine/base/files.h"
#include "engine/base/os/process.h"
#include "engine/base/text.h"
#include "engine/jobs/jobs.h"
#include "engine/workflow/json.h"
#include "tests/support/test.h"

namespace fs = std::filesystem;

namespace framemill::jobs {

const char* const workflows::detection = R"({"version": "1.0",
    "inputs": [{"type": "WorkflowImage", "name": "image"},
               {"type": "WorkflowParameter", "name": "confidence", "default_value": 0.4}],
    "steps": [{"type": "roboflow_core/roboflow_object_detection_model@v2", "name": "model",
               "images": "$inputs.image", "model_id": "shapes/1", "confidence": "$inputs.confidence"}],
    "outputs": [{"type": "JsonField", "name": "found", "selector": "$steps.model.predictions"}]})";

const char* const workflows::counting = R"({"version": "1.0",
    "inputs": [{"type": "WorkflowImage", "name": "image"}],
    "steps": [{"type": "roboflow_core/roboflow_object_detection_model@v2", "name": "model",
               "images": "$inputs.image", "model_id": "shapes/1"},
              {"type": "roboflow_core/byte_tracker@v3", "name": "tracker", "image": "$inputs.image",
               "detections": "$steps.model.predictions"},
              {"type": "roboflow_core/line_counter@v2", "name": "line", "image": "$inputs.image",
               "detections": "$steps.tracker.tracked_detections", "line_segment": [[131, 0], [131, 192]],
               "triggering_anchor": "CENTER"}],
    "outputs": [{"type": "JsonField", "name": "tracked", "selector": "$steps.tracker.tracked_detections"},
                {"type": "JsonField", "name": "in", "selector": "$steps.line.count_in"},
                {"type": "JsonField", "name": "out", "selector": "$steps.line.count_out"}]})";

const char* const workflows::echo = R"({"version": "1.0", "steps": [],
    "inputs": [{"type": "WorkflowImage", "name": "image"}],
    "outputs": [{"type": "JsonField", "name": "image", "selector": "$inputs.image"}]})";

namespace {

std::string textOf(const Value* value) {
    if (!value) return "-";
    return value->is(Value::Type::String) ? value->asString() : toJson(*value);
}

}  // namespace

JobSite::JobSite(const std::string& workflow) {
    // A test must not talk to the real session manager.
    if (!qEnvironmentVariableIsSet("FRAMEMILL_SLEEP_INHIBITOR")) qputenv("FRAMEMILL_SLEEP_INHIBITOR", "");
    fs::create_directory(path("in"));
    write("workflow.json", workflow);
}

JobSite::~JobSite() {
    try {
        JobStore store(path("data"));
        for (const JobSummary& job : store.list())
            if (isActive(job.state)) abortJob(store, job.id);
        for (const JobSummary& job : store.list()) waitForJob(store, job.id);
    } catch (const Error& error) {
        qInfo("%s", error.what());
    }
}

fs::path JobSite::path(const std::string& relative) const {
    const fs::path root = fs::canonical(m_folder.path().toStdString());
    return relative.empty() ? root : root / relative;
}

void JobSite::add(const std::string& name, const fs::path& fixture) const {
    write("in/" + name, readFile(testData("conformance/media") / fixture));
}

void JobSite::addImages(int count) const {
    const char* const fixtures[] = {"trio.png", "small.png", "odd.png", "empty.png", "nested.png"};
    for (int i = 0; i < count; ++i) add(std::to_string(1000 + i).substr(1) + ".png", fixtures[i % 5]);
}

void JobSite::write(const std::string& relative, const std::string& bytes) const {
    fs::create_directories(path(relative).parent_path());
    std::ofstream(path(relative), std::ios::binary) << bytes;
}

std::string JobSite::read(const std::string& relative) const {
    return readFile(path(relative));
}

std::vector<Value> JobSite::lines(const std::string& relative) const {
    std::vector<Value> values;
    for (const std::string& line : split(trimmed(read(relative)), '\n')) values.push_back(parseJson(line));
    return values;
}

std::string JobSite::column(const std::string& relative, const std::string& key) const {
    std::string text;
    for (const Value& line : lines(relative)) text += textOf(line.find(key)) + " ";
    return std::string(trimmed(text));
}

std::string JobSite::report(const std::string& key) const {
    return textOf(parseJson(read("out/job.json")).find(key));
}

std::map<std::string, std::string> JobSite::outputs(const std::string& folder) const {
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path(folder))) {
        const std::string name = entry.path().lexically_relative(path(folder));
        if (entry.is_regular_file() && name != "job.json" && !name.starts_with(".framemill/"))
            files[name] = readFile(entry.path());
    }
    return files;
}

std::map<std::string, std::string> JobSite::undisturbed(const Arguments& extra) const {
    Arguments arguments = extra;
    arguments.insert(arguments.end(), {"--output", "calm-out", "--data-dir", "calm-data", "--overwrite"});
    const RunResult result = run(arguments);
    if (result.status != 0 && result.status != 3) throw std::runtime_error(result.text);
    return outputs("calm-out");
}

std::unique_ptr<QProcess> JobSite::start(const Arguments& extra) const {
    QStringList arguments{"run", "--workflow", "workflow.json", "--input", "in", "--output", "out"};
    arguments << "--data-dir" << "data" << "--machine-type" << "cpu";
    arguments << "--models-dir" << testData("conformance/models").c_str();
    for (const std::string& argument : extra) arguments << argument.c_str();
    auto process = std::make_unique<QProcess>();
    process->setWorkingDirectory(m_folder.path());
    process->setProcessChannelMode(QProcess::MergedChannels);
    process->setChildProcessModifier([] { setpgid(0, 0); });
    process->start(framemillProgram().c_str(), arguments);
    process->waitForStarted(-1);
    return process;
}

RunResult JobSite::finish(QProcess& process) {
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAll().toStdString()};
}

int64_t JobSite::committedRows() const {
    const std::vector<JobSummary> jobs = JobStore(path("data")).list();
    return jobs.empty() ? 0 : jobs.front().rows;
}

JobSettings JobSite::settings() const {
    return {.definition = read("workflow.json"),
            .modelFolders = {testData("conformance/models")},
            .input = path("in"),
            .output = path("out"),
            .machineType = MachineType::Cpu};
}

std::vector<int> childrenOf(int64_t parent) {
    std::vector<int> children;
    for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
        std::string status;
        std::getline(std::ifstream(entry.path() / "status"), status, '\0');
        if (parseNumber(entry.path().filename().string()) &&
            status.find("\nPPid:\t" + std::to_string(parent) + "\n") != std::string::npos)
            children.push_back(std::stoi(entry.path().filename()));
    }
    return children;
}

}  // namespace framemill::jobs
