#include "ui/forms/form_parts.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QPainter>

#include "ui/base/text.h"
#include "ui/forms/value_controls.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

class Divider : public QWidget {
protected:
    void paintEvent(QPaintEvent*) override { QPainter(this).fillRect(rect(), colorOf(Token::Divider)); }
};

}  // namespace

QVBoxLayout* formColumn(QWidget* form) {
    auto* column = new QVBoxLayout(form);
    column->setContentsMargins(spacing::large, spacing::large, spacing::large, spacing::large);
    column->setSpacing(spacing::medium);
    return column;
}

Label* captionLabel(const QString& text, Token color) {
    return (new Label(text, TextStyle::Caption, color))->wrapped();
}

QWidget* labelled(const QString& label, QWidget* control) {
    auto* group = new QWidget;
    auto* column = new QVBoxLayout(group);
    column->setContentsMargins({});
    column->setSpacing(spacing::tiny);
    column->addWidget((new Label(label))->elided());
    column->addWidget(control);
    control->setAccessibleName(label);
    return group;
}

QComboBox* narrowComboBox() {
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(6);
    ignoreWheelUnlessFocused(box);
    return box;
}

QCheckBox* narrowCheckBox(const QString& text) {
    auto* box = new QCheckBox;
    const int room = sidePanelWidth() - scaled(84);
    box->setText(withoutMnemonic(box->fontMetrics().elidedText(text, Qt::ElideMiddle, room)));
    box->setAccessibleName(text);
    return box;
}

QWidget* divider(Qt::Orientation orientation) {
    auto* line = new Divider;
    orientation == Qt::Horizontal ? line->setFixedHeight(1) : line->setFixedWidth(1);
    return line;
}

}  // namespace framemill::ui
