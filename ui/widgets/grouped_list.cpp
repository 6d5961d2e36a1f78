#include "ui/widgets/grouped_list.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"

namespace framemill::ui {
namespace {

class RowPainter : public QStyledItemDelegate {
public:
    explicit RowPainter(GroupedList* list) : QStyledItemDelegate(list), m_list(list) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override {
        const ListRow row = rowAt(index);
        if (row.key.isEmpty()) return {1, scaled(index.row() == 0 ? 26 : 34)};
        return {1, scaled(row.detail.isEmpty() ? 32 : 50)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const ListRow row = rowAt(index);
        const QRect panel = option.rect.adjusted(cornerRadius, 1, -cornerRadius, -1);
        QRect text = panel.adjusted(spacing::small, 0, -spacing::small, 0);
        if (row.key.isEmpty()) {
            text.setTop(text.bottom() - scaled(22));
            paintText(*painter, text, row.title, TextStyle::Caption, Token::Muted);
            return;
        }
        if (option.state & QStyle::State_Selected)
            paintPanel(*painter, panel, colorOf(Token::Selection));
        else if (option.state & QStyle::State_MouseOver)
            paintPanel(*painter, panel, tintOf(Token::Text, 0.04));
        if ((option.state & QStyle::State_HasFocus) && (option.state & QStyle::State_KeyboardFocusChange))
            paintFocusRing(*painter, panel);

        const int side = scaled(16);
        iconOf(row.icon, row.iconColor)
            .paint(painter, text.left(), text.center().y() - side / 2 + 1, side, side);
        text.setLeft(text.left() + side + scaled(10));
        const int line = scaled(18);
        QRect first = row.detail.isEmpty()
                          ? text
                          : QRect(text.left(), text.center().y() - line + 1, text.width(), line);
        paintText(*painter, first.translated(0, line), row.detail, TextStyle::Caption, Token::Muted);
        if (!row.note.isEmpty())
            first.setRight(first.right() - spacing::small -
                           paintText(*painter, first.adjusted(first.width() / 2, 0, 0, 0), row.note,
                                     TextStyle::Caption, Token::Muted, Qt::AlignRight));
        paintText(*painter, first, row.title, row.detail.isEmpty() ? TextStyle::Body : TextStyle::Strong);
    }

private:
    ListRow rowAt(const QModelIndex& index) const {
        return index.row() < std::ssize(m_list->rows()) ? m_list->rows()[size_t(index.row())] : ListRow();
    }

    const GroupedList* m_list;
};

}  // namespace

GroupedList::GroupedList(const char* name, const QString& accessibleName) {
    setObjectName(name);
    setAccessibleName(accessibleName);
    setItemDelegate(new RowPainter(this));
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListWidget::currentRowChanged, this, [this] {
        if (!m_isSetting && !currentKey().isEmpty()) emit keyChosen(currentKey());
    });
}

void GroupedList::setRows(std::vector<ListRow> rows) {
    const QScopedValueRollback setting(m_isSetting, true);
    const QString current = currentKey();
    m_rows = std::move(rows);
    // Items are reused, since this may be called in answer to a click on one.
    while (count() > std::ssize(m_rows)) delete takeItem(count() - 1);
    while (count() < std::ssize(m_rows)) addItem(QString());
    for (int index = 0; const ListRow& row : m_rows) {
        QListWidgetItem* shown = item(index++);
        const QString words = QStringList{row.title, row.detail, row.note}.join('\n').trimmed();
        shown->setText(row.title);
        shown->setData(Qt::AccessibleTextRole, words);
        shown->setToolTip(plainToolTip(row.help.isEmpty() ? words : row.help));
        shown->setFlags(row.key.isEmpty() ? Qt::NoItemFlags : Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    }
    scheduleDelayedItemsLayout();
    if (currentKey() != current) setCurrentKey(current);
}

QString GroupedList::currentKey() const {
    return currentRow() < 0 || currentRow() >= std::ssize(m_rows) ? QString()
                                                                  : m_rows[size_t(currentRow())].key;
}

void GroupedList::setCurrentKey(const QString& key) {
    const QScopedValueRollback setting(m_isSetting, true);
    setCurrentRow(rowOf(key), QItemSelectionModel::ClearAndSelect);
}

int GroupedList::rowOf(const QString& key) const {
    const auto found = std::ranges::find(m_rows, key, &ListRow::key);
    return key.isEmpty() || found == m_rows.end() ? -1 : int(found - m_rows.begin());
}

}  // namespace framemill::ui
