#include "ui/objects/object_desk.h"

#include <algorithm>

namespace framemill::ui {

bool ObjectDesk::add(Errand errand) {
    const std::lock_guard lock(m_mutex);
    m_errands.push_back(std::move(errand));
    return !std::exchange(m_isAtWork, true);
}

std::deque<ObjectDesk::Errand> ObjectDesk::takeErrands() {
    const std::lock_guard lock(m_mutex);
    m_isAtWork = !m_errands.empty();
    return std::exchange(m_errands, {});
}

void ObjectDesk::work(const Listener& listener) {
    for (std::deque<Errand> errands; !(errands = takeErrands()).empty();) {
        for (const Errand& errand : errands) {
            if (errand.trial) m_trial = errand.trial;
            try {
                if (errand.store) store(errand);
            } catch (const std::exception&) {
                listener.notStored(currentTrouble());
            }
        }
        m_done += std::ssize(errands);
        if (m_closed.stop_requested()) continue;
        try {
            if (!m_results || std::ranges::any_of(errands, &Errand::looksForRows))
                m_results = std::make_shared<results::ResultSet>(m_source.open());
            read({m_trial, listener.progress, m_closed.get_token()});
            listener.read(m_set, std::nullopt, m_done);
        } catch (const std::exception&) {
            listener.read(nullptr, currentTrouble(), m_done);
        }
    }
}

void ObjectDesk::store(const Errand& errand) {
    m_trial.reset();
    const auto isChanged = [this](uint64_t key) { return m_changedKeys.contains(key); };
    if (m_hasOtherChanges ||
        (errand.keys.empty() ? !m_changedKeys.empty() : std::ranges::any_of(errand.keys, isChanged)))
        read({});
    m_hasOtherChanges = errand.keys.empty();
    m_changedKeys.insert(errand.keys.begin(), errand.keys.end());
    errand.store(*m_set);
}

void ObjectDesk::read(const objects::ObjectReader::Options& options) {
    m_set = freedInBackground(m_reader.read(m_results, options));
    m_changedKeys.clear();
    m_hasOtherChanges = false;
}

}  // namespace framemill::ui
