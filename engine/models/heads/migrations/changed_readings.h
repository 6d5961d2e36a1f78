#pragma once

#include <filesystem>
#include <string>

#include "engine/models/heads/model_spec.h"

namespace framemill::models {

/// Of a model's source files.
bool wasReadByFirstRelease(const std::filesystem::path& file);

/// Implements ModelStore::changeSinceFirstRelease. Throws UnsupportedModel.
std::string changedReadingOf(const ModelSpec& spec);

}  // namespace framemill::models
