#include "engine/workflow/block.h"
#include "engine/workflow/query/query.h"

namespace framemill::blocks {
namespace {

class CaseResult {
public:
    CaseResult() = default;
    explicit CaseResult(const query::Node& node) {
        if (node["type"].among({"StaticCaseResult", "DynamicCaseResult"}) == 0) {
            m_constant = node["value"].value();
            return;
        }
        m_parameter = node["parameter_name"].asString();
        m_operations = query::OperationChain(node.member("operations", Value::List()));
    }

    Value evaluate(query::Scope& scope) const {
        return m_parameter ? m_operations.apply(scope.variable(*m_parameter), scope) : m_constant;
    }

private:
    Value m_constant;
    std::optional<std::string> m_parameter;
    query::OperationChain m_operations;
};

class Cases {
public:
    using Conversion = query::TreeCodec<Cases, kind::dictionary>;

    Cases() = default;
    explicit Cases(const query::Node& node) : m_default(node["default"]) {
        for (const query::Node& each : node["cases"].elements())
            m_cases.emplace_back(each["condition"], each["result"]);
    }

    Value evaluate(query::Scope& scope) const {
        for (const auto& [condition, result] : m_cases)
            if (condition.holds(scope)) return result.evaluate(scope);
        return m_default.evaluate(scope);
    }

private:
    std::vector<std::pair<query::Condition, CaseResult>> m_cases;
    CaseResult m_default;
};

struct Expression {
    Value::Object data;
    query::NamedChains operations;
    Cases cases;

    void fields(Fields& f) {
        f("data", data,
          {.help = FM_TR("block", "Values that the cases refer to by name."), .required = true});
        f("data_operations", operations, {.help = FM_TR("block", "Operations to apply to them first.")});
        f("switch", cases,
          {.help = FM_TR("block", "Conditions with their results, and a default."), .required = true});
    }

    struct Output {
        Value output;
        void fields(Fields& f) {
            f("output", output, {.help = FM_TR("block", "The result of the first case that holds.")});
        }
    };

    Output run(Call& call) {
        query::Scope scope(call, operations.apply(std::move(data), call));
        return {cases.evaluate(scope)};
    }
};

}  // namespace

void addExpression(BlockRegistry& registry) {
    addBlock<Expression>(registry,
                         {.type = "roboflow_core/expression",
                          .title = FM_TR("block", "Expression"),
                          .help = FM_TR("block", "Chooses a result, such as pass or fail, by conditions."),
                          .aliases = "Expression"});
}

}  // namespace framemill::blocks
