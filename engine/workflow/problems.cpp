#include "engine/workflow/problems.h"

#include <fmt/format.h>

namespace framemill::inline workflow {
namespace {

std::string summary(const std::vector<Problem>& problems) {
    std::string text = problems.size() == 1 ? "The Workflow cannot run:"
                                            : fmt::format("The Workflow has {} problems:", problems.size());
    for (const Problem& problem : problems) text += "\n  " + problem.text();
    return text;
}

}  // namespace

std::string Problem::text() const {
    constexpr const char* places[] = {"The definition", "Input", "Step", "Output"};
    std::string where = places[int(place)];
    if (!name.empty()) where += fmt::format(" '{}'", name);
    if (!field.empty()) where += fmt::format(", field '{}'", field);
    return where + ": " + message;
}

DefinitionError::DefinitionError(std::vector<Problem> problems)
    : Refusal(summary(problems)), m_problems(std::move(problems)) {}

}  // namespace framemill::inline workflow
