#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/models/model.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {

/// Throws FieldError for `field` unless the model can be found and does `task`, or no models are at hand.
void requireTask(const Services& services, const char* field, const std::string& modelId, models::Task task);

/// The fields that all model blocks have.
struct ModelFields {
    enum class ConfidenceMode { Default, Custom, Best };

    Image image;
    std::string modelId;
    /// Versions 1 and 2.
    double confidence = 0.4;
    /// From version 3.
    ConfidenceMode confidenceMode = ConfidenceMode::Default;
    std::optional<double> customConfidence = 0.4;

    void declare(Fields& f, bool hasBestMode);
    /// Parts of declare(), for a block whose versions run differently.
    void declareInputs(Fields& f);
    void declareModelId(Fields& f);
    void declareConfidenceMode(Fields& f, bool hasBestMode);
    /// Throws FieldError unless the settings fit together and the model can be found and does `task`.
    void check(const Services& services, models::Task task) const;
    /// The confidence that a result needs; `byDefault` is the model's own.
    double threshold(int version, double byDefault) const;
    double thresholdOfMode(double byDefault) const;
};

/// The outputs that all model blocks have beside their predictions.
struct ModelOutputs {
    std::string inferenceId;
    std::string modelId;

    void declare(Fields& f, int firstVersionWithModelId = 2);
};

/// Calls `process(first, count)` for each run of neighbouring blocks that one model call can serve.
template <class T>
void forEachRun(std::span<T* const> blocks, auto canShareCall, auto process) {
    for (size_t first = 0, end = 0; first < blocks.size(); first = end) {
        while (end < blocks.size() && canShareCall(*blocks[first], *blocks[end])) ++end;
        process(first, end - first);
    }
}

template <class T>
std::vector<Image> imagesOf(std::span<T* const> blocks) {
    std::vector<Image> images;
    images.reserve(blocks.size());
    for (const T* block : blocks) images.push_back(block->model.image);
    return images;
}

}  // namespace framemill::blocks
