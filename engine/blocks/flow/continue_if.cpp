#include "engine/workflow/block.h"
#include "engine/workflow/query/query.h"

namespace framemill::blocks {
namespace {

struct ContinueIf {
    query::Condition condition;
    Value::Object parameters;
    std::vector<StepTarget> nextSteps;
    double stopDelay = 0;

    void fields(Fields& f) {
        f("condition_statement", condition,
          {.help = FM_TR("block", "The condition to test."), .required = true});
        f("evaluation_parameters", parameters,
          {.help = FM_TR("block", "Values that the condition refers to by name.")});
        f("next_steps", nextSteps,
          {.help = FM_TR("block", "The steps that run if it holds."), .required = true});
        f("stop_delay", stopDelay,
          {.help = FM_TR("block", "Seconds of video for which they still run after it last held."),
           .supply = Supply::Constant,
           .min = 0});
    }

    struct State {
        /// Media time in microseconds.
        std::optional<int64_t> lastHeld;

        Value save() const { return Codec<decltype(lastHeld)>::encode(lastHeld); }
        void restore(const Value& saved) { lastHeld = Codec<decltype(lastHeld)>::decode(saved); }
    };

    bool keepsState() const { return stopDelay > 0; }

    Gate run(State& state, Call& call) {
        query::Scope scope(call, std::move(parameters));
        const int64_t now = call.input().video().timestamp;
        if (condition.holds(scope)) state.lastHeld = now;
        const bool isOpen = state.lastHeld && double(now - *state.lastHeld) / 1e6 <= stopDelay;
        return isOpen ? Gate{std::move(nextSteps)} : Gate{};
    }
};

}  // namespace

void addContinueIf(BlockRegistry& registry) {
    addBlock<ContinueIf>(registry, {.type = "roboflow_core/continue_if",
                                    .title = FM_TR("block", "Continue If"),
                                    .help = FM_TR("block", "Runs some steps only where a condition holds."),
                                    .aliases = "ContinueIf"});
}

}  // namespace framemill::blocks
