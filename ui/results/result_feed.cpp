#include "ui/results/result_feed.h"

#include "engine/jobs/job_details.h"

namespace framemill::ui {

results::ResultSet ResultSource::open() const {
    return jobs::openResults(dataFolder, movedOutput.empty() ? jobId : movedOutput.string(), movedInput);
}

ResultFeed::ResultFeed() {
    m_pause.setSingleShot(true);
    m_pause.setInterval(1000);
    connect(&m_pause, &QTimer::timeout, this, [this] {
        if (m_isStale) refresh();
    });
}

void ResultFeed::open(ResultSource source) {
    m_source = std::move(source);
    m_query = {.order = m_query.order};
    m_index.reset();
    m_selection.reset();
    m_workflow.reset();
    m_trouble.reset();
    m_selecting.cancel();
    read();
    emit changed();
}

void ResultFeed::refresh() {
    m_isStale = true;
    if (!m_reading.isRunning() && !m_pause.isActive()) read();
}

void ResultFeed::setQuery(results::ResultQuery query) {
    if (query == m_query) return;
    m_query = std::move(query);
    select();
}

void ResultFeed::read() {
    m_isStale = m_hasFoundRows = false;
    const auto take = [this](std::shared_ptr<const results::ResultIndex> index) {
        m_index = std::move(index);
        m_trouble.reset();
        select();
    };
    const auto work = [this, take, source = m_source, earlier = m_index,
                       hasWorkflow = m_workflow != nullptr](const Caller& caller) {
        if (!hasWorkflow)
            caller.post([this, workflow = std::make_shared<plan::JobWorkflow>(
                                   source.dataFolder, source.jobId)] { m_workflow = workflow; });
        // When the rows are read anew, as after the job has put them in order, the old ones stay meanwhile.
        std::function<void(results::ResultIndex)> partial;
        if (!earlier)
            partial = [&](results::ResultIndex index) {
                caller.post([take, shared = freedInBackground(std::move(index))] { take(shared); });
            };
        auto results = std::make_shared<results::ResultSet>(source.open());
        caller.post([this] { m_hasFoundRows = true; });
        return freedInBackground(
            results::indexResults(std::move(results), earlier.get(), partial, caller.stop()));
    };
    const auto done = [this, take](std::shared_ptr<const results::ResultIndex> index) {
        take(std::move(index));
        m_pause.start();
    };
    m_reading.start(work, done, [this](const Trouble& trouble) { fail(trouble); });
}

void ResultFeed::select() {
    if (!m_index) return;
    m_selecting.request(
        [index = m_index, query = m_query](const std::stop_token& stop) {
            return std::make_shared<const results::Selection>(results::selectResults(index, query, stop));
        },
        [this](std::shared_ptr<const results::Selection> selection) {
            m_selection = std::move(selection);
            emit changed();
        },
        [this](const Trouble& trouble) { fail(trouble); });
}

void ResultFeed::fail(const Trouble& trouble) {
    m_trouble = trouble;
    m_pause.start();
    emit changed();
}

}  // namespace framemill::ui
