#pragma once

#include <QObject>
#include <QTimer>

#include "engine/results/summary/filter.h"
#include "ui/objects/object_desk.h"

namespace framemill::ui {

using SharedObjects = std::shared_ptr<const objects::ObjectSet>;

/// The objects behind a number.
struct ObjectChoice {
    /// What the number says, in the user's words.
    QString title;
    SharedObjects set;
    /// Gives indexes of `set`. Not for the window's thread.
    std::function<std::vector<objects::ObjectIndex>()> find;
    /// The number counts their events.
    bool isOfEvents = false;
};

/// Keeps one job's objects up to date with its rows and with the user's corrections and setup, and stores
/// those. For the window's thread, which it never keeps waiting.
class ObjectFeed : public QObject {
    Q_OBJECT
public:
    using SetupChange = std::function<void(objects::Setup&)>;

    ObjectFeed();
    ~ObjectFeed() override;

    /// Forgets all, and reads these.
    void open(const ResultSource& source);
    /// Looks for new rows and others' corrections, though not more than once a second.
    void refresh();

    /// Null until there is something to show.
    const SharedObjects& set() const { return m_set; }
    /// Whether set() follows all that was asked for.
    bool isSettled() const { return m_done == m_asked; }
    /// Whether it follows all corrections and changes to the setup, while new rows may be on their way.
    bool followsChanges() const { return m_done >= m_lastChange; }
    /// Grows with each correction or change to the setup that set() follows.
    int64_t revision() const { return m_revision; }
    /// The share of the rows that the first reading has behind it.
    double progress() const { return m_progress; }
    /// Why the last reading failed, if it did.
    const std::optional<Trouble>& trouble() const { return m_trouble; }

    const objects::Filter& filter() const { return m_filter; }
    bool isFiltered() const;
    void setFilter(objects::Filter filter);

    // These do nothing without a set().

    /// As set()'s, but with the changes that are yet to be counted.
    const objects::Setup& setup() const { return m_setup; }
    /// False, after notStored(), if nothing can be counted with the result.
    bool changeSetup(const SetupChange& change);
    /// Counts with the change but does not store it, as while a line is dragged. The next change ends that.
    void trySetup(const SetupChange& change);
    void endTrial();
    /// `keys` are Object::keys.
    void judge(std::vector<uint64_t> keys, results::Verdict verdict, const std::string& className = "");
    /// `make` is called off the window's thread, with objects that follow all earlier corrections.
    void correct(std::function<results::Change(const objects::ObjectSet&)> make);
    void undo();
    bool canUndo() const { return m_set && (!followsChanges() || m_set->corrections->canUndo()); }

signals:
    /// It has forgotten all.
    void opened();
    /// The set, the progress or the trouble.
    void changed();
    void filterChanged();
    void setupChanged();
    void notStored(const framemill::ui::Trouble& trouble);

private:
    void ask(ObjectDesk::Errand errand);
    void store(std::function<void(const objects::ObjectSet&)> write, std::vector<uint64_t> keys = {});
    void take(SharedObjects set, std::optional<Trouble> trouble, int64_t done);

    std::shared_ptr<ObjectDesk> m_desk;
    SharedObjects m_set;
    objects::Setup m_setup;
    objects::Filter m_filter;
    std::optional<Trouble> m_trouble;
    double m_progress = 0;

    /// Numbers of errands.
    int64_t m_asked = 0;
    int64_t m_done = 0;
    int64_t m_lastChange = 0;
    int64_t m_revision = 0;
    bool m_isTrying = false;
    bool m_isStale = false;
    QTimer m_pause;
};

}  // namespace framemill::ui
