#include "engine/cuda/page_locked_matrix.h"

#include <map>
#include <mutex>

#include "kernels/cuda_check.h"

namespace framemill::cuda {
namespace {

constexpr size_t smallestLocked = 1 << 20, mostLockedBytes = 768 << 20;

/// Freeing page-locked memory waits for the whole GPU, so blocks only ever come back here.
class PageLockedBlocks : public cv::MatAllocator {
public:
    /// Null if none can be had.
    cv::UMatData* borrow(size_t bytes) const {
        std::unique_lock lock(m_mutex);
        if (const auto idle = m_idle.lower_bound(bytes); idle != m_idle.end() && idle->first <= 2 * bytes) {
            const auto block = m_idle.extract(idle);
            return describe(block.mapped(), block.key());
        }
        bytes = ceilDiv(bytes, smallestLocked) * smallestLocked;
        if (m_lockedBytes + bytes > mostLockedBytes) return nullptr;
        m_lockedBytes += bytes;
        lock.unlock();
        void* data = nullptr;
        if (cudaHostAlloc(&data, bytes, cudaHostAllocDefault) == cudaSuccess)
            return describe(static_cast<uchar*>(data), bytes);
        cudaGetLastError();  // Ordinary memory will do.
        return nullptr;
    }

    void deallocate(cv::UMatData* block) const override {
        const std::unique_ptr<cv::UMatData> description(block);
        const std::scoped_lock lock(m_mutex);
        m_idle.emplace(block->size, block->origdata);
    }

    // No matrix has this as its allocator; only its data does.
    cv::UMatData* allocate(int, const int*, int, void*, size_t*, cv::AccessFlag,
                           cv::UMatUsageFlags) const override {
        return nullptr;
    }
    bool allocate(cv::UMatData*, cv::AccessFlag, cv::UMatUsageFlags) const override { return false; }

private:
    cv::UMatData* describe(uchar* data, size_t bytes) const {
        auto* block = new cv::UMatData(this);
        block->data = block->origdata = data;
        block->size = bytes;
        block->refcount = 1;
        return block;
    }

    mutable std::mutex m_mutex;
    mutable std::multimap<size_t, uchar*> m_idle;
    mutable size_t m_lockedBytes = 0;
};

}  // namespace

cv::Mat pageLockedMatrix(Size size) {
    static const PageLockedBlocks& blocks = *new PageLockedBlocks;  // outlives every matrix
    const size_t bytes = 3 * size_t(size.area());
    cv::UMatData* block = bytes >= smallestLocked ? blocks.borrow(bytes) : nullptr;
    if (!block) return cv::Mat(cv::Size(size.width, size.height), CV_8UC3);
    cv::Mat matrix(size.height, size.width, CV_8UC3, block->data);
    matrix.u = block;
    return matrix;
}

}  // namespace framemill::cuda
