#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct DimensionCollapse {
    Children<Value> data;

    void fields(Fields& f) { f("data", data, {.help = FM_TR("block", "A value for each slice or crop.")}); }

    struct Output {
        Value::List output;
        void fields(Fields& f) {
            f("output", output, {.help = FM_TR("block", "The values that are not null, in order.")});
        }
    };

    Output run() { return {std::move(data)}; }
};

}  // namespace

void addDimensionCollapse(BlockRegistry& registry) {
    addBlock<DimensionCollapse>(
        registry, {.type = "roboflow_core/dimension_collapse",
                   .title = FM_TR("block", "Dimension Collapse"),
                   .help = FM_TR("block", "Gathers the values of an image's slices or crops into one list."),
                   .aliases = "DimensionCollapse"});
}

}  // namespace framemill::blocks
