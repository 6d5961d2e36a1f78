#include "ui/new_job/form_row.h"

#include <QBoxLayout>
#include <algorithm>

#include "ui/widgets/label.h"

namespace framemill::ui {

FormRow::FormRow(const QString& label, const std::vector<QWidget*>& controls)
    : m_first(controls.front()), m_note((new Label({}, TextStyle::Caption, Token::Muted))->wrapped()) {
    if (m_first->accessibleName().isEmpty()) m_first->setAccessibleName(label);
    Label* heading = (new Label(label))->wrapped();
    heading->setFixedWidth(scaled(108));
    heading->setMinimumHeight(controlHeight());

    auto* line = new QHBoxLayout;
    line->setSpacing(spacing::tiny + 2);
    for (QWidget* control : controls) line->addWidget(control);
    const auto grows = [](const QWidget* control) {
        return control->sizePolicy().horizontalPolicy() != QSizePolicy::Fixed;
    };
    if (std::ranges::none_of(controls, grows)) line->addStretch();
    line->addStrut(controlHeight());

    auto* column = new QVBoxLayout;
    column->setSpacing(spacing::tiny);
    column->addLayout(line);
    column->addWidget(m_note);
    auto* row = new QHBoxLayout(this);
    row->addWidget(heading, 0, Qt::AlignTop);
    row->addLayout(column, 1);
    m_note->hide();
}

void FormRow::setNote(const QString& text, Token color) {
    m_note->setText(text);
    m_note->setColor(color);
    m_note->setHidden(text.isEmpty());
    m_first->setAccessibleDescription(text);
}

ActionButton* ownedButton(QAction* action, ButtonLook look) {
    auto* button = new ActionButton(action, look);
    action->setParent(button);
    return button;
}

void discardChildren(QWidget& parent) {
    for (QWidget* child : parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        child->hide();
        child->deleteLater();
    }
}

QString sizeText(int width, int height) {
    return QString("%1 × %2").arg(width).arg(height);
}

}  // namespace framemill::ui
