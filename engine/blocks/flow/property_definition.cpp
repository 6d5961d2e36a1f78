#include "engine/workflow/block.h"
#include "engine/workflow/query/query.h"

namespace framemill::blocks {
namespace {

struct PropertyDefinition {
    Value data;
    query::OperationChain operations;

    void fields(Fields& f) {
        f("data", data, {.help = FM_TR("block", "The value to start from."), .required = true});
        f("operations", operations,
          {.help = FM_TR("block", "Operations to apply in turn. SequenceLength counts."), .required = true});
    }

    struct Output {
        Value output;
        void fields(Fields& f) { f("output", output, {.help = FM_TR("block", "What the last one gives.")}); }
    };

    Output run(Call& call) const {
        query::Scope scope(call);
        return {operations.apply(data, scope)};
    }
};

}  // namespace

void addPropertyDefinition(BlockRegistry& registry) {
    addBlock<PropertyDefinition>(
        registry, {.type = "roboflow_core/property_definition",
                   .title = FM_TR("block", "Property Definition"),
                   .help = FM_TR("block", "Derives a value, such as a count or a list of classes."),
                   .aliases = "PropertyDefinition|PropertyExtraction"});
}

}  // namespace framemill::blocks
