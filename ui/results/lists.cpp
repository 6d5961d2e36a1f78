#include "ui/results/lists.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

#include "ui/theme/shapes.h"

namespace framemill::ui {
namespace {

class ClassDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {0, scaled(28)}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QStyle* style = option.widget->style();
        style->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
        if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
            paintFocusRing(*painter, option.rect);
        QRect rest = option.rect.adjusted(spacing::small, 0, -spacing::small, 0);
        const auto takeSquare = [&rest](int side) {
            const QRect square(rest.left(), rest.top() + (rest.height() - side) / 2, side, side);
            rest.setLeft(square.right() + 1 + spacing::small);
            return square;
        };
        if (const QVariant check = index.data(Qt::CheckStateRole); check.isValid()) {
            QStyleOptionViewItem box = option;
            box.rect = takeSquare(scaled(16));
            box.state = QStyle::State_Enabled | (check == Qt::Checked ? QStyle::State_On : QStyle::State_Off);
            style->drawPrimitive(QStyle::PE_IndicatorItemViewItemCheck, &box, painter, option.widget);
        }
        const auto color = index.data(Qt::DecorationRole).value<QColor>();
        paintPanel(*painter, takeSquare(scaled(10)), color, color.darker(130), 3);
        const int figureWidth = paintText(*painter, rest, index.data(ClassListView::figureRole).toString(),
                                          TextStyle::Body, Token::Muted, Qt::AlignRight);
        paintText(*painter, rest.adjusted(0, 0, -figureWidth - spacing::small, 0), index.data().toString());
    }

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem&,
                     const QModelIndex& index) override {
        const bool isClick = event->type() == QEvent::MouseButtonRelease;
        const bool isSpace =
            event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
        if (!index.flags().testFlag(Qt::ItemIsUserCheckable) || (!isClick && !isSpace)) return false;
        const bool wasChecked = index.data(Qt::CheckStateRole) == Qt::Checked;
        return model->setData(index, wasChecked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
    }
};

}  // namespace

void ReplacedListModel::replaceRows(int count, const std::function<void()>& replace) {
    const int before = m_rowCount;
    if (count < before) {
        beginRemoveRows({}, count, before - 1);
        m_rowCount = count;
        endRemoveRows();
    }
    replace();
    if (m_rowCount > 0) emit dataChanged(index(0), index(m_rowCount - 1));
    if (count > before) {
        beginInsertRows({}, before, count - 1);
        m_rowCount = count;
        endInsertRows();
    }
}

ClassListView::ClassListView() {
    setItemDelegate(new ClassDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

}  // namespace framemill::ui
