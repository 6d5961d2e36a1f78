#pragma once

#include <string>
#include <vector>

namespace framemill::models {

/// The 1,000 classes of the ImageNet challenge, in the order of their WordNet ids, each by its first synonym.
std::vector<std::string> imageNetClassNames();

}  // namespace framemill::models
