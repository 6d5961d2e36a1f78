#include "engine/models/networks/network.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/models/networks/network_batch.h"

namespace framemill::models {
namespace {

bool isFed(const InputSpec& input, const NetworkInputs& item) {
    const auto given = item.find(input.name);
    if (given == item.end()) return false;
    if (const auto* tensor = std::get_if<Tensor>(&given->second))
        return !input.picture && tensor->shape() == input.shape;
    const auto& [image, window] = std::get<PlacedPicture>(given->second);
    return input.picture && image && image->size().area() > 0 && window.width > 0 && window.height > 0;
}

/// The back ends trust the sizes.
void checkItem(const NetworkSpec& spec, const NetworkInputs& item) {
    size_t wanted = 0;
    for (const InputSpec& input : spec.inputs) {
        if (!input.constant.empty()) continue;
        ++wanted;
        if (!isFed(input, item))
            throw StepError(fmt::format(
                "Model '{}' needs {} as its input '{}'.", spec.id,
                input.picture ? "a picture" : fmt::format("numbers of {}", input.shape), input.name));
    }
    if (item.size() > wanted)
        throw StepError(fmt::format("Model '{}' takes {} inputs, not {}.", spec.id, wanted, item.size()));
}

}  // namespace

std::vector<NetworkOutputs> Network::run(std::span<const NetworkInputs> items,
                                         const std::stop_token& stop) const {
    std::vector<NetworkOutputs> results(items.size());
    const auto copyAll = [&](NetworkBatch& batch, size_t first) {
        for (size_t output = 0; output < m_spec.outputs.size(); ++output) {
            size_t item = first;
            for (Tensor& tensor : batch.copyOutput(output))
                results[item++].insert_or_assign(m_spec.outputs[output], std::move(tensor));
        }
    };
    forEachBatch(items, copyAll, stop);
    return results;
}

void Network::forEachBatch(std::span<const NetworkInputs> items, const Reader& read,
                           const std::stop_token& stop) const {
    for (const NetworkInputs& item : items) checkItem(m_spec, item);
    runBatches(items, read, stop);
}

}  // namespace framemill::models
