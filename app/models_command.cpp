#include <algorithm>
#include <cstdio>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "app/commands.h"
#include "app/interruption.h"
#include "app/model_fetching.h"
#include "app/rf_cloud/rf_cloud_command.h"
#include "app/terminal.h"
#include "engine/base/json_writer.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/models/library/checkpoint.h"
#include "engine/models/library/name_lists.h"
#include "engine/models/model_files.h"

namespace framemill::app {
namespace {

struct ModelOptions {
    std::string model;
    models::ModelAddition addition;
    models::RepositoryChoice choice;
    models::Conversion conversion{.progress = printError};
    bool isTrusted = false;
    bool listsCatalogue = false;
    bool asJson = false;
};

/// A subcommand that takes `--json`.
struct ModelCommand {
    ModelCommand(const char* name, const char* help,
                 int (*run)(const ModelOptions&, const models::ModelLibrary&))
        : command(name, help) {
        command.flag("--json", options->asJson, "Print JSON.");
        command.run = [run, given = options](const Context& context) {
            return run(*given, models::ModelLibrary(context.dataFolder));
        };
    }

    void takeModel(const char* valueName, const char* help) {
        command.option("model", options->model, help).shownAs(valueName).required();
    }

    void takeSettings() {
        models::SettingValues& settings = options->addition.settings;
        command
            .option("--set", settings,
                    "A setting that the model's file does not contain, such as layout=yolox. May repeat.")
            .shownAs("KEY=VALUE");
        command.custom(
            "--class-names", "FILE", "A text file with a class's name on each line, or a data.yaml.",
            [&settings](const std::string& file) { settings["class_names"] = models::readClassNames(file); });
    }

    void takeAddition() {
        command
            .option("--id", options->addition.id,
                    "What Workflows call it, such as my-project/3. Default: its name.")
            .shownAs("ID");
        command.flag("--replace", options->addition.replaces, "Replace a model of that id.");
        takeSettings();
    }

    std::shared_ptr<ModelOptions> options = std::make_shared<ModelOptions>();
    Command command;
};

std::string describeClasses(const models::ModelReport& model) {
    constexpr size_t mostNames = 6;
    const std::vector<std::string>& names = model.classNames;
    if (names.empty())
        return model.classCount > 0 ? fmt::format("{}, numbered", model.classCount) : "numbered";
    return fmt::format("{}: {}{}", names.size(),
                       fmt::join(std::span(names).first(std::min(names.size(), mostNames)), ", "),
                       names.size() > mostNames ? ", ..." : "");
}

std::string describeInput(const models::ModelReport& model) {
    return fmt::format("{} x {}", model.inputSize.width, model.inputSize.height);
}

void printModel(const models::ModelReport& model, bool asJson) {
    if (asJson) return printLine(models::toJson(model));
    Table rows{{"Model", model.id},
               {"File", fmt::format("{} ({})", model.file.string(), formatBytes(model.bytes))}};
    if (!model.source.empty()) rows.push_back({"From", model.source});
    if (model.isUsable()) rows.push_back({"Licence", model.licence.empty() ? "not stated" : model.licence});
    if (!model.networks.empty())
        rows.push_back({"Networks", fmt::format("{}", fmt::join(model.networks, ", "))});
    else if (model.isUsable())
        rows.insert(rows.end(), {{"Task", model.task},
                                 {"Layout", model.layout},
                                 {"Input", describeInput(model) + ", " + model.resizeMode},
                                 {"Classes", describeClasses(model)}});
    if (model.gpuObstacle)
        rows.push_back({"GPU", model.gpuObstacle->empty() ? "yes" : "no: " + *model.gpuObstacle});
    printTable(rows);
    for (const models::SettingQuestion& question : model.questions)
        if (!question.isRequired)
            printError(fmt::format("Note: {} To change that: {}", question.reason, question.asOption()));
    if (!model.isUsable()) printError(model.problem);
}

void printCatalogue(const models::ModelLibrary& library, bool asJson) {
    Table rows{{"ID", "TASK", "SIZE", "LICENCE", "IN LIBRARY", ""}};
    std::vector<std::string> records;
    for (const models::RemoteModel& model : models::modelCatalogue()) {
        const bool isHere = library.contains(model.id);
        rows.push_back({model.id, model.task, formatBytes(model.bytes()), model.licence,
                        isHere ? "yes" : "no", model.description});
        JsonWriter json(records.emplace_back());
        json.beginObject()
            .key("id")
            .string(model.id)
            .key("task")
            .string(model.task)
            .key("description")
            .string(model.description);
        json.key("bytes").integer(model.bytes()).key("sha256").string(model.files.front().sha256);
        json.key("licence").string(model.licence).key("source").string(model.source);
        json.key("fetched_on_first_use")
            .boolean(model.isFetchedOnFirstUse)
            .key("in_library")
            .boolean(isHere)
            .endObject();
    }
    asJson ? printJsonList(records) : printTable(rows);
}

void printLibrary(const models::ModelLibrary& library, bool asJson) {
    Table rows{{"ID", "TASK", "LAYOUT", "INPUT", "CLASSES", "SIZE", "GPU", "LICENCE"}};
    std::vector<std::string> records;
    for (const models::ModelReport& model : library.list()) {
        records.push_back(models::toJson(model));
        const char* onGpu = !model.gpuObstacle ? "?" : model.gpuObstacle->empty() ? "yes" : "no";
        if (!model.networks.empty())
            rows.push_back(
                {model.id, model.task, "", "", "", formatBytes(model.bytes), onGpu, model.licence});
        else if (model.isUsable())
            rows.push_back({model.id, model.task, model.layout, describeInput(model),
                            model.classCount > 0 ? std::to_string(model.classCount) : "?",
                            formatBytes(model.bytes), onGpu, model.licence});
        else if (!asJson)
            printError(fmt::format("'{}' cannot run. {}", model.id, model.problem));
    }
    if (asJson) return printJsonList(records);
    if (records.empty())
        return printLine(
            "The library is empty. `framemill models add FILE` adds a model, and `framemill models list "
            "--catalogue` shows those to download.");
    printTable(rows);
}

int list(const ModelOptions& options, const models::ModelLibrary& library) {
    (options.listsCatalogue ? printCatalogue : printLibrary)(library, options.asJson);
    return 0;
}

std::string typedAnswer(const std::string& prompt) {
    fmt::print(stderr, "{} ", prompt);
    std::array<char, 64> line{};
    return toLowerAscii(trimmed(std::fgets(line.data(), line.size(), stdin) ? line.data() : ""));
}

void requireConsent(const ModelOptions& options) {
    const std::string warning = models::conversionWarning(options.model, options.conversion);
    if (options.isTrusted) return;
    if (isatty(STDIN_FILENO) == 0) throw Refusal(warning + " To go ahead, pass --trust.");
    const std::string answer = typedAnswer(printable(warning) + "\nConvert it? [y/N]");
    if (answer != "y" && answer != "yes") throw Refusal("Nothing was converted.");
}

/// Without an answer, the library refuses the checkpoint and names the option.
models::ModelAddition withAnswers(const ModelOptions& options) {
    models::ModelAddition addition = options.addition;
    const auto question = models::questionOnCheckpoint(options.model, addition.settings);
    if (!question || isatty(STDIN_FILENO) == 0) return addition;
    const std::string answer = typedAnswer(
        fmt::format("{}\nWhich is it? [{}]", question->reason, fmt::join(question->choices, "/")));
    if (std::ranges::count(question->choices, answer) > 0) addition.settings[question->key] = answer;
    return addition;
}

int add(const ModelOptions& options, const models::ModelLibrary& library) {
    if (models::modelFileKind(options.model) != models::ModelFileKind::Checkpoint)
        return printModel(library.add(options.model, options.addition), options.asJson), 0;
    requireConsent(options);
    const models::ModelAddition addition = withAnswers(options);
    printModel(library.addCheckpoint(options.model, addition, options.conversion, Interruption().token()),
               options.asJson);
    return 0;
}

int get(const ModelOptions& options, const models::ModelLibrary& library) {
    const Interruption interruption;
    const models::RemoteModel model =
        models::findRemoteModel(options.model, options.choice, interruption.token());
    const std::string& id = options.addition.id.empty() ? model.id : options.addition.id;
    // A script that makes sure of a model can run twice.
    const bool asksNothingNew = !options.addition.replaces && options.addition.settings.empty() &&
                                options.choice == models::RepositoryChoice();
    if (asksNothingNew && library.contains(id)) {
        if (const models::ModelReport present = library.inspect(id); present.source == model.source) {
            printError("It is in the library already. --replace fetches it again.");
            return printModel(present, options.asJson), 0;
        }
    }
    printModel(fetchModel(library, model, options.addition, interruption.token(), options.conversion.python),
               options.asJson);
    return 0;
}

int inspect(const ModelOptions& options, const models::ModelLibrary& library) {
    const models::ModelReport model = library.inspectIdOrPath(options.model, options.addition.settings);
    printModel(model, options.asJson);
    return model.isUsable() ? 0 : 2;
}

int remove(const ModelOptions& options, const models::ModelLibrary& library) {
    library.remove(options.model);
    std::string record;
    JsonWriter(record).beginObject().key("removed").string(options.model).endObject();
    printLine(options.asJson ? record : "Removed '" + options.model + "'.");
    return 0;
}

}  // namespace

Command modelsCommand() {
    ModelCommand listing("list", "List the models in the library.", list);
    listing.command.flag("--catalogue", listing.options->listsCatalogue,
                         "List the models that `get` can download by name.");

    ModelCommand adding("add", "Copy a model into the library.", add);
    adding.takeModel("PATH",
                     "An ONNX file, a Roboflow or transformers folder or its ZIP archive, or an Ultralytics, "
                     "YOLOv5 or RF-DETR checkpoint.");
    adding.takeAddition();
    adding.command.flag("--trust", adding.options->isTrusted,
                        "Do not ask before converting a checkpoint. Converting runs any code in the file.");
    adding.command
        .option("--python", adding.options->conversion.python,
                "Convert with this Python, which has the exporter, instead of installing one.")
        .shownAs("PROGRAM");

    ModelCommand getting(
        "get", "Download a model into the library. Repeat the command to continue an interrupted download.",
        get);
    getting.takeModel("NAME", "An id of the catalogue, or a Hugging Face repository: OWNER/NAME.");
    getting.takeAddition();
    getting.command
        .option("--file", getting.options->choice.file,
                "The ONNX file to take, if the repository has several.")
        .shownAs("PATH");
    getting.command.option("--revision", getting.options->choice.revision,
                           "A branch, tag or commit. Default: main.");
    getting.command
        .option("--python", getting.options->conversion.python,
                "Convert with this Python, which has onnx, safetensors and tokenizers, instead of installing "
                "them.")
        .shownAs("PROGRAM");

    ModelCommand inspecting(
        "inspect", "Show how a model is read, which settings it still needs, and whether the GPU can run it.",
        inspect);
    inspecting.takeModel("ID|PATH", "A model of the library, a file or a folder.");
    inspecting.takeSettings();

    ModelCommand removing("remove", "Delete the library's copy of a model.", remove);
    removing.takeModel("ID", "The model's id, as `list` shows it.");

    Command command("models",
                    "Add, download and inspect the models of the library, which every job can use.");
    // Options point into `options`, which `run` keeps alive.
    command.subcommands = {listing.command,    adding.command,      getting.command,
                           inspecting.command, modelCheckCommand(), removing.command};
    return command;
}

}  // namespace framemill::app
