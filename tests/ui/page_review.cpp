#include <QAbstractItemView>
#include <QAccessible>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QTabBar>

#include "tests/ui/test_window.h"
#include "ui/theme/flat_style.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

QString describe(const QWidget& widget) {
    return QString("%1 %2 \"%3\"")
        .arg(widget.metaObject()->className(), widget.objectName(), widget.property("text").toString());
}

/// Such as the line edit within a spin box, for which its owner speaks.
bool isPartOfControl(const QWidget& widget) {
    const QWidget* parent = widget.parentWidget();
    return parent->focusProxy() == &widget || widget.focusProxy() != nullptr ||
           parent->inherits("QLineEdit") || parent->inherits("QTabBar") || widget.inherits("QHeaderView");
}

bool isUnnamed(QWidget& widget) {
    if ((widget.focusPolicy() & Qt::TabFocus) == 0 || isPartOfControl(widget)) return false;
    // A combo box gives its value as its name, and its label as a relation.
    const QAccessibleInterface* spoken = QAccessible::queryAccessibleInterface(&widget);
    if (widget.inherits("QComboBox"))
        return widget.accessibleName().isEmpty() && spoken->relations(QAccessible::Label).isEmpty();
    return spoken->text(QAccessible::Name).isEmpty();
}

bool isClipped(const QWidget& widget) {
    if (const auto* area = qobject_cast<const QScrollArea*>(&widget))
        return area->horizontalScrollBarPolicy() == Qt::ScrollBarAlwaysOff && area->widget() &&
               area->widget()->width() > area->viewport()->width();
    const auto* label = qobject_cast<const QLabel*>(&widget);
    if (widget.property("text").toString().isEmpty() || (!label && !widget.inherits("QAbstractButton")))
        return false;
    const bool scrolls = qobject_cast<const QScrollArea*>(widget.parentWidget()->parentWidget()) &&
                         !widget.parentWidget()->layout();
    if (!scrolls && !widget.parentWidget()->rect().contains(widget.geometry())) return true;
    if (label && label->wordWrap()) return label->heightForWidth(label->width()) > label->height();
    const auto* ours = qobject_cast<const Label*>(&widget);
    return widget.sizeHint().width() > widget.width() && !(ours && ours->isElided());
}

bool mayShowMarkup(const QWidget& widget) {
    const auto* label = qobject_cast<const QLabel*>(&widget);
    return label && !label->text().isEmpty() && label->textFormat() != Qt::PlainText;
}

bool isDisabledInSilence(const QWidget& widget) {
    return widget.inherits("QPushButton") && widget.testAttribute(Qt::WA_ForceDisabled) &&
           widget.toolTip().isEmpty();
}

}  // namespace

QStringList faultsOf(const QWidget& window) {
    // A background task may just have added a notice. Each round lays out one more level above it.
    constexpr int deepestNesting = 10;
    for (int round = 0; round < deepestNesting; ++round)
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    QStringList faults;
    int primaryButtons = 0;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (!widget->isVisible() || widget->isWindow()) continue;
        if (isUnnamed(*widget)) faults << describe(*widget) + " has no accessible name";
        if (isClipped(*widget)) faults << describe(*widget) + " is clipped";
        if (mayShowMarkup(*widget)) faults << describe(*widget) + " is not plain text";
        if (isDisabledInSilence(*widget)) faults << describe(*widget) + " does not say why it is disabled";
        if (widget->property(primaryProperty).toBool()) ++primaryButtons;
    }
    if (primaryButtons > 1) faults << "there is more than one primary button";
    return faults;
}

}  // namespace framemill::ui
