#pragma once

// The blocks' declarations as text. docs/reference/blocks.md is markdownReference(), and a test keeps it so.

#include <string>

#include "engine/base/json_writer.h"
#include "engine/workflow/registry.h"

namespace framemill::app {

/// For a terminal: a line for each block, by family.
std::string blockList(const BlockRegistry& registry);
/// For a terminal: one version's fields and outputs.
std::string blockHelp(const BlockType& type);

void writeBlock(JsonWriter& json, const BlockType& type);

std::string markdownReference(const BlockRegistry& registry);

}  // namespace framemill::app
