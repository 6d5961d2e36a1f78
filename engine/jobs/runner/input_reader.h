#pragma once

#include <functional>
#include <map>

#include "engine/jobs/job_inputs.h"

namespace framemill::jobs {

/// Reads files before a run, to see whether their rows still hold. That can take long, so it says so, and
/// throws as readPatiently() does.
class InputReader {
public:
    /// `inputs` must outlive it. `isInterrupted` may be empty.
    InputReader(const JobInputs& inputs, std::function<bool()> isInterrupted)
        : m_inputs(inputs), m_isInterrupted(std::move(isInterrupted)) {}

    /// By its place in the listing. Reads all of the file, once. 0 if that fails.
    int64_t checksumOf(size_t file);
    /// See media::changeSinceFirstRelease(). Nothing if the file cannot be read just now.
    std::optional<std::string> changeSinceFirstRelease(size_t file);

private:
    template <class Answer>
    Answer read(size_t file,
                std::function<Answer(const std::filesystem::path&, const std::stop_token&)> reader);

    const JobInputs& m_inputs;
    std::function<bool()> m_isInterrupted;
    std::map<size_t, int64_t> m_checksums;
    int64_t m_bytes = 0;
};

}  // namespace framemill::jobs
