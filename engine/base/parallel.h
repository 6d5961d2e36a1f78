#pragma once

#include <atomic>
#include <cstddef>
#include <future>
#include <vector>

namespace framemill::inline base {

/// Calls `work` once on each of so many threads, of which this is one. When all have ended, it throws what
/// one of them threw.
void onThreads(size_t threads, const auto& work) {
    std::vector<std::future<void>> others;
    for (size_t i = 1; i < threads; ++i) others.push_back(std::async(std::launch::async, [&] { work(); }));
    work();
    for (std::future<void>& other : others) other.get();
}

/// Calls `work` with each index below `count`, in rising order, on at most so many threads.
void forEachInParallel(size_t count, size_t threads, const auto& work) {
    std::atomic<size_t> next = 0;
    onThreads(count < threads ? count : threads, [&] {
        for (size_t index = next++; index < count; index = next++) work(index);
    });
}

}  // namespace framemill::inline base
