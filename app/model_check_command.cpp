#include <memory>

#include <fmt/format.h>

#include "app/commands.h"
#include "app/rf_cloud/rf_cloud_command.h"
#include "app/terminal.h"
#include "engine/base/json_writer.h"
#include "engine/base/units.h"
#include "engine/models/gpu.h"
#include "engine/models/library/model_check.h"
#include "engine/models/library/model_library.h"

namespace framemill::app {
namespace {

using network::LayerComparison;
using network::LayerFault;

struct CheckOptions {
    std::string model;
    std::filesystem::path picture;
    models::ModelCheckOptions check;
    bool listsLayers = false;
    bool asJson = false;
};

const char* codeOf(LayerFault fault) {
    switch (fault) {
    case LayerFault::Overflow: return "overflow";
    case LayerFault::Underflow: return "underflow";
    case LayerFault::NotANumber: return "nan";
    case LayerFault::NotANumberInFloat: return "nan_in_fp32";
    default: return "";
    }
}

std::string explain(const LayerComparison& layer) {
    const std::string place = fmt::format("'{}' ({}): {} of {}", layer.name, layer.description,
                                          formatCount(layer.faulty), formatCount(layer.count, "value"));
    switch (layer.fault) {
    case LayerFault::Overflow:
        return fmt::format(
            "The first overflow is at {} are infinite. FP32 reaches {:g} there, and FP16 ends at 65504.",
            place, layer.largest);
    case LayerFault::Underflow:
        return fmt::format("The first underflow to zero is at {} are lost. FP32 reaches only {:g} there.",
                           place, layer.largest);
    case LayerFault::NotANumber: return fmt::format("The first NaN is at {}, and none in FP32.", place);
    default:
        return fmt::format("The first NaN is at {}, in FP32 too. Check the weights and the pre-processing.",
                           place);
    }
}

void write(JsonWriter& json, const LayerComparison& layer) {
    json.beginObject()
        .key("name")
        .string(layer.name)
        .key("description")
        .string(layer.description)
        .key("fault");
    layer.fault == LayerFault::None ? json.null() : json.string(codeOf(layer.fault));
    json.key("faulty_values").integer(layer.faulty).key("values").integer(layer.count);
    json.key("largest").number(layer.largest).key("difference").number(layer.difference).endObject();
}

void printAsJson(const models::ModelCheck& check, const models::Gpu* gpu) {
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("passes").boolean(check.passes()).key("gpu");
    gpu ? json.string(gpu->name()) : json.null();
    json.key("first_fault");
    check.firstFault() ? write(json, *check.firstFault()) : void(json.null());
    for (const auto& [key, layers] : {std::pair{"outputs", &check.outputs}, {"layers", &check.layers}}) {
        json.key(key).beginArray();
        for (const LayerComparison& layer : *layers) write(json, layer);
        json.endArray();
    }
    json.endObject();
    printLine(text);
}

void printAsText(const models::ModelCheck& check, const models::Gpu* gpu, bool listsLayers) {
    Table rows{{"LAYER", "OPERATION", "LARGEST", "DIFFERENCE", "FAULT"}};
    for (const LayerComparison& layer : check.layers)
        rows.push_back({layer.name, layer.description, fmt::format("{:.3g}", layer.largest),
                        fmt::format("{:.1e}", layer.difference), codeOf(layer.fault)});
    if (listsLayers) printTable(rows);
    printLine(fmt::format("Compared {} in FP16 on {} with FP32 on the CPU.",
                          formatCount(std::ssize(check.layers), "layer"),
                          gpu ? "the " + gpu->name() : "the CPU"));
    printLine(check.firstFault() ? explain(*check.firstFault())
                                 : "No layer overflows, underflows to zero or gives NaN.");
    for (const LayerComparison& output : check.outputs)
        printLine(
            output.fault == LayerFault::None
                ? fmt::format("The output '{}' differs by {:.2g}%.", output.name, 100 * output.difference)
                : fmt::format("The output '{}' is spoilt ({}).", output.name, codeOf(output.fault)));
    if (!check.passes())
        printLine(
            "A job runs an image again on the CPU only if its outputs hold NaN or infinity. To be safe, pass "
            "--machine-type cpu.");
}

models::Gpu* usableGpu() try { return &models::openGpu(); } catch (const models::NoGpu& refusal) {
    printError(std::string(refusal.what()) + " The CPU stands in for it, and rounds as it would.");
    return nullptr;
}

int check(CheckOptions options, const Context& context) {
    const models::ModelReport model =
        models::ModelLibrary(context.dataFolder)
            .inspectIdOrPath(options.model, options.check.settings, models::GpuCheck::Skip);
    if (!model.isUsable()) throw models::UnusableModel(model);
    options.check.gpu = usableGpu();
    const models::ModelCheck result = models::checkModel(model.file, options.picture, options.check);
    options.asJson ? printAsJson(result, options.check.gpu)
                   : printAsText(result, options.check.gpu, options.listsLayers);
    return result.passes() ? 0 : 1;
}

}  // namespace

Command modelCheckCommand() {
    const auto options = std::make_shared<CheckOptions>();
    Command command(
        "check",
        "Compare the GPU with the CPU layer by layer, and name the first overflow, underflow or NaN.");
    command.option("model", options->model, "A model of the library, a file or a folder.")
        .shownAs("ID|PATH")
        .required();
    command.option("image", options->picture, "The picture to run.").shownAs("IMAGE").required();
    command
        .option("--set", options->check.settings,
                "A setting that the model's file does not contain. May repeat.")
        .shownAs("KEY=VALUE");
    command
        .option("--save-tensors", options->check.tensorFolder,
                "Save the input and the GPU's outputs there, for NumPy.")
        .shownAs("FOLDER");
    command.flag("--layers", options->listsLayers, "List every layer.");
    command.flag("--json", options->asJson, "Print JSON, with every layer.");
    command.run = [options](const Context& context) { return check(*options, context); };
    return command;
}

}  // namespace framemill::app
