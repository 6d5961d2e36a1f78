#include "tests/workflow/toy_blocks.h"

#include <numeric>

#include "engine/workflow/block.h"
#include "tests/support/block_runner.h"

namespace framemill {
namespace {

struct Number {
    std::optional<int> value;
    void fields(Fields& f) { f("value", value, {}); }
};

struct Anything {
    Value value;
    void fields(Fields& f) { f("value", value, {}); }
};

int luckyWidth(const Image& image) {
    if (image.size().width == 13) throw StepError("thirteen is unlucky.");
    return image.size().width;
}

struct Width {
    Image image;
    void fields(Fields& f) { f("image", image, {.alias = "images"}); }
    using Output = Number;
    Output run() const { return {luckyWidth(image)}; }
};

struct Count {
    int value = 0;
    void fields(Fields& f) { f("value", value, {.required = true, .min = 0}); }
    using Output = Number;
    std::vector<Output> run() const {
        std::vector<Output> numbers(value);
        for (int i = 0; i < value; ++i) numbers[i].value = i;
        return numbers;
    }
};

struct Add {
    int first = 0;
    int second = 0;
    std::vector<int> more;
    void fields(Fields& f) {
        f("a", first, {});
        f("b", second, {});
        f("c", more, {});
    }
    using Output = Number;
    Output run() const {
        const int sum = std::accumulate(more.begin(), more.end(), first + second);
        return sum < 0 ? Number{} : Number{sum};
    }
};

struct Scale {
    Image image;
    int factor = 1;
    void fields(Fields& f) {
        f("image", image, {});
        f("factor", factor, {});
    }
    using Output = Number;
    static std::vector<Output> runBatch(std::span<Scale* const> blocks, std::span<Call> calls) {
        calls.front().note("batch of " + std::to_string(blocks.size()));
        std::vector<Output> outputs;
        for (const Scale* block : blocks) outputs.push_back({luckyWidth(block->image) * block->factor});
        return outputs;
    }
};

struct Above {
    int value = 0;
    int limit = 0;
    std::vector<StepTarget> next;
    void fields(Fields& f) {
        f("value", value, {});
        f("limit", limit, {.supply = Supply::Constant});
        f("next_steps", next, {});
    }
    Gate run() const { return value > limit ? Gate{next} : Gate{}; }
};

struct Gather {
    Value parent;
    Children<Value> children;
    void fields(Fields& f) {
        f("parent", parent, {});
        f("children", children, {});
    }
    using Output = Anything;
    Output run() const { return {Value::List(children)}; }
};

struct Total {
    int value = 0;
    void fields(Fields& f) { f("value", value, {}); }
    struct State {
        int64_t sum = 0;
        Value save() const { return sum; }
        void restore(const Value& saved) { sum = saved.asInteger(); }
    };
    using Output = Number;
    Output run(State& state, Call&) const { return {int(state.sum += value)}; }
};

struct AnyOf {
    Value::List data;
    void fields(Fields& f) { f("data", data, {}); }
    using Output = Anything;
    Output run() const { return {data}; }
};

}  // namespace

const BlockRegistry& toyBlocks() {
    static const BlockRegistry blocks = [] {
        BlockRegistry registry;
        addBlock<Width>(registry, {.type = "width", .aliases = "Width|OldWidth"});
        addBlock<Count>(registry, {.type = "count"});
        addBlock<Add>(registry, {.type = "add"});
        addBlock<Scale>(registry, {.type = "scale", .hasScalarSettings = true});
        addBlock<Above>(registry, {.type = "above"});
        addBlock<Gather>(registry, {.type = "gather"});
        addBlock<Total>(registry, {.type = "total"});
        addBlock<AnyOf>(registry, {.type = "any_of", .runsOnNulls = true});
        registry.refuse({"oracle@v1", "Oracle", "It needs Delphi."});
        return registry;
    }();
    return blocks;
}

Workflow compileToy(const std::string& steps, const std::string& outputs, const std::string& inputs,
                    const CompileOptions& options) {
    const std::string fullOutputs =
        outputs.starts_with('$') ? "{'type': 'JsonField', 'name': 'out', 'selector': '" + outputs + "'}"
                                 : outputs;
    return compileWorkflow(json("{'version': '1.0', 'inputs': [{'type': 'WorkflowImage', 'name': 'image'}" +
                                (inputs.empty() ? "" : "," + inputs) + "], 'steps': [" + steps +
                                "], 'outputs': [" + fullOutputs + "]}"),
                           toyBlocks(), options);
}

}  // namespace framemill
