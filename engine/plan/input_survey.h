#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/jobs/checkpoint.h"
#include "engine/jobs/job_inputs.h"
#include "engine/jobs/job_settings.h"
#include "engine/media/video_probe.h"

namespace framemill::plan {

struct SurveyedInput {
    jobs::PendingInput input;
    int64_t fileBytes = 0;
    /// Upright, of the image or of a frame.
    Size size;
    /// Of the image's or a frame's pixels.
    int64_t decodedBytes = 0;
    /// A JPEG or a video that the CPU decodes even beside a GPU.
    bool isCpuOnly = false;

    // For a video.
    /// 0 for a raw stream whose rate the job has to give.
    double fps = 0;
    int64_t sourceFrames = 1;
    /// In seconds since the first frame. Null if the header was trusted.
    std::shared_ptr<const std::vector<double>> frameTimes;
    bool areFramesExact = false;

    /// Its own rate, or else the job's.
    double fpsIn(const jobs::JobSettings& settings) const { return fps > 0 ? fps : settings.rawVideoFps; }
    /// The rows that it gives: 1 for an image, and a video's frames after sub-sampling.
    int64_t items(const jobs::JobSettings& settings) const;
};

/// What a job's files are. It depends on no setting but the input, so one survey serves many plans.
struct InputSurvey {
    /// The folder that the inputs' sources are relative to.
    std::filesystem::path root;
    /// The readable ones, in the job's order.
    std::vector<SurveyedInput> inputs;
    /// Those that the job will fail, as far as their headers tell.
    std::vector<jobs::Failure> unreadable;
    std::vector<media::UnreadableFolder> unreadableFolders;
    /// Files that are neither image nor video.
    int64_t skipped = 0;

    std::filesystem::path fileOf(const jobs::PendingInput& input) const;
};

/// Counting a video's frames reads all of the file; its header takes no time, but may lie.
enum class FrameCounts { FromHeaders, CountedIfQuick, Counted };

/// Fills in what the file of `input.input` says, and counts a video's frames if asked to or if its header
/// does not. Throws InputError and Stopped.
void probeInput(SurveyedInput& input, const std::filesystem::path& file, bool countsFrames,
                const std::stop_token& stop);
/// That, or probeInputApart().
using InputProbe = decltype(&probeInput);

/// Reads every input's header, on several threads. Throws Stopped.
InputSurvey surveyInputs(const jobs::JobInputs& inputs, FrameCounts frameCounts = FrameCounts::CountedIfQuick,
                         const std::stop_token& stop = {}, InputProbe probe = probeInput);

}  // namespace framemill::plan
