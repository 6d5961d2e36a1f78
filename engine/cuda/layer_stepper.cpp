#include "engine/cuda/layer_stepper.h"

#include "engine/cuda/network_program.h"

namespace framemill::network {
namespace {

class KernelStepper {
public:
    explicit KernelStepper(const Plan& plan)
        : m_plan(plan),
          m_program(plan),
          m_arena(size_t(plan.arenaBytes), m_stream),
          m_launches(m_program.prepareLaunches(m_program.memory(m_arena.data(), 1), 1)) {}

    void step(size_t index, std::byte* arena) {
        if (index == 0)
            checkCuda(
                cudaMemcpyAsync(m_arena.data(), arena, m_arena.size(), cudaMemcpyHostToDevice, m_stream));
        m_launches[index].enqueue(m_stream);
        const Buffer& output = m_plan.buffers[m_plan.operations[index].output.buffer];
        checkCuda(cudaMemcpyAsync(arena + output.offset, m_arena.data() + output.offset, size_t(output.bytes),
                                  cudaMemcpyDeviceToHost, m_stream));
        m_stream.wait();
    }

private:
    const Plan& m_plan;
    Program m_program;
    Stream m_stream;
    DeviceBuffer<std::byte> m_arena;
    std::vector<Launch> m_launches;
};

}  // namespace

LayerStepper stepThroughKernels(const Plan& plan) {
    return [stepper = std::make_shared<KernelStepper>(plan)](size_t index, std::byte* arena) {
        stepper->step(index, arena);
    };
}

}  // namespace framemill::network
