#pragma once

#include "engine/models/heads/model_settings.h"

namespace framemill::models {

/// Decides how pictures are fed to a model whose layout is known: as `settings` state, and else as its
/// publisher does.
void setPreprocessing(ModelSpec& spec, const ModelSettings& settings, const ModelSignature& signature);

}  // namespace framemill::models
