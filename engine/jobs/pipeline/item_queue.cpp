#include "engine/jobs/pipeline/item_queue.h"

namespace framemill::jobs {
namespace {

/// Decoders finish in any order, but rows that come far out of theirs cost the export a copy of all.
bool overtakes(const Item& item, const Item& waiting) {
    return !item.lane && !waiting.lane && item.inputNumber < waiting.inputNumber;
}

}  // namespace

void ItemQueue::push(std::vector<Item> items) {
    const std::scoped_lock lock(m_mutex);
    auto place = m_items.end();
    while (place != m_items.begin() && overtakes(items.front(), place[-1])) --place;
    m_items.insert(place, std::move_iterator(items.begin()), std::move_iterator(items.end()));
    m_changed.notify_one();
}

void ItemQueue::pushFront(std::vector<Item> items) {
    if (items.empty()) return;
    const std::scoped_lock lock(m_mutex);
    for (auto item = items.rbegin(); item != items.rend(); ++item) m_items.push_front(std::move(*item));
    m_changed.notify_one();
}

void ItemQueue::close() {
    const std::scoped_lock lock(m_mutex);
    m_isClosed = true;
    m_changed.notify_all();
}

std::vector<Item> ItemQueue::take(Admission::Amount limit, const std::stop_token& stop) {
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, stop, [this] { return m_isClosed || !m_items.empty(); });
    std::vector<Item> batch;
    for (int64_t bytes = 0; !m_items.empty() && !stop.stop_requested(); m_items.pop_front()) {
        bytes += m_items.front().lease.bytes();
        if (!batch.empty() && (bytes > limit.bytes || std::ssize(batch) == limit.items)) break;
        batch.push_back(std::move(m_items.front()));
    }
    // Workers wake one another, so that no more wake than there are batches.
    if (!m_items.empty()) m_changed.notify_one();
    return batch;
}

}  // namespace framemill::jobs
