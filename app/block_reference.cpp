#include "app/block_reference.h"

#include <algorithm>
#include <map>

#include <fmt/ranges.h>

#include "engine/base/text.h"
#include "engine/workflow/json.h"

namespace framemill::app {
namespace {

/// The versions of one block, oldest first.
using Versions = std::vector<const BlockType*>;
/// By family, then by type.
using Families = std::map<std::string, std::map<std::string_view, Versions>>;

Families familiesOf(const BlockRegistry& registry) {
    Families families;
    for (const BlockType& type : registry.types()) {
        Versions& versions = families[type.family][type.info.type];
        versions.insert(std::ranges::upper_bound(versions, type.version, {}, &BlockType::version), &type);
    }
    return families;
}

std::string_view shortName(std::string_view type) {
    constexpr std::string_view core = "roboflow_core/";
    return type.substr(type.starts_with(core) ? core.size() : 0);
}

std::string versionList(const Versions& versions) {
    std::string text;
    for (const BlockType* type : versions)
        text += fmt::format("{}v{}", text.empty() ? "" : ", ", type->version);
    return text;
}

std::string kindsText(Kinds kinds) {
    if (kinds == kind::any) return "anything";
    if ((kinds & kind::detections) == kind::detections && (kinds & ~kind::runLengthMasks) == kind::detections)
        return "detections";
    return kinds == kind::number ? "number" : describeKinds(kinds);
}

/// What a field takes: its choices, or its kinds and range.
std::string valuesText(const FieldInfo& field) {
    const FieldOptions& options = field.options;
    if (!options.choices.empty()) return fmt::to_string(fmt::join(field.choices(), ", "));
    std::string text = field.traits().isStepTarget ? "steps" : kindsText(field.kinds());
    if (options.min) text += fmt::format(", at least {}", *options.min);
    if (options.above) text += fmt::format(", above {}", *options.above);
    if (options.max) text += fmt::format(", at most {}", *options.max);
    if (options.below) text += fmt::format(", below {}", *options.below);
    return text;
}

std::string defaultText(const FieldInfo& field) {
    if (field.isRequired()) return "required";
    return field.defaultValue.isNull() ? "none" : toJson(field.defaultValue);
}

void writeStrings(JsonWriter& json, const char* key, const std::vector<std::string>& texts) {
    json.key(key).beginArray();
    for (const std::string& text : texts) json.string(text);
    json.endArray();
}

void beginField(JsonWriter& json, const FieldInfo& field) {
    json.beginObject().key("name").string(field.name).key("help").string(field.options.help);
    std::vector<std::string> kinds = split(describeKinds(field.kinds()), ' ');
    std::erase(kinds, "or");
    writeStrings(json, "kinds", kinds);
}

void writeField(JsonWriter& json, const FieldInfo& field) {
    const FieldOptions& options = field.options;
    beginField(json, field);
    json.key("required").boolean(field.isRequired());
    if (!field.isRequired()) writeJson(json.key("default"), field.defaultValue);
    if (!options.alias.empty()) json.key("alias").string(options.alias);
    if (!options.choices.empty()) writeStrings(json, "choices", field.choices());
    if (options.min) json.key("min").number(*options.min);
    if (options.above) json.key("above").number(*options.above);
    if (options.max) json.key("max").number(*options.max);
    if (options.below) json.key("below").number(*options.below);
    json.endObject();
}

/// The table rows of all versions, each once, and marked where not all versions have it.
std::string mergedRows(const Versions& versions, std::vector<std::string> (*rows)(const BlockType&)) {
    Named<Versions> merged;
    for (const BlockType* type : versions) {
        for (const std::string& row : rows(*type)) {
            auto found = std::ranges::find(merged, row, &Named<Versions>::value_type::first);
            if (found == merged.end()) found = merged.insert(found, {row, {}});
            found->second.push_back(type);
        }
    }
    std::string text;
    for (const auto& [row, having] : merged)
        text += row + (having == versions ? "" : " (" + versionList(having) + ")") + " |\n";
    return text;
}

std::vector<std::string> fieldRows(const BlockType& type) {
    std::vector<std::string> rows;
    rows.reserve(type.fields.size());
    for (const FieldInfo& field : type.fields)
        rows.push_back(fmt::format("| `{}` | {} | {} | {}", field.name, valuesText(field), defaultText(field),
                                   field.options.help));
    return rows;
}

std::vector<std::string> outputRows(const BlockType& type) {
    std::vector<std::string> rows;
    rows.reserve(type.outputs.size());
    for (const FieldInfo& output : type.outputs)
        rows.push_back(
            fmt::format("| → `{}` | {} | | {}", output.name, kindsText(output.kinds()), output.options.help));
    return rows;
}

std::string markdownSection(const Versions& versions) {
    const BlockInfo& info = versions.back()->info;
    const std::vector<std::string> aliases = split(versions.front()->info.aliases, '|');
    return fmt::format("\n### {}\n\n{}{}\n\n| Name | Values | Default | Meaning |\n|---|---|---|---|\n{}{}",
                       shortName(info.type), info.help,
                       aliases.empty() ? "" : fmt::format(" Also called `{}`.", fmt::join(aliases, "`, `")),
                       mergedRows(versions, fieldRows), mergedRows(versions, outputRows));
}

std::string markdownRefusals(const BlockRegistry& registry) {
    Named<std::vector<std::string_view>> reasons;
    for (const RefusedBlock& block : registry.refused()) {
        if (reasons.empty() || reasons.back().first != block.reason)
            reasons.push_back({std::string(block.reason), {}});
        reasons.back().second.push_back(shortName(block.name));
    }
    std::string text = "| Blocks | Why not, and what to use |\n|---|---|\n";
    for (const auto& [reason, names] : reasons)
        text += fmt::format("| `{}` | {} |\n", fmt::join(names, "`, `"), reason);
    return text;
}

constexpr const char* introduction = R"(# Blocks

<!-- Generated from the blocks' declarations: ./dev run blocks --markdown > docs/reference/blocks.md -->

Framemill runs {} block versions and refuses {}. It also runs [custom Python blocks](python.md). A step's `type` is `roboflow_core/NAME@VERSION`. Our own blocks, which [count right](counting.md) under slicing and sub-sampling, are `framemill/NAME@VERSION`.
`framemill blocks NAME` shows one block in a terminal. Operations and conditions are written in the [query language](query-language.md).

## Blocks that run

| Family | Block | Versions | Title |
|---|---|---|---|
)";

}  // namespace

std::string blockList(const BlockRegistry& registry) {
    std::string text;
    for (const auto& [family, blocks] : familiesOf(registry)) {
        text += family + "\n";
        for (const auto& [type, versions] : blocks)
            text += fmt::format("  {:42} {:15} {}\n", shortName(type), versionList(versions),
                                versions.back()->info.title);
    }
    return text + "\n`framemill blocks NAME` describes one, or says why it does not run.";
}

std::string blockHelp(const BlockType& type) {
    std::string text = fmt::format("{} ({})\n{}\n\nFields", type.info.title, type.name, type.info.help);
    for (const FieldInfo& field : type.fields)
        text += fmt::format("\n  {}: {} [{}]\n      {}", field.name, valuesText(field), defaultText(field),
                            field.options.help);
    if (!type.outputs.empty()) text += "\n\nOutputs";
    for (const FieldInfo& output : type.outputs)
        text +=
            fmt::format("\n  {}: {}\n      {}", output.name, kindsText(output.kinds()), output.options.help);
    return text;
}

void writeBlock(JsonWriter& json, const BlockType& type) {
    json.beginObject().key("type").string(type.name).key("title").string(type.info.title);
    json.key("family").string(type.family).key("help").string(type.info.help);
    writeStrings(json, "aliases", split(type.info.aliases, '|'));
    json.key("fields").beginArray();
    for (const FieldInfo& field : type.fields) writeField(json, field);
    json.endArray().key("outputs").beginArray();
    for (const FieldInfo& output : type.outputs) {
        beginField(json, output);
        json.endObject();
    }
    json.endArray().endObject();
}

std::string markdownReference(const BlockRegistry& registry) {
    std::string overview, sections;
    for (const auto& [family, blocks] : familiesOf(registry)) {
        for (const auto& [type, versions] : blocks) {
            std::string anchor(shortName(type));
            std::erase(anchor, '/');
            overview += fmt::format("| {} | [`{}`](#{}) | {} | {} |\n", family, shortName(type), anchor,
                                    versionList(versions), versions.back()->info.title);
            sections += markdownSection(versions);
        }
    }
    sections.pop_back();
    return fmt::format(introduction, registry.types().size(), registry.refused().size()) + overview +
           "\n## Blocks that are refused\n\n" + markdownRefusals(registry) +
           "\n## Fields and outputs\n\nAn arrow marks an output.\n" + sections;
}

}  // namespace framemill::app
