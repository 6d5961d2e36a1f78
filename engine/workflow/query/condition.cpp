#include <algorithm>
#include <cstring>

#include <opencv2/imgproc.hpp>

#include "engine/workflow/query/python_values.h"
#include "engine/workflow/query/query.h"

namespace framemill::query {
namespace {

using Type = Value::Type;

/// Unlike std::string::find, memmem takes linear time whatever the texts.
bool containsText(const std::string& text, const std::string& part) {
    return memmem(text.data(), text.size(), part.data(), part.size()) != nullptr;
}

bool isIn(const Value& element, const Value& sequence) {
    if (sequence.is(Type::String)) return containsText(sequence.asString(), element.asString());
    const Value candidates = elementsOf(sequence);
    return std::ranges::any_of(candidates.asList(),
                               [&](const Value& candidate) { return areEqual(element, candidate); });
}

int64_t countIn(const Value& elements, const Value& sequence) {
    const Value list = elementsOf(elements);
    return std::ranges::count_if(list.asList(), [&](const Value& each) { return isIn(each, sequence); });
}

bool isInRange(const Value& value, const Value& range) {
    if (!range.is(Type::List) || range.asList().size() < 2) range.throwExpected("a range, [least, most]");
    return std::is_lteq(compare(range.asList()[0], value)) && std::is_lteq(compare(value, range.asList()[1]));
}

cv::Point2f toPoint(const Value& value) {
    const PointF point = Codec<PointF>::decode(value);
    return {float(point.x), float(point.y)};
}

bool isInZone(const Value& point, const Value& zone) {
    std::vector<cv::Point2f> corners;
    for (const Value& corner : zone.asList()) corners.push_back(toPoint(corner));
    if (corners.size() < 3) zone.throwExpected("a zone of at least three points");
    return cv::pointPolygonTest(corners, toPoint(point), false) > 0;
}

bool areUnequal(const Value& left, const Value& right) {
    return !areEqual(left, right);
}

struct Comparator {
    const char* name;
    bool (*holds)(const Value& left, const Value& right);
    /// It goes through the right operand once for each element of the left.
    bool isQuadratic = false;
};

using V = const Value&;

constexpr Comparator comparators[] = {
    {"==", areEqual},
    {"!=", areUnequal},
    {"(Number) ==", areEqual},
    {"(Number) !=", areUnequal},
    {"(Number) >", [](V left, V right) { return std::is_gt(compare(left, right)); }},
    {"(Number) >=", [](V left, V right) { return std::is_gteq(compare(left, right)); }},
    {"(Number) <", [](V left, V right) { return std::is_lt(compare(left, right)); }},
    {"(Number) <=", [](V left, V right) { return std::is_lteq(compare(left, right)); }},
    {"(Number) in range", isInRange},
    {"(String) startsWith", [](V left, V right) { return left.asString().starts_with(right.asString()); }},
    {"(String) endsWith", [](V left, V right) { return left.asString().ends_with(right.asString()); }},
    {"(String) contains", [](V left, V right) { return isIn(right, left); }},
    {"in (Sequence)", isIn},
    {"any in (Sequence)", [](V left, V right) { return countIn(left, right) > 0; }, true},
    {"all in (Sequence)", [](V left, V right) { return countIn(left, right) == lengthOf(left); }, true},
    {"(Detection) in zone", isInZone},
};

struct UnaryOperator {
    const char* name;
    bool (*holds)(const Value& operand);
};

constexpr UnaryOperator unaryOperators[] = {
    {"Exists", [](V value) { return !value.isNull(); }},
    {"DoesNotExist", [](V value) { return value.isNull(); }},
    {"(Boolean) is True", [](V value) { return value.is(Type::Boolean) && value.asBoolean(); }},
    {"(Boolean) is False", [](V value) { return value.is(Type::Boolean) && !value.asBoolean(); }},
    {"(Sequence) is empty", [](V value) { return lengthOf(value) == 0; }},
    {"(Sequence) is not empty", [](V value) { return lengthOf(value) > 0; }},
};

class Operand {
public:
    explicit Operand(const Node& node) {
        if (node["type"].among({"StaticOperand", "DynamicOperand"}) == 0)
            m_constant = node["value"].value();
        else
            m_name = node.member("operand_name", std::string(subjectName)).asString();
        m_operations = OperationChain(node.member("operations", Value::List()));
    }

    Value evaluate(Scope& scope) const {
        Value value = m_operations.apply(m_name ? scope.variable(*m_name) : m_constant, scope);
        scope.spend(sizeOf(value));
        return value;
    }

private:
    std::optional<std::string> m_name;
    Value m_constant;
    OperationChain m_operations;
};

Condition::Test parseBinary(const Node& node) {
    return [left = Operand(node["left_operand"]), right = Operand(node["right_operand"]),
            comparator = node["comparator"]["type"].lookUp(comparators),
            negate = node.member("negate", false).asBoolean()](Scope& scope) {
        const Value first = left.evaluate(scope), second = right.evaluate(scope);
        if (comparator.isQuadratic) scope.spend(lengthOf(first) * sizeOf(second));
        return comparator.holds(first, second) != negate;
    };
}

Condition::Test parseUnary(const Node& node) {
    return [operand = Operand(node["operand"]), unary = node["operator"]["type"].lookUp(unaryOperators),
            negate = node.member("negate", false).asBoolean()](Scope& scope) {
        return unary.holds(operand.evaluate(scope)) != negate;
    };
}

Condition::Test parseGroup(const Node& node) {
    std::vector<Condition> members;
    for (const Node& statement : node["statements"].elements()) members.emplace_back(statement);
    if (members.empty()) node["statements"].fail("a group needs at least one statement.");
    const bool needsAll = node.member("operator", "or").among({"or", "and"}) == 1;
    return [members = std::move(members), needsAll](Scope& scope) {
        // Roboflow evaluates every member, so an error in any of them shows.
        size_t holding = 0;
        for (const Condition& member : members) holding += member.holds(scope) ? 1 : 0;
        return needsAll ? holding == members.size() : holding > 0;
    };
}

struct StatementType {
    const char* name;
    Condition::Test (*parse)(const Node&);
};

constexpr StatementType statementTypes[] = {
    {"StatementGroup", parseGroup}, {"BinaryStatement", parseBinary}, {"UnaryStatement", parseUnary}};

}  // namespace

Condition::Condition(const Node& statement)
    : m_test(std::make_shared<const Test>([test = statement["type"].lookUp(statementTypes).parse(statement),
                                           place = statement.place()](Scope& scope) {
          scope.spend(Scope::workPerNode);
          return at(place, [&] { return test(scope); });
      })) {}

bool Condition::holds(Scope& scope) const {
    return (*m_test)(scope);
}

}  // namespace framemill::query
