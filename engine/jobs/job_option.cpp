#include "engine/jobs/job_option.h"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <stdexcept>

#include <fmt/format.h>

#include "engine/base/json_writer.h"
#include "engine/base/text.h"

namespace framemill::jobs {
namespace {

template <class T>
concept TextSetting = std::is_convertible_v<T, std::string>;
template <class T>
concept MapSetting = requires { typename T::mapped_type; };
template <class T>
concept ScalarSetting = std::is_scalar_v<T>;

/// Calls `use` with the option's value in each of `settings`.
auto withValues(const JobOption& option, auto use, auto&... settings) {
    return std::visit([&](auto member) { return use(settings.*member...); }, option.member);
}

/// A text for each entry. `separator` goes between a map's key and its value.
template <class T>
std::vector<std::string> entriesOf(const T& value, char separator) {
    std::vector<std::string> texts;
    if constexpr (TextSetting<T>)
        texts.emplace_back(value);
    else if constexpr (MapSetting<T>)
        for (const auto& [key, entry] : value) texts.push_back(key + separator + std::string(entry));
    else if constexpr (!ScalarSetting<T>)
        texts.assign(value.begin(), value.end());
    else if constexpr (std::is_floating_point_v<T>)
        appendFloat(texts.emplace_back(), value);
    else
        texts.push_back(std::to_string(int64_t(value)));
    return texts;
}

template <class T>
void decodeEntry(const std::string& text, T& value) {
    if constexpr (TextSetting<T>)
        value = text;
    else if constexpr (MapSetting<T>)
        value[text.substr(0, text.find('\0'))] = text.substr(text.find('\0') + 1);
    else if constexpr (!ScalarSetting<T>)
        value.emplace_back(text);
    else if constexpr (std::is_floating_point_v<T>)
        value = parseNumber(text).value_or(value);
    else
        value = T(std::atoll(text.c_str()));  // NOLINT(bugprone-unchecked-string-to-number-conversion)
}

template <class T>
void writeIdentity(JsonWriter& json, const T& value) {
    if constexpr (TextSetting<T>)
        json.string(std::string(value));
    else if constexpr (MapSetting<T>)
        for (const auto& [key, entry] : value) json.string(key).string(std::string(entry));
    else if constexpr (!ScalarSetting<T>)
        for (const std::string& entry : std::set<std::string>(value.begin(), value.end())) json.string(entry);
    else if constexpr (std::is_same_v<T, bool>)
        json.boolean(value);
    else if constexpr (std::is_floating_point_v<T>)
        json.number(value);
    else
        json.integer(int64_t(value));
}

}  // namespace

bool JobOption::is(const Member& other) const {
    return member == other;
}

bool JobOption::repeats() const {
    return std::visit([]<class T>(T JobSettings::*) { return !TextSetting<T> && !ScalarSetting<T>; }, member);
}

bool JobOption::differs(const JobSettings& one, const JobSettings& other) const {
    return withValues(*this, [](const auto& left, const auto& right) { return left != right; }, one, other);
}

void JobOption::copy(const JobSettings& from, JobSettings& to) const {
    withValues(*this, [](const auto& source, auto& target) { target = source; }, from, to);
}

double JobOption::numberIn(const JobSettings& settings) const {
    const auto read = []<class T>([[maybe_unused]] const T& value) {
        if constexpr (ScalarSetting<T>) return double(value);
        return 0.0;
    };
    return withValues(*this, read, settings);
}

void JobOption::setNumber(JobSettings& settings, double number) const {
    const auto write = [&]<class T>([[maybe_unused]] T& value) {
        if constexpr (ScalarSetting<T>) value = std::is_floating_point_v<T> ? T(number) : T(int64_t(number));
    };
    withValues(*this, write, settings);
}

const JobOption::Choice* JobOption::choiceIn(const JobSettings& settings) const {
    const auto choice = std::ranges::find(choices, numberIn(settings), &Choice::value);
    return choice == choices.end() ? nullptr : &*choice;
}

std::vector<std::string> JobOption::wordsIn(const JobSettings& settings) const {
    if (const Choice* choice = choiceIn(settings); choice && !choice->word.empty())
        return {std::string(choice->word)};
    if (holds<bool>() || !choices.empty()) return {};
    if (holds<double>()) return {fmt::to_string(numberIn(settings))};
    return withValues(*this, [](const auto& value) { return entriesOf(value, '='); }, settings);
}

const JobOption& optionFor(const JobOption::Member& member) {
    for (const JobOption& option : jobOptions())
        if (option.is(member)) return option;
    throw std::logic_error("A member of JobSettings has no declaration.");
}

JobSettings& JobOverrides::change(const JobOption& option) {
    if (!option.mayChange) throw std::logic_error(std::string(option.storedName) + " cannot change.");
    m_changed.push_back(option.member);
    return m_values;
}

bool JobOverrides::changes(const JobOption::Member& member) const {
    return std::ranges::count(m_changed, member) > 0;
}

JobSettings JobOverrides::appliedTo(JobSettings settings) const {
    const auto apply = []<class T>(const T& value, T& target) {
        if constexpr (MapSetting<T>)
            for (const auto& [key, entry] : value) target[key] = entry;
        else
            target = value;
    };
    for (const JobOption::Member& member : m_changed)
        withValues(optionFor(member), apply, m_values, settings);
    // What suited the old place goes, unless it is asked for again.
    if (settings.backend != Backend::Local || m_values.machineType == MachineType::Cpu)
        settings.gpus = m_values.gpus;
    if (settings.backend != Backend::Slurm) settings.slurmOptions = m_values.slurmOptions;
    return checkedSettings(std::move(settings));
}

EncodedSettings encodeSettings(const JobSettings& settings) {
    EncodedSettings encoded;
    for (const JobOption& option : jobOptions())
        for (std::string& text :
             withValues(option, [](const auto& value) { return entriesOf(value, '\0'); }, settings))
            encoded.emplace_back(option.storedName, std::move(text));
    return encoded;
}

JobSettings decodeSettings(const EncodedSettings& encoded) {
    JobSettings settings;
    for (const JobOption& option : jobOptions())
        for (const auto& entry : encoded)
            if (entry.first == option.storedName)
                withValues(option, [&](auto& value) { decodeEntry(entry.second, value); }, settings);
    return settings;
}

std::string identityOfOptions(const JobSettings& settings) {
    std::string text;
    JsonWriter json(text);
    for (const JobOption& option : jobOptions())
        if (option.decidesRows && option.decidesRows(settings))
            withValues(option, [&](const auto& value) { writeIdentity(json, value); }, settings);
    return text;
}

}  // namespace framemill::jobs
