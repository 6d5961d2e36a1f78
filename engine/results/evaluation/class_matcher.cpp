#include "engine/results/evaluation/class_matcher.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/results/folded_name.h"

namespace framemill::results::evaluation {
namespace {

std::string classKeyOf(const std::string& name) {
    std::string key = foldedName(std::string(trimmed(name)));
    std::ranges::replace_if(key, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
    return key;
}

}  // namespace

ClassMatcher::ClassMatcher(const std::set<std::string>& labelClasses,
                           std::map<std::string, int64_t> jobClasses,
                           const std::map<std::string, std::string>& renames)
    : m_jobClasses(std::move(jobClasses)) {
    for (const std::string& name : labelClasses) declare(name);
    for (const auto& [from, to] : renames) m_renames[classKeyOf(from)] = to;
}

void ClassMatcher::adoptJobClasses() {
    for (const auto& [name, id] : m_jobClasses) {
        const auto [known, isNew] = m_namesByNumber.try_emplace(std::to_string(id), declare(name));
        if (!isNew)
            throw Refusal(
                fmt::format("The labels have class numbers only, and in the rows {} is both '{}' and "
                            "'{}'. Put a classes.txt beside the labels, with a name on each line.",
                            id, known->second, name));
    }
}

const std::string* ClassMatcher::find(const std::string& name) const {
    const auto found = m_classes.find(classKeyOf(name));
    return found == m_classes.end() ? nullptr : &found->second;
}

const std::string* ClassMatcher::findForJob(const std::string& name) const {
    const auto renamed = m_renames.find(classKeyOf(name));
    return find(renamed == m_renames.end() ? name : renamed->second);
}

const std::string& ClassMatcher::ofNumber(const std::string& number) {
    const auto known = m_namesByNumber.find(number);
    return known == m_namesByNumber.end() ? declare(number) : known->second;
}

const std::string& ClassMatcher::require(const std::string& name) const {
    if (const std::string* found = find(name)) return *found;
    throw Refusal("The labels have no class '" + name + "'." + didYouMean(name, labelClasses()));
}

std::vector<std::string> ClassMatcher::labelClasses() const {
    std::vector<std::string> names;
    names.reserve(m_classes.size());
    for (const auto& [key, name] : m_classes) names.push_back(name);
    return names;
}

const std::string& ClassMatcher::declare(const std::string& name) {
    return m_classes.try_emplace(classKeyOf(name), trimmed(name)).first->second;
}

}  // namespace framemill::results::evaluation
