#include "engine/jobs/class_check.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/text.h"
#include "engine/jobs/prepared_job.h"

namespace framemill::jobs {
namespace {

using ClassNames = std::vector<std::string>;

ClassNames classFilterOf(const Workflow::Step& step) {
    ClassNames names;
    if (const Value filter = step.constant(FieldRole::ClassFilter); filter.is(Value::Type::List))
        for (const Value& name : filter.asList()) names.push_back(name.asString());
    return names;
}

std::string classAdvice(const ClassNames& wanted, const ClassNames& known) {
    constexpr std::ptrdiff_t mostListed = 12;
    std::string advice;
    for (const std::string& name : wanted) advice += didYouMean(name, known);
    const std::ptrdiff_t listed = std::min(std::ssize(known), mostListed);
    return fmt::format(
        "{} Its classes are: {}{}.", advice, fmt::join(known.begin(), known.begin() + listed, ", "),
        listed < std::ssize(known) ? fmt::format(" and {} more", std::ssize(known) - listed) : "");
}

}  // namespace

void checkClasses(PreparedJob& job) {
    const Workflow& workflow = job.workflow();
    // One list may serve several models, and need only fit one of them.
    std::set<ClassNames> fitting;
    std::vector<std::pair<ClassNames, Problem>> misfits;
    for (const Workflow::ModelUse& use : workflow.models) {
        const auto step = std::ranges::find(workflow.steps, use.step, &Workflow::Step::name);
        const ClassNames wanted = step == workflow.steps.end() ? ClassNames() : classFilterOf(*step);
        if (wanted.empty() || !step->isUsed) continue;
        const ClassNames& known = job.models().describe(use.modelId).classNames;
        // A class without a name goes by its number.
        const auto isKnown = [&](const std::string& name) {
            return std::ranges::count(known, name) > 0 || parseNumber(name) >= double(known.size());
        };
        if (std::ranges::any_of(wanted, isKnown)) {
            fitting.insert(wanted);
            continue;
        }
        const std::string message = fmt::format(
            "the model '{}' has no class '{}', so nothing would be found.{}", use.modelId,
            fmt::join(wanted, "' or '"),
            known.empty() ? " Its classes have no names: give their numbers." : classAdvice(wanted, known));
        misfits.emplace_back(wanted, Problem{Problem::Place::Step, use.step,
                                             step->type->field(FieldRole::ClassFilter)->name, message});
    }
    std::vector<Problem> problems;
    for (const auto& [wanted, problem] : misfits)
        if (!fitting.contains(wanted)) problems.push_back(problem);
    if (!problems.empty()) throw DefinitionError(std::move(problems));
}

}  // namespace framemill::jobs
