#include "ui/forms/job_controls.h"

#include <QSpinBox>

#include "ui/forms/value_controls.h"

namespace framemill::ui {
namespace {

/// Takes fine decimals, and shows no more of them than the number has.
struct HoursBox : QDoubleSpinBox {
    QString textFromValue(double hours) const override {
        return locale()
            .toString(hours, 'f', QLocale::FloatingPointShortest)
            .remove(locale().groupSeparator());
    }
};

}  // namespace

QDoubleSpinBox* makeTimeoutBox(const QString& noLimit) {
    auto* box = new HoursBox;
    box->setDecimals(4);
    box->setRange(0, 100'000);
    box->setSpecialValueText(noLimit);
    ignoreWheelUnlessFocused(box);
    return box;
}

QSpinBox* makeWorkersBox(const QString& automatic) {
    auto* box = new QSpinBox;
    box->setRange(0, 1024);
    box->setSpecialValueText(automatic);
    ignoreWheelUnlessFocused(box);
    return box;
}

}  // namespace framemill::ui
