#include "engine/workflow/inputs.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "engine/base/text.h"
#include "engine/workflow/block.h"
#include "engine/workflow/result_reader.h"

namespace framemill::inline workflow {
namespace {

using InputType = Workflow::Input::Type;

InputType typeNamed(const std::string& name) {
    const Named<InputType> types{{"WorkflowImage", InputType::Image},
                                 {"InferenceImage", InputType::Image},
                                 {"WorkflowParameter", InputType::Parameter},
                                 {"InferenceParameter", InputType::Parameter},
                                 {"WorkflowVideoMetadata", InputType::VideoMetadata},
                                 {"WorkflowBatchInput", InputType::PerImage}};
    std::vector<std::string> names;
    for (const auto& [candidate, type] : types) {
        if (candidate == name) return type;
        names.push_back(candidate);
    }
    throw FieldError("type", fmt::format("expected one of {}, but got '{}'.{}", fmt::join(names, ", "), name,
                                         didYouMean(name, names)));
}

Kinds declaredKinds(const Definition::Entry& entry) {
    const Value* list = entry.fields.find("kind");
    if (!list || !list->is(Value::Type::List) || list->asList().empty()) return kind::any;
    Kinds kinds = 0;
    for (const Value& declared : list->asList()) {
        const Value* name = declared.find("name") ? declared.find("name") : &declared;
        kinds |= name->is(Value::Type::String) ? kindNamed(name->asString()) : kind::any;
    }
    return kinds;
}

int dimensionalityOf(const Definition::Entry& entry) {
    const Value* given = entry.fields.find("dimensionality");
    if (!given) return 1;
    if (given->is(Value::Type::Integer) && given->asInteger() >= 1 && given->asInteger() <= 8)
        return int(given->asInteger());
    throw FieldError("dimensionality",
                     fmt::format("expected a whole number from 1 to 8, but got {}.", given->describe()));
}

/// A per-image input of more than one level is a nested list, which makes lineages of its own.
int addLineages(Workflow& workflow, const std::string& name, int dimensionality) {
    int lineage = Workflow::imageLineage;
    for (int level = 2; level <= dimensionality; ++level) {
        workflow.lineages.push_back({lineage, level, name});
        lineage = int(workflow.lineages.size()) - 1;
    }
    return lineage;
}

/// Each image reads the result anew, and would fail alike.
void checkResult(const Definition::Entry& entry, Kinds kinds, const Value& given) try {
    if (ResultReader::reads(kinds))
        ResultReader(entry.name, kinds, {1, 1}, {}).read(given, dimensionalityOf(entry) - 1);
} catch (const StepError& error) {
    throw FieldError("", error.what());
}

void readInput(const Definition::Entry& entry, const CompileOptions& options, Workflow& workflow) {
    Workflow::Input& input = workflow.inputs.back();
    Workflow::Column& column = workflow.columns.back();
    input.type = typeNamed(entry.type);
    if (input.type == InputType::PerImage && declaredKinds(entry) == kind::image &&
        dimensionalityOf(entry) == 1)
        input.type = InputType::Image;
    if (input.type == InputType::Image || input.type == InputType::VideoMetadata) {
        column = {Workflow::imageLineage, input.type == InputType::Image ? kind::image : kind::videoMetadata};
        return;
    }

    const Value* supplied = findMember(options.parameters, entry.name);
    input.isPerItem = !supplied && std::ranges::count(options.perItemInputs, entry.name) > 0;
    if (const Value* value = supplied ? supplied : entry.fields.find("default_value")) input.value = *value;
    column = {Workflow::scalarLineage, declaredKinds(entry), false};
    if (input.type == InputType::Parameter) return;
    column = {addLineages(workflow, entry.name, dimensionalityOf(entry)), column.kinds};
    if (supplied) checkResult(entry, column.kinds, *supplied);
    if (!supplied && !input.isPerItem)
        throw FieldError(
            "",
            "it has no value. Give one for all images in the Workflow's parameters, or map it to a "
            "key of the images' metadata files.");
}

void requireOneImage(const Workflow& workflow, std::vector<Problem>& problems) {
    std::vector<std::string> images;
    for (const Workflow::Input& input : workflow.inputs)
        if (input.type == InputType::Image) images.push_back(input.name);
    if (images.size() == 1) return;
    const std::string message =
        images.empty()
            ? "a batch job needs exactly one image input, but there is none. Add an input of type "
              "WorkflowImage."
            : fmt::format("a batch job needs exactly one image input, but there is '{}'. Keep one of them.",
                          fmt::join(images, "' and '"));
    problems.push_back({.field = "inputs", .message = message});
}

void warnOfUnusedParameters(const CompileOptions& options, Workflow& workflow) {
    std::vector<std::string> names(workflow.inputs.size());
    std::ranges::transform(workflow.inputs, names.begin(), &Workflow::Input::name);
    for (const auto& [name, value] : options.parameters)
        if (std::ranges::count(names, name) == 0)
            workflow.warnings.push_back(
                {Problem::Place::Input, name, "",
                 "the Workflow has no such input, so its value is ignored." + didYouMean(name, names)});
}

}  // namespace

void addInputs(const Definition& definition, const CompileOptions& options, Workflow& workflow,
               std::vector<Problem>& problems) {
    workflow.lineages = {{}, {Workflow::scalarLineage, 1}};
    for (const Definition::Entry& entry : definition.inputs) {
        // An input that cannot be read stays, with any kind and no value, so that its users raise no more
        // problems.
        workflow.inputs.push_back(
            {.name = entry.name, .type = InputType::PerImage, .column = int(workflow.columns.size())});
        workflow.columns.emplace_back();
        try {
            readInput(entry, options, workflow);
        } catch (const FieldError& error) {
            problems.push_back({Problem::Place::Input, entry.name, error.field(), error.what()});
        }
    }
    requireOneImage(workflow, problems);
    warnOfUnusedParameters(options, workflow);
}

}  // namespace framemill::inline workflow
