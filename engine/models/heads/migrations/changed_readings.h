#pragma once

#include <string>

#include "engine/models/heads/model_spec.h"

namespace framemill::models {

/// Implements ModelStore::changeSinceFirstRelease. Throws UnsupportedModel.
std::string changedReadingOf(const ModelSpec& spec);

}  // namespace framemill::models
