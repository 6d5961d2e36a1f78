#include "ui/objects/object_feed.h"

#include "engine/base/errors.h"

namespace framemill::ui {
namespace {

void storeSetupChange(const results::ResultSet& results, const ObjectFeed::SetupChange& change) {
    objects::Setup setup = objects::withWorkflowShapes(objects::readSetup(results.outputFolder()), results);
    change(setup);
    objects::writeChangedSetup(results, std::move(setup));
}

void storeUnlessEmpty(const objects::ObjectSet& set, results::Change change) {
    if (!change.added.empty() || !change.withdrawn.empty())
        results::storeChange(set.results->outputFolder(), std::move(change));
}

std::vector<objects::ObjectIndex> objectsWithKeys(const objects::ObjectSet& set,
                                                  const std::vector<uint64_t>& keys) {
    const std::unordered_set<uint64_t> wanted(keys.begin(), keys.end());
    std::vector<objects::ObjectIndex> found;
    for (objects::ObjectIndex index = 0; index < std::ssize(set.objects); ++index)
        if (wanted.contains(set.objects[index].key)) found.push_back(index);
    if (found.empty())
        throw Refusal(ObjectFeed::tr("These objects are no longer among the job's.").toStdString());
    return found;
}

}  // namespace

ObjectFeed::ObjectFeed() {
    m_pause.setSingleShot(true);
    m_pause.setInterval(1000);
    connect(&m_pause, &QTimer::timeout, this, [this] {
        if (m_isStale) refresh();
    });
}

ObjectFeed::~ObjectFeed() {
    if (m_desk) m_desk->close();
}

void ObjectFeed::open(const ResultSource& source) {
    if (m_desk) m_desk->close();
    m_desk = std::make_shared<ObjectDesk>(source);
    m_set.reset();
    m_setup = {};
    m_filter = {};
    m_trouble.reset();
    m_progress = 0;
    m_asked = m_done = m_lastChange = 0;
    m_isTrying = m_isStale = false;
    ask({.looksForRows = true});
    emit opened();
    emit changed();
}

void ObjectFeed::refresh() {
    m_isStale = !isSettled() || m_pause.isActive();
    if (m_desk && !m_isStale) ask({.looksForRows = true});
}

bool ObjectFeed::isFiltered() const {
    return !m_filter.classes.empty() || !m_filter.folder.empty() || !m_filter.name.empty() || m_filter.from ||
           m_filter.until || m_filter.minConfidence > 0 || m_filter.maxConfidence < 1;
}

void ObjectFeed::setFilter(objects::Filter filter) {
    m_filter = std::move(filter);
    emit filterChanged();
}

bool ObjectFeed::changeSetup(const SetupChange& change) {
    if (!m_set) return false;
    objects::Setup changed = m_setup;
    change(changed);
    try {
        objects::checkSetup(changed);
    } catch (const Refusal&) {
        emit notStored(currentTrouble());
        return false;
    }
    m_setup = std::move(changed);
    store([change](const objects::ObjectSet& set) { storeSetupChange(*set.results, change); });
    emit setupChanged();
    return true;
}

void ObjectFeed::trySetup(const SetupChange& change) {
    if (!m_set) return;
    objects::Setup changed = m_setup;
    change(changed);
    m_isTrying = true;
    ask({.trial = std::move(changed)});
}

void ObjectFeed::endTrial() {
    store([](const objects::ObjectSet&) {});
}

void ObjectFeed::judge(std::vector<uint64_t> keys, results::Verdict verdict, const std::string& className) {
    const auto write = [keys, verdict, className](const objects::ObjectSet& set) {
        storeUnlessEmpty(set, objects::judge(set, objectsWithKeys(set, keys), verdict, className));
    };
    store(write, std::move(keys));
}

void ObjectFeed::correct(std::function<results::Change(const objects::ObjectSet&)> make) {
    store([make = std::move(make)](const objects::ObjectSet& set) { storeUnlessEmpty(set, make(set)); });
}

void ObjectFeed::undo() {
    store([](const objects::ObjectSet& set) { results::undoChange(set.results->outputFolder()); });
}

void ObjectFeed::store(std::function<void(const objects::ObjectSet&)> write, std::vector<uint64_t> keys) {
    if (!m_set) return;
    m_isTrying = false;
    ask({.store = std::move(write), .keys = std::move(keys)});
    m_lastChange = m_asked;
}

void ObjectFeed::ask(ObjectDesk::Errand errand) {
    ++m_asked;
    if (!m_desk->add(std::move(errand))) return;
    const auto work = [this, desk = m_desk](const Caller& caller) {
        const auto tell = [&](std::function<void()> action) {
            caller.post([this, asked = std::weak_ptr(desk), action = std::move(action)] {
                if (asked.lock() == m_desk) action();
            });
        };
        int toldPercent = 0;
        const auto progress = [&](double share) {
            if (std::exchange(toldPercent, int(share * 100)) == int(share * 100)) return;
            tell([this, share] {
                m_progress = share;
                if (!m_set) emit changed();
            });
        };
        desk->work({progress,
                    [&](const Trouble& trouble) { tell([this, trouble] { emit notStored(trouble); }); },
                    [&](const SharedObjects& set, const std::optional<Trouble>& trouble, int64_t done) {
                        tell([this, set, trouble, done] { take(set, trouble, done); });
                    }});
    };
    auto* owned = new OwnedTask(this);
    owned->task.start(
        work, [owned] { owned->deleteLater(); }, [owned](const Trouble&) { owned->deleteLater(); });
}

void ObjectFeed::take(SharedObjects set, std::optional<Trouble> trouble, int64_t done) {
    if (!m_set || m_done < m_lastChange) ++m_revision;
    m_done = done;
    m_trouble = std::move(trouble);
    if (set) m_set = std::move(set);
    m_pause.start();
    if (m_set && followsChanges() && !m_isTrying) {
        m_setup = m_set->setup;
        emit setupChanged();
    }
    emit changed();
}

}  // namespace framemill::ui
