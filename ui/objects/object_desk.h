#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <unordered_set>

#include "engine/results/objects/objects.h"
#include "ui/results/result_feed.h"

namespace framemill::ui {

namespace objects = results::objects;

/// Carries out what the user asks of one job's objects, in order and off the window's thread, and reads them
/// again after each round of errands. What was added is stored even if the window closes meanwhile.
class ObjectDesk {
public:
    /// One of its members is set.
    struct Errand {
        bool looksForRows = false;
        /// Writes to the output folder, given objects that follow all earlier errands.
        std::function<void(const objects::ObjectSet&)> store;
        /// Counts with this, until another errand stores something.
        std::optional<objects::Setup> trial;
        /// The Object::keys that `store` is about, if it is about nothing else. It then need not wait for
        /// a recount of others.
        std::vector<uint64_t> keys;
    };

    struct Listener {
        std::function<void(double share)> progress;
        std::function<void(const Trouble&)> notStored;
        /// After a round, with the number of errands that are done by now. One of the two is given.
        std::function<void(std::shared_ptr<const objects::ObjectSet>, std::optional<Trouble>, int64_t done)>
            read;
    };

    explicit ObjectDesk(ResultSource source) : m_source(std::move(source)) {}

    /// True if nobody is at work, so that the caller must have work() called.
    bool add(Errand errand);
    /// Until no errand is left. The listener is called on this thread.
    void work(const Listener& listener);
    /// Nobody wants to see the objects any more.
    void close() { m_closed.request_stop(); }

private:
    std::deque<Errand> takeErrands();
    void store(const Errand& errand);
    void read(const objects::ObjectReader::Options& options);

    const ResultSource m_source;
    std::stop_source m_closed;
    std::mutex m_mutex;
    std::deque<Errand> m_errands;
    bool m_isAtWork = false;

    // For whoever is at work.
    objects::ObjectReader m_reader;
    std::shared_ptr<const results::ResultSet> m_results;
    std::shared_ptr<const objects::ObjectSet> m_set;
    std::optional<objects::Setup> m_trial;
    /// What has been stored since `m_set` was read.
    std::unordered_set<uint64_t> m_changedKeys;
    bool m_hasOtherChanges = false;
    int64_t m_done = 0;
};

}  // namespace framemill::ui
