#include <memory>

#include <fmt/format.h>

#include "app/commands.h"
#include "app/terminal.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/blocks/blocks.h"
#include "engine/blocks/templates.h"
#include "engine/jobs/job_settings.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/json.h"

namespace framemill::app {
namespace {

/// What compiling a Workflow showed.
struct Verdict {
    std::vector<Problem> problems;
    Workflow workflow;
};

struct Validation {
    std::string workflow;
    std::filesystem::path parametersFile;
    std::vector<std::string> perItemInputs;
    bool allowNetwork = false;
    bool allowPython = false;
    bool asJson = false;

    Value::Object parameters() const try {
        return parametersFile.empty() ? Value::Object() : parseJson(readTextFile(parametersFile)).asObject();
    } catch (const Error& error) {
        throw Refusal(std::string("Cannot read the Workflow's parameters: ") + error.what());
    }

    Verdict judge(const Context& context) const {
        const CompileOptions options{
            parameters(), perItemInputs, {.allowNetwork = allowNetwork, .allowPython = allowPython}};
        try {
            const std::string text = jobs::loadDefinition(workflow, context.dataFolder);
            Workflow compiled = compileWorkflow(parseJson(text), blocks::builtInBlocks(), options);
            if (allowPython) prepareSteps(compiled, options.services);
            return {.workflow = std::move(compiled)};
        } catch (const DefinitionError& error) {
            return {error.problems()};
        } catch (const InputError& error) {
            return {{{.message = std::string("it is ") + error.what()}}};
        }
    }
};

void writeProblems(JsonWriter& json, const char* key, const std::vector<Problem>& problems) {
    constexpr const char* places[] = {"definition", "input", "step", "output"};
    json.key(key).beginArray();
    for (const Problem& problem : problems) {
        json.beginObject().key("place").string(places[int(problem.place)]).key("name").string(problem.name);
        json.key("field").string(problem.field).key("message").string(problem.message).endObject();
    }
    json.endArray();
}

void printVerdictAsJson(const Verdict& verdict) {
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("valid").boolean(verdict.problems.empty());
    writeProblems(json, "problems", verdict.problems);
    writeProblems(json, "warnings", verdict.workflow.warnings);
    json.key("models").beginArray();
    for (const auto& [step, modelId] : verdict.workflow.models)
        json.beginObject().key("step").string(step).key("model_id").string(modelId).endObject();
    json.endArray().endObject();
    printLine(text);
}

void printVerdict(const Verdict& verdict) {
    if (!verdict.problems.empty()) return printError(DefinitionError(verdict.problems).what());
    printLine("The Workflow is valid.");
    for (const auto& [step, modelId] : verdict.workflow.models)
        printLine(fmt::format("Step '{}' needs the model '{}'.", step, modelId));
    for (const Problem& warning : verdict.workflow.warnings) printError("Warning: " + warning.text());
}

Command validateCommand() {
    auto options = std::make_shared<Validation>();
    Command command("validate", "Check a Workflow without running it or looking for its models.");
    command.option("workflow", options->workflow, "A JSON file, or the name of a template or saved Workflow.")
        .shownAs("FILE|NAME")
        .required();
    command.option("--workflow-params", options->parametersFile, "A JSON object with its parameters.")
        .shownAs("FILE");
    command
        .custom("--metadata-mapping", "INPUT=KEY", "An input that each file's sidecar feeds. May repeat.",
                [options](const std::string& text) {
                    options->perItemInputs.push_back(parseAssignment(text).first);
                })
        .repeats = true;
    command.flag("--allow-network", options->allowNetwork, "Accept blocks that use the network.");
    command.flag("--allow-python", options->allowPython, "Accept custom Python blocks, and load their code.");
    command.flag("--json", options->asJson, "Print JSON.");
    command.run = [options](const Context& context) {
        const Verdict verdict = options->judge(context);
        (options->asJson ? printVerdictAsJson : printVerdict)(verdict);
        return verdict.problems.empty() ? 0 : 2;
    };
    return command;
}

/// Each parameter with its default.
Value::Object parametersOf(const blocks::WorkflowTemplate& workflow) {
    Value::Object parameters;
    const Value definition = parseJson(workflow.definition);
    for (const Value& input : definition.find("inputs")->asList())
        if (const Value* fallback = input.find("default_value"))
            parameters.emplace_back(input.find("name")->asString(), *fallback);
    return parameters;
}

Command templatesCommand() {
    auto asJson = std::make_shared<bool>();
    Command command("templates", "List the ready-made Workflows, which --workflow takes by name.");
    command.flag("--json", *asJson, "Print JSON.");
    command.run = [asJson](const Context&) {
        Value::List list;
        for (const blocks::WorkflowTemplate& each : blocks::workflowTemplates()) {
            list.emplace_back(Value::Object{{"name", std::string(each.name)},
                                            {"description", each.description()},
                                            {"parameters", parametersOf(each)}});
            if (!*asJson)
                printLine(fmt::format("{}\n    {}\n    {}", each.name, each.description(),
                                      toJson(parametersOf(each))));
        }
        if (*asJson) printLine(toJson(list));
        return 0;
    };
    return command;
}

Command showCommand() {
    auto name = std::make_shared<std::string>();
    Command command("show", "Print the JSON of a template or saved Workflow, to start your own from.");
    command.option("workflow", *name, "Its name.").shownAs("NAME").required();
    command.run = [name](const Context& context) {
        printLine(trimmed(jobs::loadDefinition(*name, context.dataFolder)));
        return 0;
    };
    return command;
}

}  // namespace

Command workflowsCommand() {
    Command command("workflows", "Check Workflows, and see the templates.");
    command.subcommands = {validateCommand(), templatesCommand(), showCommand()};
    return command;
}

}  // namespace framemill::app
