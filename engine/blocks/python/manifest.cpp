#include "engine/blocks/python/manifest.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/blocks/python/state_analysis.h"
#include "engine/workflow/codec.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"

namespace framemill::blocks {
namespace {

constexpr size_t mostCodeBytes = 1 << 20;
constexpr size_t mostPorts = 256;

/// Roboflow's kinds that may be linked to anything here.
constexpr std::string_view looseKinds[] = {"*",
                                           "action_recognition_prediction",
                                           "detection",
                                           "detections_overlaps",
                                           "labeled_points",
                                           "image_keypoints",
                                           "image_metadata",
                                           "numpy_array",
                                           "roboflow_api_key",
                                           "ROBOFLOW_MANAGED_KEY",
                                           "roboflow_solution",
                                           "serialised_payloads"};

template <class T>
T manifestMember(const Value& object, const char* key, const T& fallback = {}) try {
    const Value* member = object.find(key);
    return member && !member->isNull() ? Codec<T>::decode(*member) : fallback;
} catch (const StepError& error) {
    throw StepError(fmt::format("'{}': {}", key, error.what()));
}

std::vector<std::string> namesIn(const Value& object, const char* key) {
    return manifestMember<std::vector<std::string>>(object, key);
}

Kinds kindsAmong(const std::vector<std::string>& names) {
    Kinds kinds = 0;
    for (const std::string& name : names) {
        if (kindNamed(name) == kind::any && std::ranges::count(looseKinds, name) == 0)
            throw StepError(fmt::format("there is no kind '{}'. Leave it out to take any.", name));
        kinds |= kindNamed(name) | (name == "rgb_color" ? kind::string : 0);
    }
    return kinds == 0 ? kind::any : kinds;
}

Kinds literalKindsOf(const std::vector<std::string>& types) {
    Kinds kinds = 0;
    for (const std::string& type : types) {
        const Kinds own = kindNamed(type);
        kinds = kinds == 0 || kinds == own ? own : kind::any;
    }
    return kinds;
}

int offsetIn(const Value& object, const char* key, int least) {
    const int offset = manifestMember<int>(object, key);
    if (offset < least || offset > 1) throw StepError(fmt::format("'{}' must be from {} to 1.", key, least));
    return offset;
}

PythonManifest::Input readManifestInput(const std::string& name, const Value& declared) try {
    PythonManifest::Input input{.name = name,
                                .literalKinds = literalKindsOf(namesIn(declared, "value_types")),
                                .isOptional = manifestMember<bool>(declared, "is_optional"),
                                .hasDefault = manifestMember<bool>(declared, "has_default_value"),
                                .isBelow = offsetIn(declared, "dimensionality_offset", 0) == 1};
    if (input.hasDefault) input.defaultValue = manifestMember<Value>(declared, "default_value");
    const Value kinds = manifestMember<Value>(declared, "selector_data_kind");
    for (const std::string& type : namesIn(declared, "selector_types"))
        input.kinds |= type.ends_with("_image") ? kind::image : kindsAmong(namesIn(kinds, type.c_str()));
    if (input.kinds == 0 && input.literalKinds == 0)
        throw StepError("it needs 'selector_types' or 'value_types'.");
    return input;
} catch (const StepError& error) {
    throw StepError(fmt::format("input '{}': {}", name, error.what()));
}

bool takesArrays(const Value& declared) {
    return toJson(manifestMember<Value>(declared, "selector_data_kind")).find("\"numpy_array\"") !=
           std::string::npos;
}

void checkLevels(const PythonManifest& manifest, const Value::Object& declared) {
    std::vector<bool> referencesAreBelow;
    for (size_t i = 0; i < declared.size(); ++i)
        if (manifestMember<bool>(declared[i].second, "is_dimensionality_reference"))
            referencesAreBelow.push_back(manifest.inputs[i].isBelow);
    if (referencesAreBelow.size() > 1)
        throw StepError("only one input may have 'is_dimensionality_reference'.");
    if (std::ranges::none_of(manifest.inputs, &PythonManifest::Input::isBelow)) return;
    if (referencesAreBelow != std::vector{false} || manifest.outputOffset != 0)
        throw StepError(
            "with an input at 'dimensionality_offset' 1, an input at 0 must have "
            "'is_dimensionality_reference', "
            "and 'output_dimensionality_offset' must be 0.");
}

void readCode(PythonManifest& manifest, const Value& code, Value::List arrays) {
    std::string imports;
    for (const std::string& line : namesIn(code, "imports")) imports += line + '\n';
    const auto run = manifestMember<std::string>(code, "run_function_code");
    const auto init = manifestMember<std::string>(code, "init_function_code");
    const auto runName = manifestMember<std::string>(code, "run_function_name", "run");
    if (imports.size() + run.size() + init.size() > mostCodeBytes)
        throw StepError("its code is over 1 MiB. Move it into a module, and import that.");
    if (run.empty()) return;

    Value::List outputs;
    for (const auto& [name, kinds] : manifest.outputs) outputs.emplace_back(name);
    manifest.keepsState = mayKeepState(imports + run + '\n' + init, runName);
    manifest.program =
        toJson(Value::Object{{"block_type", manifest.blockType},
                             {"imports", imports},
                             {"run", run},
                             {"init", init},
                             {"run_name", runName},
                             {"init_name", manifestMember<std::string>(code, "init_function_name", "init")},
                             {"outputs", std::move(outputs)},
                             {"fans_out", manifest.outputOffset == 1},
                             {"arrays", std::move(arrays)}});
}

}  // namespace

PythonManifest::PythonManifest(const Value& definition) {
    const Value manifest = manifestMember<Value>(definition, "manifest");
    if (!manifest.find("inputs")) throw StepError("its manifest has no 'inputs'.");
    blockType = textMember(manifest, "block_type");
    outputOffset = offsetIn(manifest, "output_dimensionality_offset", -1);
    takesNulls = manifestMember<bool>(manifest, "accepts_empty_values");
    const std::vector<std::string> batched = namesIn(manifest, "batch_oriented_parameters"),
                                   cast = namesIn(manifest, "get_parameters_enforcing_auto_batch_casting");
    takesBatches = manifestMember<bool>(manifest, "accepts_batch_input") || !batched.empty() ||
                   !namesIn(manifest, "parameters_with_scalars_and_batches").empty();

    const auto declaredInputs = manifestMember<Value::Object>(manifest, "inputs");
    const auto declaredOutputs = manifestMember<Value::Object>(manifest, "outputs");
    if (declaredInputs.size() + declaredOutputs.size() > mostPorts)
        throw StepError(fmt::format("it has more than {} inputs and outputs.", mostPorts));
    Value::List arrays;
    for (const auto& [name, declared] : declaredInputs) {
        inputs.push_back(readManifestInput(name, declared));
        inputs.back().isAlwaysBatch =
            takesBatches && std::ranges::count(batched, name) + std::ranges::count(cast, name) > 0;
        if (takesArrays(declared)) arrays.emplace_back(name);
    }
    for (const auto& [name, declared] : declaredOutputs)
        outputs.emplace_back(name, kindsAmong(namesIn(declared, "kind")));
    checkLevels(*this, declaredInputs);
    readCode(*this, manifestMember<Value>(definition, "code"), std::move(arrays));
}

}  // namespace framemill::blocks
