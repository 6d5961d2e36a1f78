#pragma once

#include <QWidget>

#include "ui/forms/field_spec.h"

namespace framemill::ui {

class Label;

/// Edits one JSON value with the control that suits it. The form supplies the label and the help; the control
/// has both for screen readers, and `field_<name>` for its objectName.
class ValueEditor : public QWidget {
    Q_OBJECT
public:
    /// Starts with the default.
    explicit ValueEditor(const FieldSpec& spec) : ValueEditor(spec, spec.defaultValue) {}
    ValueEditor(FieldSpec spec, Value value);

    const FieldSpec& spec() const { return m_spec; }
    /// The last that was set, or validly entered.
    const Value& value() const { return m_value; }
    /// Emits nothing. Setting the value that it has does not disturb typing.
    void setValue(const Value& value);
    /// False while what is typed is no value, which the editor then says beneath the control.
    bool isValid() const;

signals:
    /// By the user, with each keystroke that leaves a valid value.
    void edited(const framemill::Value& value);

private:
    void makeControl();

    FieldSpec m_spec;
    Value m_value;
    QWidget* m_control = nullptr;
    Label* m_complaint;
};

}  // namespace framemill::ui
