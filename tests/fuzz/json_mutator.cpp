#include "tests/fuzz/json_mutator.h"

#include <algorithm>

namespace framemill::fuzz {
namespace {

using Type = Value::Type;

std::string inside(const std::string& place, const std::string& key) {
    return place.substr(place.find('/') + 1) + "/" + key.substr(0, key.find('/'));
}

}  // namespace

void JsonMutator::learn(const Value& document, const std::string& place) {
    m_parts[place].push_back(document);
    if (document.is(Type::List))
        for (const Value& element : document.asList()) learn(element, place + "[]");
    if (document.is(Type::Object))
        for (const auto& [key, member] : document.asObject()) learn(member, inside(place, key));
}

Value JsonMutator::mutate(const Value& document, unsigned seed) {
    m_random.seed(seed);
    return mutateAt(document, "");
}

Value JsonMutator::mutateAt(const Value& value, const std::string& place) {
    if (value.is(Type::List) && below(16) > 0) return mutateList(value.asList(), place);
    if (value.is(Type::Object) && below(16) > 0) return mutateObject(value.asObject(), place);
    if (value.isNumber() && below(8) > 0) return mutateNumber(value);
    if (value.is(Type::String) && below(3) == 0) return m_mutateText(value.asString());
    if (value.is(Type::Boolean) && below(4) > 0) return !value.asBoolean();
    if (below(8) > 0) return partFor(place);
    const Value::List oddities{Value(), 0, "", Value::List(), Value::Object(), Value::List{value, value}};
    return oddities[below(oddities.size())];
}

Value JsonMutator::mutateList(Value::List list, const std::string& place) {
    const size_t choice = below(12), index = below(std::max<size_t>(list.size(), 1));
    if (list.empty() || choice < 2)
        list.insert(list.begin() + ptrdiff_t(below(list.size() + 1)), partFor(place + "[]"));
    else if (choice == 2)
        list.erase(list.begin() + ptrdiff_t(index));
    else if (choice == 3)
        list.push_back(Value(list[index]));
    else
        list[index] = mutateAt(list[index], place + "[]");
    return list;
}

Value JsonMutator::mutateObject(Value::Object object, const std::string& place) {
    const size_t choice = below(16);
    size_t index = below(std::max<size_t>(object.size(), 1));
    // Most changes to a text only make a name unknown, so the other members get a second chance.
    if (!object.empty() && object[index].second.is(Type::String)) index = below(object.size());
    if (object.empty() || choice < 2) {
        const Value other = partFor(place);
        if (other.is(Type::Object) && !other.asObject().empty())
            object.push_back(other.asObject()[below(other.asObject().size())]);
    } else if (choice == 2) {
        object.erase(object.begin() + ptrdiff_t(index));
    } else {
        object[index].second = mutateAt(object[index].second, inside(place, object[index].first));
    }
    return object;
}

Value JsonMutator::mutateNumber(const Value& number) {
    const int sign = below(4) == 0 ? -1 : 1;
    if (below(2) == 0)
        return number.is(Type::Float) ? Value(sign * 0.25 * double(below(12))) : Value(sign * int(below(10)));
    if (below(4) == 0) return Value::List{INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN, 1e300}[below(5)];
    if (below(number.is(Type::Float) ? 2 : 16) == 0) {
        constexpr double edges[] = {0, 1e-300, 1e-30, 1e-6, 0.999999, 1e4, 3e9, 1e19, 1e38, 1e300};
        return sign * edges[below(std::size(edges))];
    }
    constexpr int bits[] = {4, 5, 8, 12, 14, 16, 20, 24, 28, 29, 30, 31, 32, 62, 63};
    const uint64_t edge = (uint64_t{1} << bits[below(std::size(bits))]) - below(2);
    return int64_t(sign > 0 ? edge : -edge);
}

Value JsonMutator::partFor(const std::string& place) {
    auto found = m_parts.find(place);
    if (m_parts.empty()) return {};
    if (found == m_parts.end() || below(16) == 0)
        found = std::next(m_parts.begin(), ptrdiff_t(below(m_parts.size())));
    return found->second[below(found->second.size())];
}

}  // namespace framemill::fuzz
