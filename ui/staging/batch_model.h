#pragma once

#include <QAbstractTableModel>
#include <optional>
#include <vector>

#include "engine/jobs/staging.h"

namespace framemill::ui {

/// The batches, newest first. What each holds is filled in as it becomes known.
class BatchModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column { Name, Kind, Files, Size, Storage, Expiry, ColumnCount };

    struct Entry {
        jobs::Batch batch;
        std::optional<jobs::BatchContents> contents;
    };

    using QAbstractTableModel::QAbstractTableModel;

    void setBatches(const std::vector<jobs::Batch>& batches);
    void setContents(int row, const jobs::BatchContents& contents);
    /// Null for an invalid index.
    const Entry* entryAt(const QModelIndex& index) const;
    QModelIndex indexOf(const std::string& id) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString textOf(const Entry& entry, int column) const;

    std::vector<Entry> m_entries;
};

}  // namespace framemill::ui
