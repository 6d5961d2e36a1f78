#include "engine/workflow/executor.h"

#include <chrono>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "engine/base/http.h"
#include "engine/workflow/block.h"
#include "engine/workflow/step_run.h"

namespace framemill::inline workflow {
namespace {

/// The exception being handled, as an item's failure. Rethrows what is not the item's fault.
ItemFailure currentFailure(const Workflow::Step& step) {
    const auto located = [&](const char* field, const std::string& message) {
        return Problem{Problem::Place::Step, step.name, field, message}.text();
    };
    const auto outOfMemory = [&] { return OutOfMemory(located("", "the machine ran out of memory.")); };
    try {
        throw;
    } catch (const OutOfMemory&) {
        throw;
    } catch (const GpuError&) {
        throw;
    } catch (const ServiceUnusable&) {
        throw;
    } catch (const Stopped&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw outOfMemory();
    } catch (const FieldError& error) {
        return {error.cause(), located(error.field(), error.what())};
    } catch (const Error& error) {
        return {error.cause(), located("", error.what())};
    } catch (const cv::Exception& error) {
        if (error.code == cv::Error::StsNoMem) throw outOfMemory();
        return {Cause::StepFailed,
                located("", fmt::format("OpenCV refused its input: {} (in {}).", error.err, error.func))};
    } catch (const std::exception& error) {
        return {Cause::StepFailed, located("", error.what())};
    }
}

/// Runs one step over some items, and throws the first error.
class StepRunner {
public:
    StepRunner(const Workflow& workflow, const Workflow::Step& step, const Services& services,
               const std::stop_token& stop)
        : m_workflow(workflow), m_step(step), m_services(services), m_stop(stop) {}

    void runEach(WorkItem& item, StreamState* state) const {
        StepRun run(m_workflow, m_step, item);
        for (int element = 0; element < run.size(); ++element) {
            const std::unique_ptr<Block> block = bind(run, element);
            if (!block) continue;
            Call call = callFor(run, element, *block, state);
            run.store(element, block->run(call, call.state(), m_step.type->outputs));
        }
    }

    void runTogether(std::span<WorkItem* const> items, StreamState* state) const {
        std::vector<StepRun> runs;
        runs.reserve(items.size());  // calls point at them
        std::vector<std::unique_ptr<Block>> blocks;
        std::vector<Call> calls;
        std::vector<std::pair<size_t, int>> places;
        for (WorkItem* item : items) {
            const StepRun& run = runs.emplace_back(m_workflow, m_step, *item);
            for (int element = 0; element < run.size(); ++element) {
                std::unique_ptr<Block> block = bind(run, element);
                if (!block) continue;
                calls.push_back(callFor(run, element, *block, state));
                blocks.push_back(std::move(block));
                places.emplace_back(runs.size() - 1, element);
            }
        }
        if (blocks.empty()) return;
        std::vector<Value::List> results = m_step.block->runBatch(blocks, calls, m_step.type->outputs);
        for (size_t i = 0; i < places.size(); ++i)
            runs[places[i].first].store(places[i].second, std::move(results.at(i)));
    }

private:
    std::unique_ptr<Block> bind(const StepRun& run, int element) const {
        if (m_stop.stop_requested()) throw Stopped();
        std::unique_ptr<Block> block = run.bind(element);
        if (block && m_step.checksEachCall) block->check(m_services);
        return block;
    }

    Call callFor(const StepRun& run, int element, const Block& block, StreamState* state) const {
        WorkItem& item = run.item();
        return {{&m_services, &m_stop, &m_step.name, m_step.type->version, &item.image, &item.notes, &run,
                 element, state ? state->find(m_step, block) : nullptr, &item.isCrowded},
                item.elements[m_step.lineage][element].seed.with("call").with(m_step.name)};
    }

    const Workflow& m_workflow;
    const Workflow::Step& m_step;
    const Services& m_services;
    const std::stop_token& m_stop;
};

}  // namespace

Executor::Executor(const Workflow& workflow, const Services& services, std::stop_token stop)
    : m_workflow(workflow),
      m_services(services),
      m_stop(std::move(stop)),
      m_stepSeconds(workflow.steps.size()) {}

void Executor::runIndependentSteps(std::span<WorkItem* const> items) {
    for (size_t index = 0; index < m_workflow.steps.size(); ++index)
        if (!m_workflow.steps[index].isOrdered) runTimedStep(index, items, nullptr);
}

void Executor::runOrderedSteps(WorkItem& item, StreamState& state) {
    WorkItem* const only = &item;
    for (size_t index = 0; index < m_workflow.steps.size(); ++index)
        if (m_workflow.steps[index].isOrdered) runTimedStep(index, {&only, 1}, &state);
}

std::vector<double> Executor::takeStepSeconds() {
    return std::exchange(m_stepSeconds, std::vector<double>(m_stepSeconds.size()));
}

void Executor::runTimedStep(size_t index, std::span<WorkItem* const> items, StreamState* state) {
    const auto start = std::chrono::steady_clock::now();
    const Workflow::Step& step = m_workflow.steps[index];
    std::vector<WorkItem*> live;
    for (WorkItem* item : items)
        if (!item->failure) live.push_back(item);
    if (step.type->isBatched && step.type->info.isCustom)  // its results must not depend on the job's batches
        for (WorkItem* const& item : live) runBatched(step, {&item, 1}, state);
    else if (step.type->isBatched)
        runBatched(step, live, state);
    else
        for (WorkItem* item : live) runUnbatched(step, *item, state);
    m_stepSeconds[index] += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Executor::runBatched(const Workflow::Step& step, std::span<WorkItem* const> items, StreamState* state) {
    try {
        StepRunner(m_workflow, step, m_services, m_stop).runTogether(items, state);
    } catch (...) {
        ItemFailure failure = currentFailure(step);
        if (items.size() == 1)
            items.front()->failure = std::move(failure);
        else  // find out whose fault it is
            for (WorkItem* const& item : items) runBatched(step, {&item, 1}, state);
    }
}

void Executor::runUnbatched(const Workflow::Step& step, WorkItem& item, StreamState* state) {
    try {
        StepRunner(m_workflow, step, m_services, m_stop).runEach(item, state);
    } catch (...) {
        item.failure = currentFailure(step);
    }
}

}  // namespace framemill::inline workflow
