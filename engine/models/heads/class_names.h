#pragma once

#include "engine/models/heads/model_settings.h"

namespace framemill::models {

/// Gives the classes of spec.outputClassCount their names. A heading or a lost line in a list of names would
/// shift every class after it, so this throws MissingSetting unless the list fits in exactly one way.
void setClasses(ModelSpec& spec, const ModelSettings& settings);

}  // namespace framemill::models
