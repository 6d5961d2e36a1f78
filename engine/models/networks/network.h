#pragma once

#include <functional>
#include <map>
#include <span>
#include <stop_token>
#include <string>
#include <variant>
#include <vector>

#include "engine/models/networks/network_spec.h"
#include "engine/vision/image.h"

namespace framemill::models {

class NetworkBatch;

/// A borrowed image, and where it lies in a network's input.
struct PlacedPicture {
    const Image* image = nullptr;
    InputWindow window;
};

/// One item's inputs, by name: all but the constant ones.
using NetworkInputs = std::map<std::string, std::variant<PlacedPicture, Tensor>>;
using NetworkOutputs = std::map<std::string, Tensor>;

/// A loaded network, on the CPU or the GPU. Thread-safe. An item is what one pass takes, such as a picture, a
/// text, or a box with its picture's features. The network takes any number of them and makes the batches
/// itself; an item's outputs do not depend on its neighbours. Throws StepError, UnsupportedModel,
/// OutOfMemory, GpuError, and Stopped soon after `stop` is requested.
class Network {
public:
    /// Takes a batch's outputs, which last until it returns, and the index of its first item. It is called
    /// from any threads at once, and again for an item that was rejected and has been run anew.
    using Reader = std::function<void(NetworkBatch&, size_t)>;

    /// `spec` comes from completeSpec().
    explicit Network(NetworkSpec spec) : m_spec(std::move(spec)) {}
    virtual ~Network() = default;

    const NetworkSpec& spec() const { return m_spec; }

    /// Each item's outputs. Large ones stay on the GPU, where another network can take them as inputs.
    std::vector<NetworkOutputs> run(std::span<const NetworkInputs> items, const std::stop_token& stop) const;
    /// For a task head that keeps little of the outputs, and so reads them where they are.
    void forEachBatch(std::span<const NetworkInputs> items, const Reader& read,
                      const std::stop_token& stop) const;

private:
    /// The items fit the spec.
    virtual void runBatches(std::span<const NetworkInputs> items, const Reader& read,
                            const std::stop_token& stop) const = 0;

    NetworkSpec m_spec;
};

}  // namespace framemill::models
