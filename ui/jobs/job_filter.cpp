#include "ui/jobs/job_filter.h"

#include <QMimeData>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/jobs/job_words.h"

namespace framemill::ui {
namespace {

constexpr const char* jobMimeType = "application/x-framemill-job";

bool isIn(JobFilter::Group group, const jobs::JobSummary& job) {
    switch (group) {
    case JobFilter::Group::Active: return jobs::isActive(job.state) || job.state == jobs::JobState::Paused;
    case JobFilter::Group::NeedsAttention: return needsAttention(job);
    case JobFilter::Group::Done: return job.state == jobs::JobState::Done;
    case JobFilter::Group::All: break;
    }
    return true;
}

}  // namespace

JobFilter::JobFilter(JobListModel& jobs, QObject* parent) : QSortFilterProxyModel(parent), m_jobs(jobs) {
    setSourceModel(&jobs);
    sort(0);
}

void JobFilter::setFilter(Group group, const QString& search) {
    beginFilterChange();
    m_group = group;
    m_search = search.trimmed();
    endFilterChange();
}

void JobFilter::setQueue(std::vector<std::string> ids) {
    if (ids == m_queue) return;
    m_queue = std::move(ids);
    invalidate();
}

const jobs::JobSummary* JobFilter::jobAt(const QModelIndex& index) const {
    return index.isValid() ? &m_jobs.all().at(mapToSource(index).row()) : nullptr;
}

QVariant JobFilter::data(const QModelIndex& index, int role) const {
    const jobs::JobSummary* job = jobAt(index);
    if (job && role == Qt::AccessibleTextRole)
        return QStringList{titleOf(*job), JobWords::lookOf(job->state).word, percentText(job->progress),
                           JobWords::statusOf(*job), JobWords::subtitleOf(*job)}
            .join(", ");
    if (job && role == Qt::ToolTipRole) return plainToolTip(titleOf(*job) + '\n' + displayPath(job->input));
    return QSortFilterProxyModel::data(index, role);
}

Qt::ItemFlags JobFilter::flags(const QModelIndex& index) const {
    const jobs::JobSummary* job = jobAt(index);
    const bool waits = job && job->state == jobs::JobState::Queued;
    return QSortFilterProxyModel::flags(index) |
           (waits ? Qt::ItemIsDragEnabled | Qt::ItemIsDropEnabled : Qt::NoItemFlags);
}

QStringList JobFilter::mimeTypes() const {
    return {jobMimeType};
}

QMimeData* JobFilter::mimeData(const QModelIndexList& indexes) const {
    if (indexes.isEmpty()) return nullptr;
    auto* data = new QMimeData;
    data->setData(jobMimeType, QByteArray::fromStdString(jobAt(indexes.front())->id));
    return data;
}

bool JobFilter::canDropMimeData(const QMimeData* data, Qt::DropAction, int, int,
                                const QModelIndex& parent) const {
    return data->hasFormat(jobMimeType) && flags(parent).testFlag(Qt::ItemIsDropEnabled);
}

bool JobFilter::dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                             const QModelIndex& parent) {
    if (!canDropMimeData(data, action, row, column, parent)) return false;
    emit moveWanted(data->data(jobMimeType).toStdString(), jobAt(parent)->id);
    return true;
}

bool JobFilter::filterAcceptsRow(int row, const QModelIndex&) const {
    const jobs::JobSummary& job = m_jobs.all().at(row);
    const auto matches = [&](std::string_view text) {
        return toQString(text).contains(m_search, Qt::CaseInsensitive);
    };
    return isIn(m_group, job) &&
           (m_search.isEmpty() || matches(job.name) || matches(job.id) || matches(job.input.native()));
}

bool JobFilter::lessThan(const QModelIndex& left, const QModelIndex& right) const {
    const auto rankOf = [this](const QModelIndex& index) {
        const jobs::JobSummary& job = m_jobs.all().at(index.row());
        if (job.state == jobs::JobState::Queued)
            return std::pair(1, int64_t(std::ranges::find(m_queue, job.id) - m_queue.begin()));
        return std::pair(jobs::isActive(job.state) ? 0 : 2, -job.created);
    };
    return rankOf(left) < rankOf(right);
}

}  // namespace framemill::ui
