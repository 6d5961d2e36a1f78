#include <memory>

#include "app/block_reference.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "engine/base/errors.h"
#include "engine/blocks/blocks.h"

namespace framemill::app {
namespace {

/// Takes a name as in a definition, or without "roboflow_core/", or without a version for the newest.
const BlockType& findBlock(const BlockRegistry& registry, const std::string& name) {
    if (const BlockType* type = registry.find(name)) return *type;
    const std::string full = name.find('/') == std::string::npos ? "roboflow_core/" + name : name;
    const BlockType* newest = nullptr;
    for (const BlockType& type : registry.types())
        if ((type.name == full || type.info.type == full) && (!newest || type.version > newest->version))
            newest = &type;
    if (newest) return *newest;

    const bool isAlias = !name.empty() && std::isupper(static_cast<unsigned char>(name.front())) != 0;
    const bool hasVersion = name.find('@') != std::string::npos;
    throw Refusal(registry.explainAbsence(isAlias ? name : hasVersion ? full : full + "@v1"));
}

void writeAll(JsonWriter& json, const BlockRegistry& registry) {
    json.beginObject().key("blocks").beginArray();
    for (const BlockType& type : registry.types()) writeBlock(json, type);
    json.endArray().key("refused").beginArray();
    for (const RefusedBlock& block : registry.refused())
        json.beginObject().key("type").string(block.name).key("reason").string(block.reason).endObject();
    json.endArray().endObject();
}

struct BlocksOptions {
    std::optional<std::string> name;
    bool asJson = false;
    bool asMarkdown = false;

    std::string describe(const BlockRegistry& registry) const {
        if (asMarkdown && (name || asJson)) throw Refusal("--markdown takes neither a name nor --json.");
        if (asMarkdown) return markdownReference(registry);
        if (!asJson) return name ? blockHelp(findBlock(registry, *name)) : blockList(registry);
        std::string text;
        JsonWriter json(text);
        if (name)
            writeBlock(json, findBlock(registry, *name));
        else
            writeAll(json, registry);
        return text;
    }
};

}  // namespace

Command blocksCommand() {
    auto options = std::make_shared<BlocksOptions>();
    Command command("blocks", "List the blocks that Workflows can use, or describe one.");
    command.option("name", options->name, "A block, such as image_slicer or image_slicer@v1.")
        .shownAs("NAME");
    command.flag("--json", options->asJson, "Print JSON.");
    command.flag("--markdown", options->asMarkdown, "Print the whole reference.");
    command.run = [options](const Context&) {
        printLine(options->describe(blocks::builtInBlocks()));
        return 0;
    };
    return command;
}

}  // namespace framemill::app
