#include "engine/workflow/block.h"
#include "engine/workflow/query/query.h"

namespace framemill::blocks {
namespace {

struct DetectionsTransformation {
    Value predictions;
    query::OperationChain operations;
    Value::Object parameters;

    void fields(Fields& f) {
        f("predictions", predictions,
          {.help = FM_TR("block", "The detections to work on."),
           .kinds = kind::detections,
           .required = true});
        f("operations", operations,
          {.help = FM_TR("block", "Operations that end in detections."), .required = true});
        f("operations_parameters", parameters,
          {.help = FM_TR("block", "Values that the operations refer to by name.")});
    }

    void check(const Services&) const {
        if (findMember(parameters, query::subjectName))
            throw FieldError("operations_parameters", "the name '_' stands for the detection. Use another.");
    }

    struct Output {
        Value predictions;
        void fields(Fields& f) {
            f("predictions", predictions,
              {.help = FM_TR("block", "The detections that result."), .kinds = kind::detections});
        }
    };

    Output run(Call& call) {
        query::Scope scope(call, std::move(parameters));
        Value result = operations.apply(predictions, scope);
        if (result.is(Value::Type::Detections)) return {std::move(result)};
        throw FieldError("operations", "they must end in detections, but gave " + result.describe() +
                                           ". Use Property Definition for other results.");
    }
};

}  // namespace

void addDetectionsTransformation(BlockRegistry& registry) {
    addBlock<DetectionsTransformation>(registry,
                                       {.type = "roboflow_core/detections_filter",
                                        .title = FM_TR("block", "Detections Filter"),
                                        .help = FM_TR("block", "Keeps the detections that meet a condition."),
                                        .aliases = "DetectionsFilter"});
    addBlock<DetectionsTransformation>(
        registry, {.type = "roboflow_core/detections_transformation",
                   .title = FM_TR("block", "Detections Transformation"),
                   .help = FM_TR("block", "Sorts, selects, moves or renames detections."),
                   .aliases = "DetectionsTransformation"});
}

}  // namespace framemill::blocks
