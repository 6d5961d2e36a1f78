#pragma once

#include <QString>
#include <functional>

#include "ui/forms/field_spec.h"

class QDoubleSpinBox;
class QWidget;

namespace framemill::ui {

/// Where a control reports what the user does.
struct ControlListener {
    std::function<void(const Value&)> accept;
    /// What stands in the control is no value; the text says why.
    std::function<void(const QString&)> reject;
};

/// The control that suits `spec`, showing `value`. A value that it could not show as it is gets a text box
/// for JSON instead, so that looking at a value never changes it.
QWidget* makeValueControl(const FieldSpec& spec, const Value& value, const ControlListener& listener);

/// Shows as many decimals as its number has. Emptied, it goes to its special value, if it has one.
QDoubleSpinBox* makeNumberBox();

/// Has the wheel scroll the form, and not change the control that happens to pass under the pointer.
void ignoreWheelUnlessFocused(QWidget* control);

}  // namespace framemill::ui
