#include "engine/plan/job_workflow.h"

#include <algorithm>

#include "engine/base/errors.h"
#include "engine/jobs/job_store.h"
#include "engine/jobs/prepared_job.h"
#include "engine/plan/work_count.h"
#include "engine/results/coordinates.h"
#include "engine/results/input_mapping.h"

namespace framemill::plan {
namespace {

std::optional<double> thresholdOf(const Workflow& workflow) {
    std::optional<double> lowest;
    for (const Workflow::Step& step : workflow.steps) {
        if (!step.type->field(FieldRole::ModelId)) continue;
        const Value threshold = step.constant(FieldRole::Confidence);
        if (!threshold.isNumber()) return std::nullopt;
        lowest = std::min(threshold.asNumber(), lowest.value_or(1));
    }
    return lowest;
}

std::vector<Rect> placedSlices(const Workflow& workflow, const SliceGrid& grid, Size size) {
    const int column = std::ranges::find(workflow.steps, grid.step, &Workflow::Step::name)->firstColumn;
    const results::InputMapping mapping(
        Value::Object{{"slices", results::describeCoordinatesOfImages(workflow, column)}});
    results::ResultOutput boxes{.name = "slices"};
    for (const Rect& slice : grid.slices)
        boxes.predictions.push_back({.box = Box{0, 0, double(slice.width), double(slice.height)}.translated(
                                         slice.x + grid.offset.x, slice.y + grid.offset.y)});
    if (mapping.place(boxes, size) != results::InputMapping::Outcome::Exact) return {};
    std::vector<Rect> slices;
    slices.reserve(grid.slices.size());
    for (const results::Prediction& slice : boxes.predictions) {
        const int x = roundToInt(slice.box->x1), y = roundToInt(slice.box->y1);
        slices.push_back({x, y, roundToInt(slice.box->x2) - x, roundToInt(slice.box->y2) - y});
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
        const ItemWork work = WorkCounter(*m_job, {}).count(kind, size);
        m_latestSlices.clear();
        for (const SliceGrid& grid : work.grids)
            if (std::vector<Rect> slices = placedSlices(m_job->workflow(), grid, size); !slices.empty())
                m_latestSlices.push_back(std::move(slices));
        m_latestQuestion = question;
    }
    return m_latestSlices;
}

}  // namespace framemill::plan
