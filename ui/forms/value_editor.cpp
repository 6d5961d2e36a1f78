#include "ui/forms/value_editor.h"

#include <QBoxLayout>

#include "engine/workflow/json.h"
#include "ui/base/text.h"
#include "ui/forms/value_controls.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

ValueEditor::ValueEditor(FieldSpec spec, Value value)
    : m_spec(std::move(spec)),
      m_value(std::move(value)),
      m_complaint((new Label({}, TextStyle::Caption, Token::Danger))->wrapped()) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(spacing::tiny);
    column->addWidget(m_complaint);
    makeControl();
}

void ValueEditor::setValue(const Value& value) {
    if (toJson(value) == toJson(m_value)) return;
    m_value = value;
    makeControl();
}

bool ValueEditor::isValid() const {
    return m_complaint->isHidden();
}

void ValueEditor::makeControl() {
    const auto accept = [this](const Value& value) {
        m_complaint->hide();
        m_value = value;
        emit edited(value);
    };
    const auto reject = [this](const QString& reason) {
        m_complaint->setText(reason);
        m_complaint->show();
    };
    QWidget* old = std::exchange(m_control, makeValueControl(m_spec, m_value, {accept, reject}));
    m_control->setObjectName("field_" + toQString(m_spec.name));
    m_control->setAccessibleName(m_spec.label());
    m_control->setAccessibleDescription(m_spec.help);
    m_control->setToolTip(plainToolTip(m_spec.help));
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, m_control);
    setFocusProxy(m_control);
    m_complaint->hide();
    if (!old) return;
    setTabOrder(old, m_control);
    if (old->hasFocus()) m_control->setFocus();
    old->blockSignals(true);
    old->hide();
    old->deleteLater();  // Its own signal may have led here.
}

}  // namespace framemill::ui
