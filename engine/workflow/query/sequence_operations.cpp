#include <algorithm>

#include "engine/workflow/query/operations.h"
#include "engine/workflow/query/python_text.h"
#include "engine/workflow/query/python_values.h"

namespace framemill::query {
namespace {

Value length(const Value& value) {
    return lengthOf(value);
}

Operation forEach(Operation operation) {
    return [operation = std::move(operation)](const Value& sequence, Scope& scope) {
        const Value elements = elementsOf(sequence);
        Value::List results;
        int64_t size = 0;
        for (const Value& element : elements.asList()) {
            results.push_back(operation(element, scope));
            requireSize(size += sizeOf(results.back()));
        }
        return results;
    };
}

Operation lookUp(const Node& node) {
    const Value::Object entries = node["lookup_table"].asObject();
    return [table = std::unordered_map(entries.begin(), entries.end())](const Value& key, Scope&) {
        const bool isText = key.is(Value::Type::String);
        const auto found = isText ? table.find(key.asString()) : table.end();
        if (found != table.end()) return found->second;
        throw StepError("the lookup table has no entry for " + key.describe() +
                        (isText ? ". Add one." : ". Its keys are texts: convert with ToString first."));
    };
}

Operation sequenceMap(const Node& node) {
    return forEach(lookUp(node));
}

Operation sequenceApply(const Node& node) {
    return forEach([chain = OperationChain(node["operations"])](const Value& element, Scope& scope) {
        return chain.apply(element, scope);
    });
}

bool isLess(const Value& left, const Value& right) {
    return std::is_lt(compare(left, right));
}

Operation numericAggregate(const Node& node) {
    enum class Function { Min, Max, Sum };
    return [function = Function(node["function"].among({"min", "max", "sum"})),
            neutral = node.member("neutral_value", {}).value()](const Value& sequence, Scope&) {
        const Value elements = elementsOf(sequence);
        const Value::List& list = elements.asList();
        if (list.empty()) return neutral;
        if (function == Function::Min) return *std::ranges::min_element(list, isLess);
        if (function == Function::Max) return *std::ranges::max_element(list, isLess);
        Value sum = 0;
        for (const Value& element : list) sum = add(sum, element);
        return sum;
    };
}

Operation aggregate(const Node& node) {
    enum class Mode { First, Last, MostCommon, LeastCommon };
    const auto mode = Mode(node["mode"].among({"first", "last", "most_common", "least_common"}));
    return [mode](const Value& sequence, Scope&) {
        const Value elements = elementsOf(sequence);
        if (elements.asList().empty())
            throw StepError("there is nothing to choose from. Put a Continue If before this step.");
        if (mode == Mode::First) return elements.asList().front();
        if (mode == Mode::Last) return elements.asList().back();
        Tally tally;
        for (const Value& element : elements.asList()) tally.add(element);
        const auto& entries = tally.entries();
        if (mode == Mode::MostCommon)
            return std::ranges::max_element(entries, {}, &Tally::Entry::count)->value;
        return std::ranges::min_element(entries.rbegin(), entries.rend(), {}, &Tally::Entry::count)->value;
    };
}

Value elementsCount(const Value& sequence) {
    const Value elements = elementsOf(sequence);
    Tally texts;
    for (const Value& element : elements.asList()) texts.add(toText(element));
    return texts.toObject();
}

Operation join(const Node& node) {
    return [separator = node.member("separator", ", ").asString()](const Value& sequence, Scope&) {
        const Value elements = elementsOf(sequence);
        std::string text;
        for (const Value& element : elements.asList()) {
            if (&element != elements.asList().data()) text += separator;
            text += toText(element);
            requireSize(std::ssize(text) / Scope::bytesPerUnit);
        }
        return text;
    };
}

constexpr OperationType sequenceTypes[] = {
    {"LookupTable", lookUp},
    {"SequenceMap", sequenceMap},
    {"SequenceApply", sequenceApply},
    {"SequenceLength", plain<length>},
    {"NumericSequenceAggregate", numericAggregate},
    {"SequenceAggregate", aggregate},
    {"SequenceElementsCount", plain<elementsCount>},
    {"SequenceJoin", join},
};

}  // namespace

std::span<const OperationType> sequenceOperations() {
    return sequenceTypes;
}

}  // namespace framemill::query
