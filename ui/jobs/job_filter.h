#pragma once

#include <QSortFilterProxyModel>
#include <string>
#include <vector>

#include "ui/shell/job_list_model.h"

namespace framemill::ui {

/// The jobs that the list shows: those that run, those that wait in their order, then the rest, newest first.
class JobFilter : public QSortFilterProxyModel {
    Q_OBJECT
public:
    /// In the order of the tabs.
    enum class Group { All, Active, NeedsAttention, Done };

    JobFilter(JobListModel& jobs, QObject* parent);

    void setFilter(Group group, const QString& search);
    void setQueue(std::vector<std::string> ids);
    /// Null for an invalid index.
    const jobs::JobSummary* jobAt(const QModelIndex& index) const;

    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool canDropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                         const QModelIndex& parent) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

signals:
    /// A queued job was dropped on another.
    void moveWanted(const std::string& id, const std::string& placeOf);

protected:
    bool filterAcceptsRow(int row, const QModelIndex& parent) const override;
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;

private:
    JobListModel& m_jobs;
    Group m_group = Group::All;
    QString m_search;
    std::vector<std::string> m_queue;
};

}  // namespace framemill::ui
