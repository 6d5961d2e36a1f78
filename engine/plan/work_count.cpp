#include "engine/plan/work_count.h"

#include <algorithm>
#include <list>
#include <ranges>

#include "engine/base/errors.h"
#include "engine/blocks/language/asking.h"
#include "engine/blocks/sahi/overview.h"
#include "engine/jobs/prepared_job.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/executor.h"

namespace framemill::plan {
namespace {

/// Counts the pictures that a model is shown. Without a real model behind it, it finds nothing.
class CountingModel : public models::Model {
public:
    CountingModel(const models::Model* real, const models::ModelInfo& info, double& count)
        : m_real(real), m_classes(std::max<size_t>(info.classNames.size(), 1)), m_count(count) {}

    std::vector<Detections> detect(std::span<const Image> images, const models::DetectOptions& options,
                                   const std::stop_token& stop) const override {
        m_count += double(images.size());
        return m_real ? m_real->detect(images, options, stop) : std::vector<Detections>(images.size());
    }
    std::vector<std::vector<float>> classify(std::span<const Image> images, models::Labels labels,
                                             const std::stop_token& stop) const override {
        m_count += double(images.size());
        return m_real ? m_real->classify(images, labels, stop)
                      : std::vector(images.size(), std::vector<float>(m_classes));
    }
    std::vector<std::vector<models::PromptedMask>> outline(std::span<const Image> images,
                                                           std::span<const std::vector<Box>> boxes,
                                                           models::Proposal proposal,
                                                           const std::stop_token& stop) const override {
        m_count += double(images.size());
        if (m_real) return m_real->outline(images, boxes, proposal, stop);
        std::vector<std::vector<models::PromptedMask>> masks;
        for (const std::vector<Box>& prompts : boxes) masks.emplace_back(prompts.size());
        return masks;
    }
    std::vector<Detections> find(std::span<const Image> images, const models::Texts& names,
                                 const models::DetectOptions& options,
                                 const std::stop_token& stop) const override {
        m_count += double(images.size());
        return m_real ? m_real->find(images, names, options, stop) : std::vector<Detections>(images.size());
    }
    models::Vectors embedImages(std::span<const Image> images, const std::stop_token& stop) const override {
        m_count += double(images.size());
        return m_real ? m_real->embedImages(images, stop) : models::Vectors(images.size(), {1.F});
    }
    models::Vectors embedTexts(const models::Texts& texts, const std::stop_token& stop) const override {
        return m_real ? m_real->embedTexts(texts, stop) : models::Vectors(texts.texts.size(), {1.F});
    }

private:
    const models::Model* m_real;
    size_t m_classes;
    double& m_count;
};

/// For one thread.
class CountingModels : public models::ModelSource {
public:
    CountingModels(models::ModelSource& real, bool loads, std::map<std::string, double>& counts)
        : m_real(real), m_loads(loads), m_counts(counts) {}

    const models::ModelInfo& describe(const std::string& id) override { return m_real.describe(id); }
    const models::Model& load(const std::string& id) override {
        const models::ModelInfo& info = describe(id);
        return m_models.emplace_back(m_loads ? &m_real.load(id) : nullptr, info, m_counts[id]);
    }
    models::Embeddings embed(const std::string& id, models::Cut cut, std::span<const Image> images,
                             const std::stop_token& stop) override {
        m_counts[id] += double(images.size());
        if (m_loads) return m_real.embed(id, cut, images, stop);
        return {.vectors = std::vector(images.size(), std::vector<float>{1})};
    }

private:
    models::ModelSource& m_real;
    bool m_loads;
    std::map<std::string, double>& m_counts;
    std::list<CountingModel> m_models;
};

bool isModel(const Workflow::Step& step) {
    return step.type->field(FieldRole::ModelId) != nullptr;
}

/// A flag for each of a Workflow's columns.
class ColumnSet {
public:
    explicit ColumnSet(const Workflow& workflow) : m_flags(workflow.columns.size()) {}

    void add(int column) { m_flags[column] = true; }
    void addInputsOf(const Workflow::Step& step) {
        for (const int column : inputsOf(step)) add(column);
    }
    void addOutputsOf(const Workflow::Step& step) {
        std::fill_n(m_flags.begin() + step.firstColumn, step.outputNames.size(), true);
    }
    bool hasInputOf(const Workflow::Step& step) const {
        return std::ranges::any_of(inputsOf(step), [this](int column) { return m_flags[column]; });
    }
    bool hasOutputOf(const Workflow::Step& step) const {
        const auto first = m_flags.begin() + step.firstColumn;
        return std::count(first, first + std::ssize(step.outputNames), true) > 0;
    }

private:
    static std::vector<int> inputsOf(const Workflow::Step& step) {
        std::vector<int> columns = step.gates;
        for (const Workflow::Binding& binding : step.bindings)
            for (const Workflow::Binding::Source& source : binding.sources) columns.push_back(source.column);
        return columns;
    }

    std::vector<bool> m_flags;
};

bool worksOutside(const Workflow::Step& step) {
    return step.type->info.usesNetwork || step.type->info.runsPython;
}

/// The columns that depend on what the pictures show.
ColumnSet varyingColumns(const Workflow& workflow) {
    ColumnSet varying(workflow);
    for (const Workflow::Input& input : workflow.inputs)
        if (input.isPerItem) varying.add(input.column);
    for (const Workflow::Step& step : workflow.steps) {
        const bool varies = varying.hasInputOf(step);
        const bool decides = step.type->shape != BlockShape::Single && !isSlicer(step);
        if (varies || decides || isModel(step) || worksOutside(step)) varying.addOutputsOf(step);
    }
    return varying;
}

std::vector<std::string> findContentDependentSteps(const Workflow& workflow) {
    const ColumnSet varying = varyingColumns(workflow);
    std::vector<std::string> names;
    for (const Workflow::Step& step : workflow.steps)
        if (varying.hasInputOf(step) && (isModel(step) || isSlicer(step))) names.push_back(step.name);
    return names;
}

std::vector<Requests> findRequests(const Workflow& workflow) {
    const ColumnSet varying = varyingColumns(workflow);
    std::vector<Requests> all;
    for (const Workflow::Step& step : workflow.steps) {
        const std::optional<blocks::Destination> to = blocks::destinationOf(step);
        if (!to) continue;
        Requests& requests = all.emplace_back(step.name, to->host, to->isThisComputer, to->mostRequests);
        requests.isExact = !varying.hasInputOf(step);
        if (step.lineage <= Workflow::imageLineage) {
            // After a step with state, a video's frames are asked about one by one.
            if (step.isOrdered) requests.mostAtOnce = 1;
            continue;
        }
        // What varies in a lineage above makes this one's step vary too.
        const std::string& origin = workflow.lineages[step.lineage].origin;
        const auto maker = std::ranges::find(workflow.steps, origin, &Workflow::Step::name);
        if (maker == workflow.steps.end() || varying.hasOutputOf(*maker)) requests.forEachPartOf = origin;
    }
    return all;
}

/// The models, the slicers and what they need, short of the network, Python and all that follows them.
std::vector<Workflow::Step> stepsThatMatter(const Workflow& workflow) {
    std::vector<Workflow::Step> offline;
    ColumnSet online(workflow);
    for (const Workflow::Step& step : workflow.steps) {
        if (worksOutside(step) || online.hasInputOf(step))
            online.addOutputsOf(step);
        else
            offline.push_back(step);
    }
    std::vector<Workflow::Step> steps;
    ColumnSet needed(workflow);
    for (const Workflow::Step& step : std::views::reverse(offline)) {
        if (!isModel(step) && !isSlicer(step) && !needed.hasOutputOf(step)) continue;
        needed.addInputsOf(step);
        steps.insert(steps.begin(), step);
    }
    return steps;
}

bool isPlainSlice(const Value& view) {
    return !blocks::isOverview(*view.asImage().provenance());
}

/// Of the slices that belong to the same picture as the first. They reach to its edges.
SliceGrid gridOf(const Workflow& workflow, const Workflow::Step& slicer, const WorkItem& item) {
    const Value::List& slices = item.columns[slicer.firstColumn];
    const int lineage = workflow.columns[slicer.firstColumn].lineage;
    const Image& first = slices.front().asImage();
    SliceGrid grid{.step = slicer.name, .toInput = first.toInput()};
    const int end = item.childrenOf(lineage, item.elements[lineage].front().parent).second;
    for (int i = 0; i < end; ++i) {
        if (!isPlainSlice(slices[i])) {
            ++grid.overviews;
            continue;
        }
        const Rect rect = slices[i].asImage().region().translated(-first.region().origin());
        grid.slices.push_back(rect);
        grid.image = {std::max(grid.image.width, rect.right()), std::max(grid.image.height, rect.bottom())};
        grid.counts.width += rect.y == 0;
        grid.counts.height += rect.x == 0;
    }
    return grid;
}

}  // namespace

bool isSlicer(const Workflow::Step& step) {
    return step.type->info.isSlicer;
}

WorkCounter::WorkCounter(jobs::PreparedJob& job, std::stop_token stop)
    : m_job(job),
      m_stop(std::move(stop)),
      m_workflow(job.workflow()),
      m_contentDependentSteps(findContentDependentSteps(m_workflow)),
      m_requests(findRequests(m_workflow)) {
    m_workflow.steps = stepsThatMatter(job.workflow());
}

ItemWork WorkCounter::count(media::MediaKind kind, Size size) const {
    const bool isFrame = kind == media::MediaKind::Video;
    ItemInput input{.pixels = blankPixels(size),
                    .video = {.frameNumber = isFrame ? 1 : 0, .fromVideoFile = isFrame}};
    bool guessesValues = false;
    for (const Workflow::Input& declared : m_workflow.inputs) {
        if (!declared.isPerItem) continue;
        input.values.emplace_back(declared.name, declared.value);
        guessesValues = true;
    }
    WorkItem item(m_workflow, std::move(input));
    StreamState state;
    ItemWork work = run(item, state, false);
    if (guessesValues) work.failure.clear();  // The files' own values may do better than the defaults.
    return work;
}

ItemWork WorkCounter::count(WorkItem& item, StreamState& state) const {
    return run(item, state, true);
}

ItemWork WorkCounter::run(WorkItem& item, StreamState& state, bool loadsModels) const {
    ItemWork work;
    CountingModels models(m_job.models(), loadsModels, work.inferences);
    Executor executor(m_workflow, {.models = &models}, m_stop);
    WorkItem* const only = &item;
    executor.runIndependentSteps({&only, 1});
    executor.runOrderedSteps(item, state);
    if (item.failure) work.failure = item.failure->message;
    for (const Workflow::Step& step : m_workflow.steps) {
        if (!isSlicer(step) || item.columns[step.firstColumn].empty()) continue;
        work.slices += double(std::ranges::count_if(item.columns[step.firstColumn], isPlainSlice));
        work.grids.push_back(gridOf(m_workflow, step, item));
    }
    for (const Requests& requests : m_requests) {
        const auto step = std::ranges::find(m_job.workflow().steps, requests.step, &Workflow::Step::name);
        if (requests.forEachPartOf.empty())
            work.requests[step->name] = std::ssize(item.elements[step->lineage]);
    }
    return work;
}

}  // namespace framemill::plan
