#include "engine/workflow/registry.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/workflow/block.h"
#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

bool isAmong(std::string_view name, std::string_view aliases) {
    const std::vector<std::string> names = split(aliases, '|');
    return std::ranges::find(names, name) != names.end();
}

}  // namespace

void detail::takeOutputs(void* output, std::span<const FieldInfo> outputs, Value::List& values) {
    for (const FieldInfo& field : outputs) values.push_back(field.take(output));
}

const FieldInfo* BlockType::field(FieldRole role) const {
    const auto found =
        std::ranges::find(fields, role, [](const FieldInfo& each) { return each.options.role; });
    return found == fields.end() ? nullptr : &*found;
}

void BlockRegistry::add(const BlockInfo& info, std::shared_ptr<const Block> prototype, BlockShape shape,
                        bool isBatched, const Fields& fields, const Fields& outputs) {
    const int version = fields.version();
    m_types.push_back({fmt::format("{}@v{}", info.type, version), version, info, m_family, shape, isBatched,
                       fields.declared(), fields.ignored(), outputs.declared(), std::move(prototype)});
    BlockType& type = m_types.back();
    if (version != info.firstVersion) type.info.aliases = {};
    m_places.emplace(type.name, m_types.size() - 1);
    for (const std::string& alias : split(type.info.aliases, '|'))
        m_places.emplace(alias, m_types.size() - 1);
}

const BlockType* BlockRegistry::find(std::string_view name) const {
    const auto found = m_places.find(name);
    return found == m_places.end() ? nullptr : &m_types[found->second];
}

BlockType BlockRegistry::define(const Value& definition, const Value& step) const {
    if (!m_definer) throw StepError("custom Python blocks are not available.");
    return m_definer(definition, step);
}

const BlockType* BlockRegistry::describe(const Value& definition) const try {
    const Value* manifest = definition.find("manifest");
    if (!manifest) return nullptr;
    const std::string key = toJson(*manifest);
    const std::scoped_lock lock(m_described->mutex);
    auto found = m_described->byManifest.find(key);
    if (found == m_described->byManifest.end())
        found =
            m_described->byManifest.emplace(key, define(Value::Object{{"manifest", *manifest}}, {})).first;
    return &found->second;
} catch (const StepError&) {
    return nullptr;
}

const RefusedBlock* BlockRegistry::findRefused(std::string_view name) const {
    for (const RefusedBlock& block : m_refused)
        if (block.name == name || isAmong(name, block.aliases)) return &block;
    return nullptr;
}

std::string BlockRegistry::explainAbsence(std::string_view name) const {
    if (const RefusedBlock* block = findRefused(name))
        return fmt::format("Framemill does not run '{}'. {}", name, block->reason);

    std::vector<std::string> known;
    for (auto type = m_types.rbegin(); type != m_types.rend(); ++type) {  // the newest version wins a tie
        known.push_back(type->name);
        for (std::string& alias : split(type->info.aliases, '|')) known.push_back(std::move(alias));
    }
    const std::string suggestion = didYouMean(name, known);
    return fmt::format("there is no block '{}'.{}", name,
                       suggestion.empty() ? " `framemill blocks` lists them all." : suggestion);
}

}  // namespace framemill::inline workflow
