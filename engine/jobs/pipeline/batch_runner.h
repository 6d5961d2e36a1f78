#pragma once

#include <stop_token>
#include <vector>

#include "engine/jobs/pipeline/recorder.h"
#include "engine/jobs/pipeline/row_writer.h"
#include "engine/jobs/prepared_job.h"
#include "engine/workflow/executor.h"

namespace framemill::jobs {

/// What one worker does with a batch: runs the steps, and hands the rows to the recorder. Each thread needs
/// its own.
class BatchRunner {
public:
    /// What it is given must outlive it.
    BatchRunner(PreparedJob& job, Recorder& recorder, VideoEncoders& encoders, std::stop_token stop);

    /// Gives the frames, of this batch or of others, that have now passed their ordered steps. Any worker
    /// can finish those by running them again. Throws as the executor and RowWriter do.
    std::vector<Item> run(std::vector<Item> batch);

private:
    void write(Item item);

    const Workflow& m_workflow;
    std::vector<int> m_secretColumns;
    const Secrets& m_secrets;
    bool m_hasOrderedSteps;
    bool m_savesVideo;
    Recorder& m_recorder;
    VideoEncoders& m_encoders;
    Executor m_executor;
    RowWriter m_writer;
};

}  // namespace framemill::jobs
