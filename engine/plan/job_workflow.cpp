#include "engine/plan/job_workflow.h"

#include <algorithm>

#include "engine/base/errors.h"
#include "engine/jobs/job_store.h"
#include "engine/jobs/prepared_job.h"
#include "engine/plan/work_count.h"

namespace framemill::plan {
namespace {

std::optional<double> thresholdOf(const Workflow& workflow) {
    std::optional<double> lowest;
    for (const Workflow::Step& step : workflow.steps) {
        if (!step.type->field(FieldRole::ModelId) || !step.type->field(FieldRole::Confidence)) continue;
        const Value threshold = step.constant(FieldRole::Confidence);
        if (!threshold.isNumber()) return std::nullopt;
        lowest = std::min(threshold.asNumber(), lowest.value_or(1));
    }
    return lowest;
}

std::vector<Rect> placedSlices(const SliceGrid& grid) {
    std::vector<Rect> slices;
    slices.reserve(grid.slices.size());
    for (const Rect& slice : grid.slices) {
        const Box box = grid.toInput.map(Box(slice.x, slice.y, slice.right(), slice.bottom()));
        const int x = roundToInt(box.x1), y = roundToInt(box.y1);
        slices.push_back({x, y, roundToInt(box.x2) - x, roundToInt(box.y2) - y});
    }
    return slices;
}

}  // namespace

JobWorkflow::JobWorkflow(const std::filesystem::path& dataFolder, const std::string& jobId) {
    try {
        jobs::JobStore store(dataFolder);
        m_job = std::make_unique<jobs::PreparedJob>(store.settingsOf(jobId), dataFolder);
        m_threshold = thresholdOf(m_job->workflow());
        m_hasSlicer = std::ranges::any_of(m_job->workflow().steps, isSlicer);
    } catch (const Error&) {
        m_job.reset();  // The rows are worth seeing all the same.
    }
}

JobWorkflow::~JobWorkflow() = default;

std::vector<std::vector<Rect>> JobWorkflow::slices(media::MediaKind kind, Size size) const {
    if (!m_hasSlicer || size.area() <= 0) return {};
    const std::lock_guard lock(m_mutex);
    if (const std::pair question(kind, size); m_latestQuestion != question) {
        const WorkCounter counter(*m_job, {});
        const ItemWork work = counter.count(kind, size);
        m_latestSlices.clear();
        for (const SliceGrid& grid : work.grids)
            if (grid.toInput.isKnown() && !grid.toInput.varies && grid.toInput.keepsBoxesUpright() &&
                std::ranges::count(counter.contentDependentSteps(), grid.step) == 0)
                m_latestSlices.push_back(placedSlices(grid));
        m_latestQuestion = question;
    }
    return m_latestSlices;
}

}  // namespace framemill::plan
