#pragma once

#include <QObject>
#include <QTimer>

#include "engine/browse/job_workflow.h"
#include "engine/browse/selection.h"
#include "ui/results/serial_task.h"

namespace framemill {

/// Where a job's results and inputs are: see ResultSet.
struct ResultSource {
    std::filesystem::path dataFolder;
    std::string jobId;
    /// Empty unless the user has located them elsewhere.
    std::filesystem::path movedOutput;
    std::filesystem::path movedInput;

    std::string jobOrPath() const { return movedOutput.empty() ? jobId : movedOutput.string(); }
    bool operator==(const ResultSource&) const = default;
};

/// Keeps a selection of one job's results up to date with its rows and with the user's query.
class ResultFeed : public QObject {
    Q_OBJECT
public:
    ResultFeed();

    /// Forgets all, and reads these from their beginning.
    void open(ResultSource source);
    /// Looks for new rows, though not more than once a second.
    void refresh();
    void setQuery(ResultQuery query);

    const ResultSource& source() const { return m_source; }
    const ResultQuery& query() const { return m_query; }
    /// Both are null until there is something to show. The selection may lag behind the query.
    const std::shared_ptr<const Selection>& selection() const { return m_selection; }
    const std::shared_ptr<const JobWorkflow>& workflow() const { return m_workflow; }
    /// Why the last reading failed, if it did.
    const std::optional<Trouble>& trouble() const { return m_trouble; }

signals:
    void changed();

private:
    void read();
    void select();
    void fail(const Trouble& trouble);

    ResultSource m_source;
    ResultQuery m_query;
    std::shared_ptr<const ResultIndex> m_index;
    std::shared_ptr<const Selection> m_selection;
    std::shared_ptr<const JobWorkflow> m_workflow;
    std::optional<Trouble> m_trouble;

    bool m_isStale = false;
    QTimer m_pause;
    BackgroundTask m_reading;
    SerialTask m_selecting;
};

}  // namespace framemill
