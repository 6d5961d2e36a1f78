#include "engine/workflow/block.h"
#include "engine/workflow/query/python_values.h"
#include "engine/workflow/query/scope.h"

namespace framemill::blocks {
namespace {

struct DeltaFilter {
    Image image;
    Value value;
    std::vector<StepTarget> nextSteps;

    void fields(Fields& f) {
        f("image", image, {.help = FM_TR("block", "The frame, which tells the video.")});
        f("value", value, {.help = FM_TR("block", "The value to watch."), .required = true});
        f("next_steps", nextSteps,
          {.help = FM_TR("block", "The steps that run when it changes."), .required = true});
    }

    struct State {
        Value last;

        Value save() const { return last; }
        void restore(const Value& saved) { last = saved; }
    };

    const VideoMetadata& video() const { return image.video(); }

    Gate run(State& state, Call&) {
        query::requireSize(query::sizeOf(value));
        if (query::areEqual(value, state.last)) return {};
        state.last = value;
        return {std::move(nextSteps)};
    }
};

}  // namespace

void addDeltaFilter(BlockRegistry& registry) {
    addBlock<DeltaFilter>(
        registry, {.type = "roboflow_core/delta_filter",
                   .title = FM_TR("block", "Delta Filter"),
                   .help = FM_TR("block", "Runs some steps only on the frames where a value changes.")});
}

}  // namespace framemill::blocks
