#pragma once

#include <stdexcept>
#include <utility>

#include "engine/models/gpu.h"
#include "engine/models/networks/network.h"

namespace framemill::models {

/// A GPU that is known by its name and memory, which is all that a plan asks. It cannot do work.
class DescribedGpu : public Gpu {
public:
    DescribedGpu(std::string name, GpuMemory memory) : m_name(std::move(name)), m_memory(memory) {}

    std::string name() const override { return m_name; }
    GpuMemory memory() const override { return m_memory; }
    std::unique_ptr<Network> loadNetwork(const NetworkSpec&, std::function<int()>) override { refuse(); }
    std::function<void(size_t, std::byte*)> stepThrough(const network::Plan&) override { refuse(); }
    std::shared_ptr<const Pixels> upload(const cv::Mat&) override { refuse(); }
    std::vector<std::shared_ptr<const Pixels>> decodeJpegs(std::span<const jpeg::Picture>) override {
        refuse();
    }
    std::string encodeJpeg(const cv::Mat&, int) override { refuse(); }
    std::unique_ptr<media::FrameConverter> createFrameConverter() override { refuse(); }

private:
    [[noreturn]] static void refuse() { throw std::logic_error("A described GPU cannot do work."); }

    std::string m_name;
    GpuMemory m_memory;
};

}  // namespace framemill::models
