#include "engine/plan/swapped_job.h"

#include <algorithm>

#include "engine/base/errors.h"
#include "engine/plan/edits.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/wiring.h"
#include "engine/workflow/json.h"

namespace framemill::plan {
namespace {

/// With the members of each wildcard.
std::vector<std::string> writtenNamesOf(const Workflow& workflow) {
    std::vector<std::string> names;
    for (const Workflow::Output& output : workflow.outputs)
        for (const auto& [member, column] : output.columns) names.push_back(output.name + '.' + member);
    return names;
}

std::vector<std::string> parametersInUse(const WorkflowDraft& draft) {
    std::vector<std::string> names;
    for (const Link& link : linksOf(draft))
        if (link.from.is(Problem::Place::Input) && isParameter(draft.entry(link.from)))
            names.push_back(link.from.name);
    return names;
}

}  // namespace

std::optional<SwappedJob> swappedJob(const jobs::PreparedJob& job, const std::filesystem::path& dataFolder,
                                     blocks::Swap (*swapBlocks)(WorkflowDraft&)) try {
    SwappedJob swapped;
    std::vector<std::string> idle;
    const auto change = [&](WorkflowDraft& draft) {
        idle = parametersInUse(draft);
        swapped.swap = swapBlocks(draft);
        for (const std::string& name : parametersInUse(draft)) std::erase(idle, name);
        for (const std::string& name : idle) draft.remove({Problem::Place::Input, name});
    };
    swapped.settings = edited(job.settings(), [&](Outline& outline) { outline.edit(change); });
    if (swapped.swap.steps.empty()) return std::nullopt;
    for (const std::string& name : idle)
        swapped.settings.parameters = toJson(withoutMember(parseJson(swapped.settings.parameters), name));

    const jobs::PreparedJob after(swapped.settings, dataFolder);
    if (writtenNamesOf(after.workflow()) != writtenNamesOf(job.workflow())) return std::nullopt;
    return swapped;
} catch (const Error&) {
    return std::nullopt;
}

}  // namespace framemill::plan
