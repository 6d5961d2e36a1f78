#pragma once

#include <QListWidget>
#include <vector>

#include "ui/theme/theme.h"

namespace framemill::ui {

struct ListRow {
    /// Unique in its list; empty for a heading.
    QString key;
    QString title;
    /// A second line, if not empty.
    QString detail;
    /// A file of resources/icons.
    QString icon;
    Token iconColor = Token::Muted;
    /// A few words at the right.
    QString note;
    /// The tool tip. Default: the title and the detail.
    QString help;
};

/// Up to some hundreds of rows under headings, of which one is current.
class GroupedList : public QListWidget {
    Q_OBJECT
public:
    /// `name` is the objectName.
    GroupedList(const char* name, const QString& accessibleName);

    /// Keeps the current key and the scrolling. Neither this nor setCurrentKey() emits keyChosen().
    void setRows(std::vector<ListRow> rows);
    const std::vector<ListRow>& rows() const { return m_rows; }
    /// Empty if no row is current.
    QString currentKey() const;
    void setCurrentKey(const QString& key);
    /// -1 if there is none.
    int rowOf(const QString& key) const;

signals:
    void keyChosen(const QString& key);

private:
    std::vector<ListRow> m_rows;
    bool m_isSetting = false;
};

}  // namespace framemill::ui
