#pragma once

#include <string>
#include <vector>

namespace framemill::inline base {

/// The GPUs that JobSettings::gpus means, each as $CUDA_VISIBLE_DEVICES would name it. By default those are
/// all that are visible, or none if there is no choice to make: one GPU at most, or cards of several kinds,
/// whose results could differ. Opens no GPU. Throws Refusal.
std::vector<std::string> chooseGpus(const std::string& numbers);

}  // namespace framemill::inline base
