#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

/// Only declares the block, for the reference and for forms: expandInnerWorkflows() replaces each such step
/// before the compiler looks at it.
struct InnerWorkflow {
    Value::Object definition;
    Value::Object bindings;

    void fields(Fields& f) {
        f("workflow_definition", definition,
          {.help = FM_TR("block", "A whole Workflow. Its outputs are this step's."),
           .required = true,
           .supply = Supply::Literal});
        f("parameter_bindings", bindings,
          {.help = FM_TR("block", "A selector for each of its inputs that has no default."),
           .required = true});
    }

    Value::List run() const { throw std::logic_error("An inner Workflow was not expanded."); }
};

}  // namespace

void addInnerWorkflow(BlockRegistry& registry) {
    addBlock<InnerWorkflow>(registry, {.type = "roboflow_core/inner_workflow",
                                       .title = FM_TR("block", "Inner Workflow"),
                                       .help = FM_TR("block", "Runs another Workflow as one step.")});
}

}  // namespace framemill::blocks
