#pragma once

// Everything that a block's file needs. A block is a plain, copyable struct:
//
//     struct Invert {
//         Image image;
//         void fields(Fields& f) { f("image", image, {.help = FM_TR("block", "The image to invert.")}); }
//
//         struct Output {
//             Image image;
//             void fields(Fields& f) { f("image", image, {.help = FM_TR("block", "Its negative.")}); }
//         };
//         Output run() const;
//     };
//     void addInvert(BlockRegistry& registry) { addBlock<Invert>(registry, {.type = "roboflow_core/invert",
//     ...}); }
//
// Each call runs on a fresh copy, so a `run` that is not const may move from the fields. Its forms:
//
//     Output run();  Output run(Call&);     one result (an empty std::optional member is null)
//     Output run(State&, Call&);            frames come in order; `struct State` has save() and restore()
//     std::vector<Output> run(...);         fans out: one level deeper
//     Gate run(...);                        flow control
//     Value::List run(...);                 the values of `std::vector<std::string> outputNames() const`
//     static std::vector<Output> runBatch(std::span<Invert* const>, std::span<Call>);
//                                           all calls of a batch at once, in order of item and path
//
// Optional members:
//
//     void check(const Services&) const;    throws FieldError; runs before the job if the settings are known
//     static void prepare(const Preparation&);
//                                           throws StepError; slow set-up, once before a job
//     const VideoMetadata& video() const;   keeps one State for each video identifier
//     bool keepsState() const;              false if these constant fields make the State needless
//
// A Children<T> field takes the values one level below the step's other inputs.

#include "engine/base/errors.h"
#include "engine/base/translation.h"
#include "engine/workflow/block_type.h"
#include "engine/workflow/registry.h"

namespace framemill::inline workflow {

/// A flow-control block's decision.
struct Gate {
    std::vector<StepTarget> open;
};

/// Settings that do not go together, or a value that is wrong in a way that its declaration cannot state.
class FieldError : public StepError {
public:
    FieldError(const char* field, const std::string& message) : StepError(message), m_field(field) {}

    const char* field() const { return m_field; }

private:
    const char* m_field;
};

namespace detail {

template <class T>
concept Stateful = requires { typename T::State; };

template <class T>
concept Batched = requires { &T::runBatch; };

template <class State>
struct StateAdapter : BlockState {
    State state;

    Value save() const override { return state.save(); }
    void restore(const Value& saved) override { state.restore(saved); }
};

template <class T>
auto invoke(T& block, Call& call, BlockState* state) {
    if constexpr (Batched<T>) {
        T* const only = &block;
        return std::move(T::runBatch({&only, 1}, {&call, 1}).front());
    } else if constexpr (Stateful<T>) {
        typename T::State unused;
        return block.run(state ? static_cast<StateAdapter<typename T::State>*>(state)->state : unused, call);
    } else if constexpr (requires { block.run(call); }) {
        return block.run(call);
    } else {
        return block.run();
    }
}

template <class T>
using ResultOf = decltype(invoke(std::declval<T&>(), std::declval<Call&>(), nullptr));

void takeOutputs(void* output, std::span<const FieldInfo> outputs, Value::List& values);

template <class Result>
Value::List toValues(Result result, std::span<const FieldInfo> outputs) {
    Value::List values;
    if constexpr (std::is_same_v<Result, Value::List>) {
        values = std::move(result);
    } else if constexpr (std::is_same_v<Result, Gate>) {
        for (StepTarget& target : result.open) values.emplace_back(std::move(target.name));
    } else if constexpr (requires { result.begin(); }) {
        for (auto& child : result) takeOutputs(&child, outputs, values);
    } else {
        takeOutputs(&result, outputs, values);
    }
    return values;
}

template <class T>
class BlockAdapter final : public Block {
public:
    explicit BlockAdapter(T block) : m_block(std::move(block)) {}

    std::unique_ptr<Block> clone() const override { return std::make_unique<BlockAdapter>(m_block); }
    void* fields() override { return &m_block; }

    void check(const Services& services) const override {
        if constexpr (requires { m_block.check(services); }) m_block.check(services);
    }

    void prepare([[maybe_unused]] const Preparation& preparation) const override {
        if constexpr (requires { T::prepare(preparation); }) T::prepare(preparation);
    }

    std::vector<std::string> outputNames() const override {
        if constexpr (requires { m_block.outputNames(); }) return m_block.outputNames();
        return {};
    }

    std::unique_ptr<BlockState> newState() const override {
        if constexpr (requires { m_block.keepsState(); })
            if (!m_block.keepsState()) return nullptr;
        if constexpr (Stateful<T>) return std::make_unique<StateAdapter<typename T::State>>();
        return nullptr;
    }

    const VideoMetadata* video() const override {
        if constexpr (requires { m_block.video(); }) return &m_block.video();
        return nullptr;
    }

    Value::List run(Call& call, BlockState* state, std::span<const FieldInfo> outputs) override {
        return toValues(invoke(m_block, call, state), outputs);
    }

    std::vector<Value::List> runBatch(std::span<const std::unique_ptr<Block>> blocks, std::span<Call> calls,
                                      std::span<const FieldInfo> outputs) const override {
        std::vector<Value::List> results;
        if constexpr (Batched<T>) {
            std::vector<T*> typed;
            for (const auto& block : blocks) typed.push_back(static_cast<T*>(block->fields()));
            for (auto& result : T::runBatch(typed, calls))
                results.push_back(toValues(std::move(result), outputs));
        }
        return results;
    }

private:
    T m_block;
};

template <class T>
constexpr BlockShape shapeOf() {
    if constexpr (requires { typename T::Output; })
        return std::is_same_v<ResultOf<T>, typename T::Output> ? BlockShape::Single : BlockShape::FanOut;
    return std::is_same_v<ResultOf<T>, Gate> ? BlockShape::Gate : BlockShape::Single;
}

template <class T>
Fields declarationsOf(T scratch, int version) {
    Fields fields(&scratch, version);
    scratch.fields(fields);
    return fields;
}

}  // namespace detail

/// Registers the versions that `info` names. `defaults` lets one struct serve several blocks.
template <class T>
void addBlock(BlockRegistry& registry, const BlockInfo& info, const T& defaults = {}) {
    const std::shared_ptr<const Block> prototype = std::make_unique<detail::BlockAdapter<T>>(defaults);
    for (int version = info.firstVersion; version <= info.lastVersion; ++version) {
        Fields outputs(nullptr, version);
        if constexpr (requires { typename T::Output; })
            outputs = detail::declarationsOf(typename T::Output{}, version);
        registry.add(info, prototype, detail::shapeOf<T>(), detail::Batched<T>,
                     detail::declarationsOf(defaults, version), outputs);
    }
}

}  // namespace framemill::inline workflow
