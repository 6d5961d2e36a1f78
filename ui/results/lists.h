#pragma once

// What the lists of the Results page share.

#include <QAbstractListModel>
#include <QListView>
#include <functional>

namespace framemill::ui {

/// A list whose rows are all replaced at once. It is never reset, so its view stays where it was scrolled to.
class ReplacedListModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;
    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rowCount; }

protected:
    /// Calls `replace`, after which there are `count` rows.
    void replaceRows(int count, const std::function<void()>& replace);

private:
    int m_rowCount = 0;
};

/// Rows of a class's colour, a name, and a figure at the right. A row that can be checked is by a click
/// anywhere on it.
class ClassListView : public QListView {
public:
    /// The colour is Qt::DecorationRole.
    static constexpr int figureRole = Qt::UserRole;

    ClassListView();
};

}  // namespace framemill::ui
