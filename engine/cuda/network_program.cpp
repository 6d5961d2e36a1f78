#include "engine/cuda/network_program.h"

namespace framemill::network {

Program::Program(Plan plan, ConvolutionMaker makeKernel)
    : m_plan(std::move(plan)), m_constants(m_plan.packConstants(), m_stream) {
    for (Operation& operation : m_plan.operations) {
        // A device refuses it here, while the model can still go to the CPU, and not in the first batch.
        if (const auto* topK = std::get_if<TopK>(&operation.parameters))
            prepareLaunch(*topK, m_plan.bind(operation, {}), 1);
        const auto* convolution = std::get_if<Convolution>(&operation.parameters);
        if (convolution == nullptr) continue;
        const std::vector<float> weights = std::move(operation.weights);
        m_convolutions.push_back(
            makeKernel({*convolution, m_plan.bind(operation, {}), weights, operation.bias}, m_stream));
    }
    m_stream.wait();
}

std::vector<Launch> Program::prepareLaunches(const Memory& memory, int images) const {
    std::vector<Launch> launches;
    auto convolution = m_convolutions.begin();
    Direction direction = Direction::Forwards;
    for (const Operation& operation : m_plan.operations) {
        const Operands operands = m_plan.bind(operation, memory);
        const auto prepare = [&]<class Kind>(const Kind& parameters) {
            if constexpr (std::is_same_v<Kind, Convolution>) {
                direction = direction == Direction::Forwards ? Direction::Backwards : Direction::Forwards;
                return (*convolution++)->prepareLaunch(operands, images, direction);
            } else {
                direction = Direction::Forwards;
                return prepareLaunch(parameters, operands, images);
            }
        };
        launches.push_back(std::visit(prepare, operation.parameters));
    }
    return launches;
}

}  // namespace framemill::network
