#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct FirstNonEmptyOrDefault {
    Value::List candidates;
    Value fallback;

    void fields(Fields& f) {
        f("data", candidates, {.help = FM_TR("block", "The values to choose from."), .required = true});
        f("default", fallback,
          {.help = FM_TR("block", "The value if all of them are null."), .supply = Supply::Literal});
    }

    struct Output {
        Value output;
        void fields(Fields& f) { f("output", output, {.help = FM_TR("block", "The chosen value.")}); }
    };

    void check(const Services&) const {
        if (candidates.empty())
            throw FieldError("data", "the list is empty. Add the outputs to choose from.");
    }

    Output run() const {
        for (const Value& candidate : candidates)
            if (!candidate.isNull()) return {candidate};
        return {fallback};
    }
};

}  // namespace

void addFirstNonEmptyOrDefault(BlockRegistry& registry) {
    addBlock<FirstNonEmptyOrDefault>(
        registry, {.type = "roboflow_core/first_non_empty_or_default",
                   .title = FM_TR("block", "First Non Empty Or Default"),
                   .help = FM_TR("block", "Joins branches: takes the first value that is not null."),
                   .aliases = "FirstNonEmptyOrDefault",
                   .runsOnNulls = true});
}

}  // namespace framemill::blocks
