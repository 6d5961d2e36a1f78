#pragma once

// The settings that a comparison tries.

#include "engine/plan/comparison.h"

namespace framemill::plan {

/// The grid that makes the most slices in all, among those of `fewestSlices` or more, and its inputs.
struct BusiestGrid {
    const SizeGroup* group = nullptr;
    /// Null if there is none.
    const SliceGrid* grid = nullptr;
};

BusiestGrid busiestGridOf(const Forecast& forecast, size_t fewestSlices = 1);

/// The side by which a person would name its slices.
int sliceSizeOf(const SliceGrid& grid);

/// Nothing if a side cannot be set, as in a step of an inner Workflow.
std::optional<jobs::JobSettings> withScaledSlices(const jobs::JobSettings& settings, const SliceGrid& grid,
                                                  double factor);

/// Equal for settings that give the same rows, whether a parameter is given or at its default.
std::string keyOfRows(const jobs::JobSettings& settings);

/// The job as it is, and then the others, each once. Throws Refusal for a request that the job cannot meet.
std::vector<Variant> variantsOf(const Plan& plan, const InputSurvey& survey,
                                const ComparisonRequest& request);

}  // namespace framemill::plan
