#include "engine/models/heads/architectures.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace framemill::models {

const Architecture& architectureOf(const NetworkSet& set) {
    std::vector<std::string_view> names;
    for (const Architecture* known : {&clipArchitecture, &sam2Architecture, &yoloWorldArchitecture}) {
        if (known->name == set.architecture) return *known;
        names.push_back(known->name);
    }
    throw UnsupportedModel(fmt::format("The \"architecture\" in {} must be one of {}, not '{:.80}'.",
                                       set.manifest.string(), fmt::join(names, ", "), set.architecture));
}

ModelInfo describeSet(const NetworkSet& set) {
    const Architecture& architecture = architectureOf(set);
    const NetworkSpec network = architecture.usualSpecs(set).at(architecture.pictureNetwork);
    return {.file = network.file, .task = architecture.task, .inputSize = pictureSizeOf(network)};
}

Size pictureSizeOf(const NetworkSpec& network) {
    const Shape& shape = std::ranges::find(network.inputs, "image", &InputSpec::name)->shape;
    return {int(shape[3]), int(shape[2])};
}

void requireFit(bool fits, const NetworkSpec& network) {
    if (fits) return;
    throw UnsupportedModel(
        fmt::format("The inputs or outputs of model '{}' are not those of its architecture. Get it again, "
                    "with --replace.",
                    network.id));
}

}  // namespace framemill::models
