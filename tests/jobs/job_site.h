#pragma once

#include <QProcess>
#include <QTemporaryDir>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/jobs/job_settings.h"
#include "engine/workflow/value.h"
#include "tests/support/faults.h"

namespace framemill::jobs {

/// How long a test waits for a job, in milliseconds.
constexpr int patience = 120'000;

namespace workflows {

/// Finds the fixtures' shapes, as `found`. It has the parameter `confidence`.
extern const char* const detection;
/// Tracks them and counts those that cross a line.
extern const char* const counting;
/// Gives its input back, as the output `image`. It needs no model.
extern const char* const echo;

}  // namespace workflows

using Arguments = std::vector<std::string>;

struct RunResult {
    /// -1 if a signal ended it.
    int status = -1;
    /// Standard output and error together.
    std::string text;
};

/// A temporary folder with `in`, `out` and `data`, and the real `framemill` program to run in it.
class JobSite {
public:
    explicit JobSite(const std::string& workflow = workflows::detection);
    /// Stops the jobs that still run in the background.
    ~JobSite();

    std::filesystem::path path(const std::string& relative = "") const;
    /// Copies a conformance fixture, or any file given by its absolute path, to `in/<name>`.
    void add(const std::string& name, const std::filesystem::path& fixture) const;
    /// Adds 000.png, 001.png and so on.
    void addImages(int count) const;
    void write(const std::string& relative, const std::string& bytes) const;
    std::string read(const std::string& relative) const;
    std::vector<Value> lines(const std::string& relative) const;
    /// A field of each line, as text, with spaces between.
    std::string column(const std::string& relative, const std::string& key) const;
    /// A field of out/job.json, as text.
    std::string report(const std::string& key) const;
    /// Results, failures and saved images, by their paths below `folder`.
    std::map<std::string, std::string> outputs(const std::string& folder = "out") const;
    /// The outputs of a run that nothing disturbs, with a store and a folder of its own.
    std::map<std::string, std::string> undisturbed(const Arguments& extra = {}) const;

    /// `framemill run` in a process group of its own. Later options win over the site's.
    std::unique_ptr<QProcess> start(const Arguments& extra = {}) const;
    static RunResult finish(QProcess& process);
    RunResult run(const Arguments& extra = {}) const { return finish(*start(extra)); }
    /// The rows that the store has for its newest job.
    int64_t committedRows() const;
    /// The same job as run()'s.
    JobSettings settings() const;

private:
    QTemporaryDir m_folder;
};

/// The processes that `parent` has started.
std::vector<int> childrenOf(int64_t parent);

}  // namespace framemill::jobs

/// Fails, showing what the program said, unless it ended with this status.
#define VERIFY_STATUS(result, expected)                                                                   \
    do {                                                                                                  \
        const ::framemill::jobs::RunResult& ended = (result);                                             \
        QVERIFY2(ended.status == (expected), (std::to_string(ended.status) + ": " + ended.text).c_str()); \
    } while (false)
