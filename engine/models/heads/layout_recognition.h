#pragma once

#include <string>
#include <vector>

#include "engine/models/heads/model_settings.h"

namespace framemill::models {

struct ModelSignature;

/// How to read a network's outputs.
struct RecognizedLayout {
    Layout layout = Layout::YoloV8;
    TrainedTask task = TrainedTask::Detect;
    /// Indices into the file's, in the order of ModelSpec::network.
    std::vector<int> outputs;
};

/// Completes what `settings` state from the outputs' names and shapes and the exporter's metadata. Where
/// those allow two readings it throws MissingSetting.
RecognizedLayout recognizeLayout(const ModelSpec& spec, const ModelSignature& signature,
                                 const ModelSettings& settings);

/// Whether Ultralytics' exporter wrote the file.
bool isUltralyticsExport(const ModelSignature& signature);

}  // namespace framemill::models
