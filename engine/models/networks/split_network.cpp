#include "engine/models/networks/split_network.h"

#include <algorithm>

namespace framemill::models {
namespace {

class JoinedNetwork : public Network {
public:
    JoinedNetwork(const NetworkSpec& spec, std::unique_ptr<Network> front, std::unique_ptr<Network> back)
        : Network(spec), m_front(std::move(front)), m_back(std::move(back)) {}

private:
    void runBatches(std::span<const NetworkInputs> items, const Reader& read,
                    const std::stop_token& stop) const override {
        const size_t turn = itemsInTurn();
        for (size_t start = 0; start < items.size(); start += turn) {
            std::vector<NetworkInputs> halfway;
            for (const NetworkOutputs& outputs :
                 m_front->run(items.subspan(start, std::min(turn, items.size() - start)), stop))
                halfway.push_back(inputsOfBack(outputs));
            m_back->forEachBatch(
                halfway, [&](NetworkBatch& batch, size_t first) { read(batch, start + first); }, stop);
        }
    }

    /// What passes between the parts may be whole feature maps.
    size_t itemsInTurn() const {
        constexpr size_t mostNumbers = 16 << 20;
        size_t numbers = 1;
        for (const InputSpec& input : m_back->spec().inputs) numbers += elementsIn(input.shape);
        return std::clamp<size_t>(mostNumbers / numbers, 1, 64);
    }

    NetworkInputs inputsOfBack(const NetworkOutputs& outputs) const {
        NetworkInputs inputs;
        for (const InputSpec& input : m_back->spec().inputs)
            if (input.constant.empty())
                inputs.emplace(input.name, outputs.at(input.name).reshaped(input.shape));
        return inputs;
    }

    std::unique_ptr<Network> m_front;
    std::unique_ptr<Network> m_back;
};

}  // namespace

std::unique_ptr<Network> joinedNetwork(const NetworkSpec& spec, std::unique_ptr<Network> front,
                                       std::unique_ptr<Network> back) {
    return std::make_unique<JoinedNetwork>(spec, std::move(front), std::move(back));
}

}  // namespace framemill::models
