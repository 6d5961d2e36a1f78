#include "engine/workflow/query/node.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/workflow/codec.h"

namespace framemill::query {

Node Node::operator[](const std::string& key) const {
    if (m_value.find(key)) return member(key, {});
    std::vector<std::string> given;
    for (const auto& other : asObject()) given.push_back(other.first);
    const auto misspelt = std::ranges::find_if(
        given, [&](const std::string& name) { return !didYouMean(name, {&key, 1}).empty(); });
    fail("'" + key + "' is required." + (misspelt == given.end() ? "" : " Is '" + *misspelt + "' a typo?"));
}

Node Node::member(const std::string& key, const Value& fallback) const {
    const Value* found = m_value.find(key);
    return Node(found ? *found : fallback, m_place.empty() ? key : m_place + "." + key);
}

std::vector<Node> Node::elements() const {
    std::vector<Node> nodes;
    for (const Value& element : *at(m_place, [&] { return &m_value.asList(); }))
        nodes.emplace_back(element, m_place + "[" + std::to_string(nodes.size()) + "]");
    return nodes;
}

bool Node::asBoolean() const {
    return at(m_place, [&] { return Codec<bool>::decode(m_value); });
}

int64_t Node::asInteger() const {
    return at(m_place, [&] { return Codec<int64_t>::decode(m_value); });
}

double Node::asNumber() const {
    return at(m_place, [&] { return Codec<double>::decode(m_value); });
}

std::string Node::asString() const {
    return at(m_place, [&] { return m_value.asString(); });
}

Value::Object Node::asObject() const {
    return at(m_place, [&] { return m_value.asObject(); });
}

size_t Node::among(const std::vector<std::string>& choices) const {
    const std::string text = asString();
    if (const auto found = std::ranges::find(choices, text); found != choices.end())
        return found - choices.begin();
    std::string advice = didYouMean(text, choices);
    if (advice.empty()) {
        for (const std::string& choice : choices)
            advice += (advice.empty() ? " Use one of '" : "', '") + choice;
        advice += "'.";
    }
    fail(m_value.describe() + " means nothing here." + advice);
}

}  // namespace framemill::query
