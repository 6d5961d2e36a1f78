#pragma once

#include <QObject>
#include <QTimer>

#include "engine/plan/job_workflow.h"
#include "engine/results/browse/selection.h"
#include "engine/results/result_set.h"
#include "ui/results/serial_task.h"

namespace framemill::ui {

/// Where a job's results and inputs are: see jobs::openResults().
struct ResultSource {
    std::filesystem::path dataFolder;
    std::string jobId;
    /// Empty unless the user has located them elsewhere.
    std::filesystem::path movedOutput;
    std::filesystem::path movedInput;

    /// Not for the window's thread.
    results::ResultSet open() const;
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
    void setQuery(results::ResultQuery query);

    const ResultSource& source() const { return m_source; }
    const results::ResultQuery& query() const { return m_query; }
    /// Both are null until there is something to show. The selection may lag behind the query.
    const std::shared_ptr<const results::Selection>& selection() const { return m_selection; }
    const std::shared_ptr<const plan::JobWorkflow>& workflow() const { return m_workflow; }
    /// Why the last reading failed, if it did.
    const std::optional<Trouble>& trouble() const { return m_trouble; }
    /// Whether that reading got as far as opening the rows.
    bool hasFoundRows() const { return m_hasFoundRows; }

signals:
    void changed();

private:
    void read();
    void select();
    void fail(const Trouble& trouble);

    ResultSource m_source;
    results::ResultQuery m_query;
    std::shared_ptr<const results::ResultIndex> m_index;
    std::shared_ptr<const results::Selection> m_selection;
    std::shared_ptr<const plan::JobWorkflow> m_workflow;
    std::optional<Trouble> m_trouble;

    bool m_hasFoundRows = false;
    bool m_isStale = false;
    QTimer m_pause;
    BackgroundTask m_reading;
    SerialTask m_selecting;
};

}  // namespace framemill::ui
