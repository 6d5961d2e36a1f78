// ONNX files: the graph with its compiler, the metadata with the settings beside them, and their packages.

#include <algorithm>

#include "engine/base/archive.h"
#include "engine/base/errors.h"
#include "engine/models/compiler/interpreter.h"
#include "engine/models/heads/model_spec.h"
#include "engine/models/library/checkpoint.h"
#include "engine/models/library/model_archive.h"
#include "engine/models/library/name_lists.h"
#include "engine/models/model_files.h"
#include "engine/models/network_set.h"
#include "engine/workflow/codec.h"
#include "engine/workflow/json.h"
#include "tests/fuzz/targets.h"
#include "tests/models/model_builder.h"
#include "tests/models/picture_plan.h"

namespace framemill::fuzz {
namespace {

namespace fs = std::filesystem;
using Integers = models::ModelBuilder::Integers;

Integers integersIn(const Value& list) {
    return Codec<Integers>::decode(list);
}

bool isWhole(const Value::List& numbers) {
    return std::ranges::all_of(numbers, [](const Value& number) { return number.is(Value::Type::Integer); });
}

std::vector<float> floatsIn(const Value::List& numbers) {
    std::vector<float> floats;
    for (const Value& number : numbers) floats.push_back(float(number.asNumber()));
    return floats;
}

onnx::Attribute attributeOf(const Value& value) {
    if (value.is(Value::Type::String)) return value.asString();
    if (value.is(Value::Type::Integer)) return value.asInteger();
    if (value.is(Value::Type::Float)) return float(value.asNumber());
    return integersIn(value);
}

/// Builds the model that a JSON object describes. Mutations of that reach far deeper than those of a file.
class DescribedModel {
public:
    explicit DescribedModel(const Value& description)
        : m_builder(integersIn(memberOr(description, "input", Value::List{1, 3, 8, 8})),
                    memberOr(description, "opset", 17).asInteger()) {
        const auto each = [&](const char* key) { return memberOr(description, key, Value::Object()); };
        for (const Value inputs = each("companions"); const auto& [name, shape] : inputs.asObject()) {
            m_builder.integerInput(name, integersIn(shape));
            m_values.insert(m_values.begin(), name);
        }
        for (const Value nodes = memberOr(description, "nodes", Value::List());
             const Value& node : nodes.asList())
            addNode(node);
        for (const Value outputs = each("outputs"); const auto& [name, shape] : outputs.asObject())
            m_builder.namedOutput(name, m_values.back(), integersIn(shape));
        if (!description.find("outputs")) m_builder.output(m_values.back());
        for (const Value metadata = each("metadata"); const auto& [key, text] : metadata.asObject())
            m_builder.setMetadata(key, text.asString());
    }

    void save(const fs::path& file) const {
        fs::remove(file);
        m_builder.save(file);
    }

private:
    void addNode(const Value& node) {
        models::ModelBuilder::Names inputs;
        for (const Value given = memberOr(node, "in", Value::List{"-"}); const Value& input : given.asList())
            inputs.push_back(valueOf(input));
        models::ModelBuilder::Attributes attributes;
        for (const Value given = memberOr(node, "with", Value::Object());
             const auto& [name, value] : given.asObject())
            attributes[name] = attributeOf(value);
        const size_t count = size_t(memberOr(node, "out", 1).asInteger()) % 16;
        for (std::string& name :
             m_builder.addWithOutputs(count, memberOr(node, "op").asString(), inputs, attributes))
            m_values.push_back(std::move(name));
    }

    std::string valueOf(const Value& input) {
        if (input.isNull()) return "";
        if (input.is(Value::Type::String))
            return m_values[m_values.size() -
                            std::clamp<size_t>(input.asString().size(), 1, m_values.size())];
        if (input.isNumber()) return constant({input}, {});
        if (input.is(Value::Type::List)) return constant(input.asList(), {std::ssize(input.asList())});
        const Integers shape = integersIn(memberOr(input, "shape"));
        if (const Value* values = input.find("values")) return constant(values->asList(), shape);
        if (network::elementCount(shape) > 1 << 14)
            throw Refusal("The description asks for too many weights.");
        return m_builder.random(shape, 0.1F, 1);
    }

    std::string constant(const Value::List& numbers, const Integers& shape) {
        return isWhole(numbers) ? m_builder.integers(integersIn(numbers), shape)
                                : m_builder.floats(floatsIn(numbers), shape);
    }

    models::ModelBuilder m_builder;
    models::ModelBuilder::Names m_values{models::ModelBuilder::image};
};

/// A rough bound on the arithmetic of a plan.
double workOf(const network::Plan& plan) {
    double work = 0;
    for (const network::PlanPort& output : plan.outputs) work += 32 * double(output.view.count());
    for (const network::Operation& operation : plan.operations) work += network::workOf(operation);
    return work;
}

void feedGraph(std::string_view input, const fs::path& folder) {
    const fs::path file = folder / "graph.onnx";
    if (input.starts_with('{'))
        DescribedModel(parseJson(input)).save(file);
    else
        writeBytes(file, input);
    const std::vector<onnx::Port> ports = models::readSignature(file).inputs;
    const Integers shape = ports.empty() ? Integers() : ports[0].shape;
    const auto side = [&](size_t axis) {
        return axis < shape.size() && shape[axis] > 0 ? int(shape[axis]) : 8;
    };
    // Low, so that no run is slow.
    const network::CompileLimits limits{.constantBytes = 1 << 20, .work = 0x1p22, .operations = 200};
    const network::Plan plan = models::compileForPictures(file, side(3), side(2), limits);
    // The kernels trust the plan's addresses, and their twins do too, but under the sanitizers.
    if (plan.arenaBytes >= 1 << 18 || workOf(plan) >= 0x1p21) return;
    std::vector<std::vector<float>> inputs;
    inputs.reserve(plan.inputs.size());
    for (const network::PlanPort& port : plan.inputs) inputs.emplace_back(size_t(port.view.count()), 0.5F);
    network::interpret(plan, inputs);
}

void feedModel(std::string_view input, const fs::path& folder) {
    const Value description = parseJson(input);
    const fs::path network = folder / (description.find("config.json") ? "model.onnx" : "weights.onnx");
    DescribedModel(description).save(network);
    writeFiles(folder, description,
               {"weights.json", "environment.json", "inference_config.json", "class_names.txt", "config.json",
                "preprocessor_config.json", "keypoints_metadata.json"});
    const Value* names = description.find("labels.txt");
    const bool hasNames = names && names->is(Value::Type::String);
    models::readModelSpec(
        network, "model",
        hasNames ? "{\"class_names\":" + models::linesAsJson(names->asString()) + "}" : "{}");
}

/// A failing check of the names would still write only within the target's folder.
void unpackArchive(const Value::List& names, const fs::path& network, const fs::path& folder) {
    writeZip(folder / "model.zip", [&](const AddToArchive& add) {
        for (const Value& member : names)
            if (const std::string name = textOf(member);
                !name.starts_with('/') && name.find("..") == name.rfind(".."))
                add({name, network});
    });
    models::unpackModel(folder / "model.zip", folder / "unpacked");
}

/// What comes with a model: a set's manifest, a ZIP archive's names, a file of class names or a checkpoint.
void feedPackage(std::string_view input, const fs::path& folder) {
    const Value files = parseJson(input);
    const fs::path place = folder / "package", network = place / "a.onnx";
    writeFiles(place, files, {models::manifestName, "tokenizer.json", "names.txt", "names.yaml"});
    if (!fs::exists(network)) DescribedModel(parseJson(R"({"outputs": {"scores": [1, 3]}})")).save(network);
    if (files.find(models::manifestName))
        models::readNetworkSet(place / models::manifestName, "set").specOf("image");
    if (const Value* names = files.find("model.zip")) unpackArchive(names->asList(), network, place);
    if (files.find("names.txt")) models::linesAsJson(models::readClassNames(place / "names.txt"));
    if (files.find("names.yaml")) models::readClassNames(place / "names.yaml");
    if (const Value* start = files.find("best.pt")) {
        std::string bytes = textOf(*start);
        std::ranges::replace(bytes, '/', '_');  // The folder of its dataset would be looked into.
        writeBytes(place / "best.pt", bytes);
        models::questionOnCheckpoint(place / "best.pt", {});
    }
}

Inputs graphSeeds(const fs::path&) {
    Inputs seeds = linesOf("fuzz/seeds/graph.jsonl");
    for (std::string& file : contentsOf("conformance/models", ".onnx")) seeds.push_back(std::move(file));
    return seeds;
}

}  // namespace

const Target graphTarget{"graph", graphSeeds, feedGraph};
const Target modelTarget{"model", [](const fs::path&) { return linesOf("fuzz/seeds/model.jsonl"); },
                         feedModel};
const Target packageTarget{"package", [](const fs::path&) { return linesOf("fuzz/seeds/package.jsonl"); },
                           feedPackage};

}  // namespace framemill::fuzz
