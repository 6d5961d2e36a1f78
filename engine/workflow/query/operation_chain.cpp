#include <algorithm>

#include "engine/workflow/query/operations.h"

namespace framemill::query {
namespace {

const std::vector<OperationType>& allOperations() {
    static const std::vector<OperationType> all = [] {
        std::vector<OperationType> types;
        for (const auto family :
             {scalarOperations(), sequenceOperations(), detectionOperations(), visionOperations()})
            types.insert(types.end(), family.begin(), family.end());
        return types;
    }();
    return all;
}

}  // namespace

struct OperationChain::Link {
    Operation operation;
    std::string place;
};

OperationChain::OperationChain(const Node& list) {
    std::vector<Link> links;
    for (const Node& node : list.elements()) {
        const OperationType type = node["type"].lookUp(allOperations());
        links.push_back({type.parse(node), node.place() + " (" + type.name + ")"});
    }
    if (!links.empty()) m_links = std::make_shared<const std::vector<Link>>(std::move(links));
}

Value OperationChain::apply(Value value, Scope& scope) const {
    if (!m_links) return value;
    for (const Link& link : *m_links) {
        at(link.place, [&] {
            scope.spend(Scope::workPerNode + sizeOf(value));
            value = link.operation(value, scope);
            scope.spend(sizeOf(value));
        });
    }
    return value;
}

NamedChains::NamedChains(const Node& object) {
    for (const auto& [name, chain] : object.asObject()) m_chains.emplace_back(name, Node(chain, name));
}

Value::Object NamedChains::apply(Value::Object values, Call& call) const {
    Scope scope(call);
    for (auto& [name, value] : values) {
        const auto chain = std::ranges::find(m_chains, name, &Named<OperationChain>::value_type::first);
        if (chain != m_chains.end()) value = chain->second.apply(value, scope);
        scope.spend(sizeOf(value) + std::ssize(m_chains));
    }
    return values;
}

}  // namespace framemill::query
