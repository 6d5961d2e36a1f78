#include "ui/shell/job_list_model.h"

#include <algorithm>

#include "engine/jobs/jobs.h"
#include "ui/base/text.h"

using namespace std::chrono_literals;

namespace framemill::ui {

JobListModel::JobListModel(const std::filesystem::path& dataFolder)
    : m_watcher([this, dataFolder](const std::stop_token& stop) {
          jobs::watchJobs(dataFolder, 250ms, stop, [this](jobs::JobChanges changes) {
              const auto applyThem = [this, changes = std::move(changes)] { apply(changes); };
              QMetaObject::invokeMethod(this, applyThem, Qt::QueuedConnection);
          });
      }) {}

int JobListModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : int(m_jobs.size());
}

QVariant JobListModel::data(const QModelIndex& index, int role) const {
    return index.isValid() && role == Qt::DisplayRole ? titleOf(m_jobs.at(index.row())) : QVariant();
}

const jobs::JobSummary* JobListModel::find(const std::string& id) const {
    const int row = rowOf(id);
    return row < rowCount() ? &m_jobs[row] : nullptr;
}

int JobListModel::rowOf(const std::string& id) const {
    return int(std::ranges::find(m_jobs, id, &jobs::JobSummary::id) - m_jobs.begin());
}

// Never a reset, so that views keep their selection and their place.
void JobListModel::apply(const jobs::JobChanges& changes) {
    for (const std::string& id : changes.removed) {
        const int row = rowOf(id);
        beginRemoveRows({}, row, row);
        m_jobs.erase(m_jobs.begin() + row);
        endRemoveRows();
    }
    std::vector<jobs::JobSummary> added;
    for (const jobs::JobSummary& job : changes.changed) {
        if (const int row = rowOf(job.id); row < rowCount()) {
            m_jobs[row] = job;
            emit dataChanged(index(row), index(row));
        } else {
            added.push_back(job);
        }
    }
    if (!added.empty()) {
        beginInsertRows({}, 0, int(added.size()) - 1);
        m_jobs.insert(m_jobs.begin(), added.begin(), added.end());
        endInsertRows();
    }
    m_isLoaded = true;
    m_error = toQString(changes.error);
    emit refreshed();
}

QString titleOf(const jobs::JobSummary& job) {
    return toQString(job.name.empty() ? job.id : job.name);
}

}  // namespace framemill::ui
