#pragma once

#include <QStyledItemDelegate>

namespace framemill::ui {

class JobCommands;
class JobFilter;

/// Paints a job as one calm row: what it is, its state, one bar and one button.
class JobRow : public QStyledItemDelegate {
    Q_OBJECT
public:
    JobRow(const JobFilter& jobs, const JobCommands& commands, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

    /// Where the button of the row at `row` is.
    static QRect buttonRect(const QRect& row);

private:
    const JobFilter& m_jobs;
    const JobCommands& m_commands;
};

}  // namespace framemill::ui
