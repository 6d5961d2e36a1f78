#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <stop_token>
#include <vector>

#include "engine/jobs/pipeline/item.h"

namespace framemill::jobs {

/// Decoded items that wait for a worker. Their leases bound it. Thread-safe.
class ItemQueue {
public:
    /// One or more consecutive items. Images go ahead of later ones.
    void push(std::vector<Item> items);
    /// For items that are nearly done, and free their memory soonest.
    void pushFront(std::vector<Item> items);
    /// The decoders have finished.
    void close();

    /// Waits for an item, and adds those behind it while they fit `limit`. Empty after a stop, and once the
    /// queue is closed and drained.
    std::vector<Item> take(Admission::Amount limit, const std::stop_token& stop);

private:
    std::deque<Item> m_items;
    bool m_isClosed = false;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
};

}  // namespace framemill::jobs
