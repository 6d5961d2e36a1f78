#pragma once

#include <functional>
#include <stop_token>

#include "engine/media/video_reader.h"
#include "engine/plan/benchmark.h"
#include "engine/plan/estimate.h"

namespace framemill::plan {

/// Does a little work, and says how many items that was.
using TimedWork = std::function<int()>;

/// Items a second while each of `threads` threads repeats work of its own for `seconds`, after a shorter
/// round to warm up. Throws what the work does, and Stopped.
double rateOf(int threads, double seconds, const std::function<TimedWork()>& makeWork,
              const std::stop_token& stop = {});

/// Times the parts of a job one at a time, with the threads and batches that the job gives them.
class PartRates {
public:
    /// The survey's inputs must be of one kind. It and the estimate must outlive this.
    PartRates(const InputSurvey& survey, Estimate& estimate, double seconds, std::stop_token stop);

    double ofDecoder() const;
    /// On the first input, or on its slices if the Workflow cuts any.
    Benchmark::ModelRate ofModel(const std::string& id) const;

private:
    double ofImageDecoder() const;
    double ofVideoDecoder() const;
    std::vector<Image> modelPictures() const;
    media::VideoReadOptions videoOptions() const;

    const InputSurvey& m_survey;
    Estimate& m_estimate;
    double m_seconds;
    std::stop_token m_stop;
};

}  // namespace framemill::plan
