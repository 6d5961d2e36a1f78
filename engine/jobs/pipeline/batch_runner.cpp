#include "engine/jobs/pipeline/batch_runner.h"

#include "engine/jobs/pipeline/secret_mask.h"
#include "engine/jobs/pipeline/video_lane.h"
#include "engine/models/gpu.h"

namespace framemill::jobs {

BatchRunner::BatchRunner(PreparedJob& job, Recorder& recorder, VideoEncoders& encoders, std::stop_token stop)
    : m_workflow(job.workflow()),
      m_secretColumns(job.secretColumns()),
      m_secrets(job.secrets()),
      m_hasOrderedSteps(job.workflow().hasOrderedSteps()),
      m_savesVideo(job.settings().saveVideo),
      m_recorder(recorder),
      m_encoders(encoders),
      m_executor(job.workflow(), job.services(), std::move(stop)),
      m_writer(job.workflow(), job.settings(), job.gpu()) {}

std::vector<Item> BatchRunner::run(std::vector<Item> batch) {
    std::vector<WorkItem*> fresh;
    for (Item& item : batch)
        if (item.work && !item.hasRunAllSteps) fresh.push_back(&*item.work);
    if (!fresh.empty()) m_executor.runIndependentSteps(fresh);
    // Times go ahead of their rows: the checkpoint that takes the last row is the last.
    m_recorder.addStepSeconds(m_executor.takeStepSeconds());

    std::vector<Item> inOrder;
    for (Item& item : batch) {
        if (item.lane && !item.hasRunAllSteps) {
            VideoLane& lane = *item.lane;
            for (Item& frame : lane.runOrderedSteps(std::move(item), m_executor))
                inOrder.push_back(std::move(frame));
            continue;
        }
        if (m_hasOrderedSteps && !item.lane && item.work && !item.work->failure) {
            StreamState state;
            m_executor.runOrderedSteps(*item.work, state);
            m_recorder.addStepSeconds(m_executor.takeStepSeconds());
        }
        write(std::move(item));
    }
    m_recorder.addStepSeconds(m_executor.takeStepSeconds());
    return inOrder;
}

void BatchRunner::write(Item item) {
    if (item.work) maskSecrets(*item.work, m_workflow, m_secretColumns, m_secrets);
    const auto start = std::chrono::steady_clock::now();
    Rows rows = m_writer.write(item);
    const auto written = m_recorder.addTimeSince(start, WorkStage::Writing);
    if (item.work)
        for (const std::string& note : item.work->notes) m_recorder.noteOnce(note);
    if (!item.lane) return m_recorder.add(item.inputNumber, std::move(rows));
    item.lane->collect(item, std::move(rows), m_recorder, m_encoders);
    if (m_savesVideo) m_recorder.addTimeSince(written, WorkStage::Encoding);
}

}  // namespace framemill::jobs
