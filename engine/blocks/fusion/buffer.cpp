#include "engine/workflow/block.h"
#include "engine/workflow/query/scope.h"

namespace framemill::blocks {
namespace {

struct Buffer {
    Value data;
    int length = 0;
    bool pads = false;

    void fields(Fields& f) {
        f("data", data, {.help = FM_TR("block", "The value to remember from each frame."), .required = true});
        f("length", length,
          {.help = FM_TR("block", "How many values to keep."),
           .required = true,
           .supply = Supply::Literal,
           .min = 0,
           .max = 100'000});
        f("pad", pads,
          {.help = FM_TR("block", "Fill the list with empty values until enough frames have passed."),
           .supply = Supply::Literal});
    }

    struct Output {
        Value output;
        void fields(Fields& f) {
            f("output", output,
              {.help = FM_TR("block", "The latest values, newest first."), .kinds = kind::list});
        }
    };

    struct State {
        Value values = Value::List();

        Value save() const { return values; }
        void restore(const Value& saved) { values = saved.asList(); }
    };

    Output run(State& state, Call&) const {
        Value::List values{data};
        values.insert(values.end(), state.values.asList().begin(), state.values.asList().end());
        if (pads || std::ssize(values) > length) values.resize(length);
        const Value latest = std::move(values);
        query::sizeOf(latest);  // refuses buffers of buffers that grow without end
        state.values = latest;
        return {state.values};
    }
};

}  // namespace

void addBuffer(BlockRegistry& registry) {
    addBlock<Buffer>(registry,
                     {.type = "roboflow_core/buffer",
                      .title = FM_TR("block", "Buffer"),
                      .help = FM_TR("block", "Collects a value from the latest frames into a list."),
                      .aliases = "Buffer"});
}

}  // namespace framemill::blocks
