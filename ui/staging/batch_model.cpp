#include "ui/staging/batch_model.h"

#include <algorithm>
#include <cmath>

#include "ui/base/text.h"
#include "ui/theme/icons.h"

namespace framemill::ui {
namespace {

QString expiryOf(const jobs::Batch& batch) {
    constexpr double microsecondsInADay = 86'400e6;
    if (batch.expires == 0) return BatchModel::tr("Kept");
    const double days = double(batch.expires - jobs::timeOfDay()) / microsecondsInADay;
    if (days <= 0) return BatchModel::tr("When its job is done");
    return days < 1 ? BatchModel::tr("In %1").arg(durationText(days * 86'400))
                    : BatchModel::tr("In %Ln day(s)", nullptr, int(std::lround(days)));
}

QVariant alignmentOf(int column) {
    const bool isNumber = column == BatchModel::Files || column == BatchModel::Size;
    return QVariant::fromValue(Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft));
}

}  // namespace

void BatchModel::setBatches(const std::vector<jobs::Batch>& batches) {
    beginResetModel();
    m_entries.clear();
    for (const jobs::Batch& batch : batches) m_entries.push_back({batch});
    endResetModel();
}

void BatchModel::setContents(int row, const jobs::BatchContents& contents) {
    m_entries.at(row).contents = contents;
    emit dataChanged(index(row, Files), index(row, Storage));
}

const BatchModel::Entry* BatchModel::entryAt(const QModelIndex& index) const {
    return index.isValid() ? &m_entries.at(index.row()) : nullptr;
}

QModelIndex BatchModel::indexOf(const std::string& id) const {
    return index(int(std::ranges::find(m_entries, id, [](const Entry& entry) { return entry.batch.id; }) -
                     m_entries.begin()),
                 0);
}

int BatchModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : int(m_entries.size());
}

int BatchModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant BatchModel::data(const QModelIndex& index, int role) const {
    const Entry* entry = entryAt(index);
    if (!entry) return {};
    if (role == Qt::DisplayRole) return textOf(*entry, index.column());
    if (role == Qt::TextAlignmentRole) return alignmentOf(index.column());
    if (role == Qt::ToolTipRole) return plainToolTip(toQString(entry->batch.id));
    if (role != Qt::DecorationRole || index.column() != Name) return {};
    return iconOf(entry->batch.isOutput()                ? "results"
                  : entry->batch.contentType == "videos" ? "video"
                                                         : "image",
                  Token::Muted);
}

QString BatchModel::textOf(const Entry& entry, int column) const {
    const jobs::Batch& batch = entry.batch;
    if (column == Name) return toQString(batch.name);
    if (column == Expiry) return expiryOf(batch);
    if (column == Kind && batch.isOutput()) return batch.isCompressed() ? tr("Archive") : tr("Results");
    if (column == Kind) return batch.contentType == "videos" ? tr("Videos") : tr("Images");
    if (!entry.contents) return {};
    if (column == Files) return countText(entry.contents->files);
    if (column == Size) return bytesText(entry.contents->bytes);
    return entry.contents->isLinked ? tr("Linked") : tr("In the data folder");
}

QVariant BatchModel::headerData(int section, Qt::Orientation, int role) const {
    if (role == Qt::TextAlignmentRole) return alignmentOf(section);
    if (role != Qt::DisplayRole) return {};
    return QStringList{tr("Batch"), tr("Holds"), tr("Files"), tr("Size"), tr("Stored"), tr("Expires")}.value(
        section);
}

}  // namespace framemill::ui
