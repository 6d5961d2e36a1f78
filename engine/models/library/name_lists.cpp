#include "engine/models/library/name_lists.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "engine/base/errors.h"
#include "engine/base/json_writer.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"

namespace framemill::models {
namespace {

/// "3 cat", "3: cat", "3,cat", "3. 'cat'" and the like.
std::optional<std::pair<size_t, std::string>> numberedName(std::string_view line) {
    size_t number = 0;
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), number);
    const auto digits = size_t(end - line.data());
    const size_t start = line.find_first_not_of(" \t:,;.)=-", digits);
    if (error != std::errc() || start == digits || start == std::string::npos) return std::nullopt;
    std::string_view name = line.substr(start);
    if (name.size() > 2 && name.front() == name.back() && (name.front() == '\'' || name.front() == '"'))
        name = name.substr(1, name.size() - 2);
    return std::pair(number, std::string(name));
}

/// Nothing for names that only happen to start with a number, such as "30 km/h" and "50 km/h".
std::optional<std::vector<std::string>> placedByNumbers(const std::vector<std::string>& lines) {
    std::map<size_t, std::string> byNumber;
    std::set<std::string> different;
    for (const std::string& line : lines) {
        if (line.empty()) continue;
        const auto entry = numberedName(line);
        if (!entry || !byNumber.insert(*entry).second) return std::nullopt;
        different.insert(entry->second);
    }
    if (byNumber.empty() || byNumber.begin()->first > 1 || byNumber.rbegin()->first > 2 * byNumber.size() ||
        (different.size() == 1 && byNumber.size() > 1))
        return std::nullopt;
    std::vector<std::string> names{""};
    for (const auto& [number, name] : byNumber) {
        while (names.size() <= number) names.push_back(std::to_string(names.size()));
        names[number] = name;
    }
    return names;
}

std::string namesOfYaml(const std::filesystem::path& file) try {
    const YAML::Node document = YAML::Load(readTextFile(file, 1));
    const YAML::Node names = document.IsMap() ? document["names"] : YAML::Node();
    if (!names || (!names.IsSequence() && !names.IsMap()))
        throw Refusal(file.string() + " has no list of `names`. Give the dataset's data.yaml.");
    std::string text;
    JsonWriter json(text);
    names.IsMap() ? json.beginObject() : json.beginArray();
    for (const auto& entry : names) {
        if (names.IsMap())
            json.key(entry.first.as<std::string>()).string(entry.second.as<std::string>());
        else
            json.string(entry.as<std::string>());
        // An alias repeats a text of any length in two bytes.
        if (text.size() > 16 << 20) throw Refusal(file.string() + " has over 16 MiB of names. Shorten them.");
    }
    names.IsMap() ? json.endObject() : json.endArray();
    return text;
} catch (const YAML::Exception& error) {
    throw Refusal(fmt::format("{} cannot be read as YAML: {}.", file.string(), error.what()));
}

}  // namespace

std::string linesAsJson(std::string_view text) {
    std::vector<std::string> lines = split(text, '\n');
    for (std::string& line : lines) line = std::string(trimmed(line));
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    std::string list;
    JsonWriter json(list);
    json.beginArray();
    for (const std::string& name : placedByNumbers(lines).value_or(lines)) json.string(name);
    json.endArray();
    return list;
}

std::string readClassNames(const std::filesystem::path& file) try {
    const std::string extension = toLowerAscii(file.extension().string());
    if (extension == ".yaml" || extension == ".yml") return namesOfYaml(file);
    // The final line break marks the text as lines, so that a name may hold a comma.
    return readTextFile(file) + "\n";
} catch (const InputError& error) {
    throw Refusal(error.what());
}

}  // namespace framemill::models
