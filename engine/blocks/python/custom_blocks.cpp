// The blocks that a Workflow defines itself. The twin of custom_blocks.py.

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "engine/blocks/python/manifest.h"
#include "engine/blocks/python/python_process.h"
#include "engine/workflow/block.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/step_run.h"

namespace framemill::blocks {
namespace {

/// All Python steps of a video or a still share one process, as they share modules and `globals`. What it
/// holds cannot be saved: see BlockInfo::hasUnsavedState.
struct PythonState : BlockState {
    std::shared_ptr<PythonProcess> process;

    Value save() const override { return {}; }
    void restore(const Value& /*saved*/) override {}
};

ClassScore scoreFromPython(std::string name, const Value& score) {
    const Value *id = score.find("class_id"), *confidence = score.find("confidence");
    return {id ? Codec<int>::decode(*id) : 0, std::move(name), confidence ? confidence->asNumber() : 0};
}

/// A classification is a plain dict to Python. Any other value stays as it is.
Value asClassificationIfOne(const Value& value, const Call& call) {
    const Value* scores = value.find("predictions");
    const bool isSingle = scores && scores->is(Value::Type::List) && value.find("top");
    const bool isMulti = scores && scores->is(Value::Type::Object) && value.find("predicted_classes");
    if (!isSingle && !isMulti) return value;
    Provenance record = *call.input().provenance();
    if (const std::string id = textMember(value, "parent_id"); !id.empty()) record.parent.id = id;
    if (const Value* image = value.find("image"); image && image->find("width") && image->find("height"))
        record.imageSize = {Codec<int>::decode(*image->find("width")),
                            Codec<int>::decode(*image->find("height"))};
    Classification result{.multiLabel = isMulti,
                          .inferenceId = textMember(value, "inference_id"),
                          .provenance = std::make_shared<const Provenance>(std::move(record))};
    if (isMulti) {
        for (const auto& [name, score] : scores->asObject())
            result.scores.push_back(scoreFromPython(name, score));
        result.predictedClasses = Codec<std::vector<std::string>>::decode(*value.find("predicted_classes"));
        return result;
    }
    for (const Value& score : scores->asList())
        result.scores.push_back(scoreFromPython(textMember(score, "class"), score));
    // Later steps take the first for the top one, which a block may have changed.
    const std::string top = textMember(value, "top");
    auto named = std::ranges::find(result.scores, top, &ClassScore::className);
    if (named == result.scores.end() && !top.empty())
        named = result.scores.insert(named, scoreFromPython(top, value));
    if (named != result.scores.end()) std::rotate(result.scores.begin(), named, named + 1);
    return result;
}

class CustomBlock final : public Block {
public:
    /// What the copies of a block, and its BlockType, refer to.
    struct Shared {
        PythonManifest manifest;
        std::deque<FieldType> fieldTypes;
    };

    explicit CustomBlock(std::shared_ptr<const Shared> shared) : m_shared(std::move(shared)) {
        for (const PythonManifest::Input& input : manifest().inputs) m_values.push_back(input.defaultValue);
    }

    std::unique_ptr<Block> clone() const override { return std::make_unique<CustomBlock>(*this); }
    void* fields() override { return m_values.data(); }
    void check(const Services& /*services*/) const override {}
    std::vector<std::string> outputNames() const override { return {}; }
    std::unique_ptr<BlockState> newState() const override {
        return manifest().keepsState ? std::make_unique<PythonState>() : nullptr;
    }
    const VideoMetadata* video() const override { return nullptr; }

    void prepare(const Preparation& preparation) const override {
        requireConsent(preparation.services);
        PythonProcess(preparation.isStopped)
            .tell("check_block",
                  Value::Object{{"program", manifest().program}, {"step", preparation.stepName}},
                  preparation.isStopped);
    }

    Value::List run(Call& call, BlockState* /*state*/, std::span<const FieldInfo> /*outputs*/) override {
        return runCalls({this}, {&call, 1}).at(0);
    }

    std::vector<Value::List> runBatch(std::span<const std::unique_ptr<Block>> blocks, std::span<Call> calls,
                                      std::span<const FieldInfo> /*outputs*/) const override {
        std::vector<const CustomBlock*> typed;
        for (const auto& block : blocks) typed.push_back(static_cast<const CustomBlock*>(block.get()));
        return runCalls(typed, calls);
    }

private:
    const PythonManifest& manifest() const { return m_shared->manifest; }

    /// The compiler has asked already. This is for whoever runs steps with other services than it had.
    static void requireConsent(const Services& services) {
        if (!services.allowPython) throw StepError("its Python code runs only with --allow-python.");
    }

    Value::Object requestFor(const std::vector<const CustomBlock*>& blocks,
                             std::span<const Call> calls) const {
        Value::Object inputs;
        Value::List batches, children, positions;
        for (size_t i = 0; i < m_values.size(); ++i) {
            const PythonManifest::Input& input = manifest().inputs[i];
            const bool isBatch = input.isAlwaysBatch ||
                                 (manifest().takesBatches && calls.front().stepRun().varies(input.name));
            Value::List values;
            for (const CustomBlock* block : std::span(blocks).first(isBatch ? blocks.size() : 1))
                values.push_back(block->m_values[i]);
            inputs.emplace_back(input.name, std::move(values));
            if (isBatch) batches.emplace_back(input.name);
            if (m_shared->fieldTypes[i].traits.isChildren) children.emplace_back(input.name);
        }
        for (const Call& call : calls)
            positions.push_back(Codec<std::vector<int>>::encode(call.stepRun().positionOf(call.element())));
        return {{"program", manifest().program},       {"step", calls.front().stepName()},
                {"inputs", std::move(inputs)},         {"batches", std::move(batches)},
                {"children", std::move(children)},     {"positions", std::move(positions)},
                {"is_batch", manifest().takesBatches}, {"keeps_nulls", manifest().takesNulls}};
    }

    /// The calls are of one item.
    std::vector<Value::List> runCalls(const std::vector<const CustomBlock*>& blocks,
                                      std::span<Call> calls) const {
        Call& call = calls.front();
        requireConsent(call.services());
        auto* state = static_cast<PythonState*>(call.state());
        const bool goesOn = state && state->process;
        if (goesOn && !state->process->isAlive())
            throw Error(Cause::Crashed,
                        "its Python process has ended, and all that it remembered of this video is lost.");
        const std::shared_ptr<PythonProcess> process = goesOn ? state->process : leasePython(call);
        if (state) state->process = process;

        Value::Object request = requestFor(blocks, calls);
        request.emplace_back("state", goesOn ? "kept" : state ? "new" : "none");
        const Value answer = process->ask("run_block", request, call);
        if (const std::string& printed = answer.asList().at(1).asString(); !printed.empty())
            call.note("it printed: " + printed);

        auto results = Codec<std::vector<Value::List>>::decode(answer.asList().at(0));
        const Named<Kinds>& outputs = manifest().outputs;
        for (size_t output = 0; output < outputs.size(); ++output) {
            // A dict that is only written keeps its own keys.
            if ((outputs[output].second & kind::classification) == 0 ||
                !call.stepRun().feedsAStep(int(output)))
                continue;
            for (Value::List& values : results)
                for (size_t i = output; i < values.size(); i += outputs.size())
                    values[i] = asClassificationIfOne(values[i], call);
        }
        return results;
    }

    std::shared_ptr<const Shared> m_shared;
    /// By input.
    Value::List m_values;
};

/// With an output offset of -1, whatever differs from image to image is gathered.
bool takesChildren(const PythonManifest& manifest, const PythonManifest::Input& input, const Value& step) {
    const std::string given = textMember(step, input.name);
    const bool varies =
        given.starts_with("$steps.") || (given.starts_with("$inputs.") && input.kinds == kind::image);
    return varies && (input.isBelow || manifest.outputOffset == -1);
}

FieldType fieldTypeOf(const TypeTraits& traits) {
    return {traits, [](const Value& value, void* member) { *static_cast<Value*>(member) = value; },
            [](void* member) { return *static_cast<Value*>(member); }};
}

BlockType defineCustomBlock(const Value& definition, const Value& step) {
    const auto shared =
        std::make_shared<CustomBlock::Shared>(CustomBlock::Shared{PythonManifest(definition)});
    const PythonManifest& manifest = shared->manifest;
    if (!step.isNull() && manifest.program.empty()) throw StepError("it has no 'run_function_code'.");
    BlockType type{.name = manifest.blockType,
                   .info = {.type = manifest.blockType,
                            .title = manifest.blockType,
                            .help = FM_TR("block", "A Python block that this Workflow defines."),
                            .runsOnNulls = manifest.takesNulls,
                            .runsPython = true,
                            .isCustom = true,
                            .hasUnsavedState = manifest.keepsState,
                            .sharedState = manifest.keepsState ? "python" : ""},
                   .family = "python",
                   .shape = manifest.outputOffset == 1 && !manifest.outputs.empty() ? BlockShape::FanOut
                                                                                    : BlockShape::Single,
                   .isBatched = manifest.takesBatches};
    for (const PythonManifest::Input& input : manifest.inputs) {
        const TypeTraits traits{.kinds = input.kinds != 0 ? input.kinds : input.literalKinds,
                                .isData = input.literalKinds == 0,
                                .isOptional = input.isOptional || input.hasDefault,
                                .isChildren = takesChildren(manifest, input, step),
                                .keepsNullChildren = true};
        type.fields.push_back(
            {input.name,
             {.required = !input.hasDefault, .supply = input.kinds != 0 ? Supply::Any : Supply::Literal},
             &shared->fieldTypes.emplace_back(fieldTypeOf(traits)),
             type.fields.size() * sizeof(Value),
             input.defaultValue});
    }
    for (const auto& [name, kinds] : manifest.outputs)
        type.outputs.push_back({name, {}, &shared->fieldTypes.emplace_back(fieldTypeOf({.kinds = kinds}))});
    type.prototype = std::make_shared<CustomBlock>(shared);
    return type;
}

}  // namespace

void addCustomBlocks(BlockRegistry& registry) {
    registry.setDefiner(defineCustomBlock);
}

}  // namespace framemill::blocks
