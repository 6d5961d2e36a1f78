#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace framemill::results::evaluation {

/// The part of YAML that describes datasets: keys that each hold a text, a list of texts or a map of texts.
/// A value is parsed only when it is asked for, so the others may be any YAML. Throws Refusal and InputError.
class FlatYaml {
public:
    struct Item {
        /// Empty except in a map.
        std::string key;
        std::string text;
    };

    explicit FlatYaml(const std::filesystem::path& file);

    bool has(const std::string& key) const { return m_values.contains(key); }
    /// One for a text, and none for a key that is empty or missing.
    std::vector<Item> itemsOf(const std::string& key) const;

private:
    std::filesystem::path m_file;
    /// Each as it is written, from its colon to the next key.
    std::map<std::string, std::string> m_values;
};

}  // namespace framemill::results::evaluation
