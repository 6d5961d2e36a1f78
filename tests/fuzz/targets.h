#pragma once

// The parsers that are fuzzed. README.md gives the form of each one's input.

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/workflow/value.h"

namespace framemill::inline workflow {
struct BlockType;
}

namespace framemill {

namespace results {
class ResultSet;
}

namespace fuzz {

using Inputs = std::vector<std::string>;

struct Target {
    std::string_view name;
    /// Valid inputs to start from.
    Inputs (*seeds)(const std::filesystem::path& folder);
    /// Gives the input to the engine, which may refuse it with an Error. `folder` is for the target's files.
    void (*feed)(std::string_view input, const std::filesystem::path& folder);

    /// The message with which the input is refused, or "". Any other exception is a fault, and escapes.
    std::string refusalOf(std::string_view input, const std::filesystem::path& folder) const;
};

extern const Target answerTarget, cacheTarget, definitionTarget, folderTarget, graphTarget, imageTarget,
    jpegTarget, labelsTarget, ledgerTarget, modelTarget, packageTarget, photoTarget, pngTarget, pythonTarget,
    queryTarget, rowsTarget, shardsTarget, textTarget, videoTarget;

std::vector<const Target*> allTargets();
/// Throws std::invalid_argument, naming the targets, if there is no such one.
const Target& targetNamed(std::string_view name);

/// A definition in which a step of this type runs with its defaults, but for `settings`.
Value definitionAround(const BlockType& type, const Value::Object& settings = {});

/// Counts the objects, and makes each kind of table.
void summarise(const std::shared_ptr<const results::ResultSet>& rows);

/// Of a file below tests/.
Inputs linesOf(const std::filesystem::path& file);
/// Of the files below that folder of tests/, in the order of their names.
Inputs contentsOf(const std::filesystem::path& folder, std::string_view extension);
void writeBytes(const std::filesystem::path& file, std::string_view bytes);
/// Writes the members of `files` that have these names, and removes the others' files. A list gives a line
/// for each element, unless the file is a .json.
void writeFiles(const std::filesystem::path& folder, const Value& files, const Inputs& names);
/// A text as it is, and anything else as JSON.
std::string textOf(const Value& value);
std::string bigEndianBytes(uint64_t number, int count);
/// `fallback` if the object has no such member.
Value memberOr(const Value& object, std::string_view key, const Value& fallback = {});

}  // namespace fuzz
}  // namespace framemill
