#pragma once

// The controls that starting a job and restarting one have in common. In each, 0 stands for the default.

#include <QString>

class QDoubleSpinBox;
class QSpinBox;

namespace framemill::ui {

/// For Processing Timeout Hours.
QDoubleSpinBox* makeTimeoutBox(const QString& noLimit);
/// For Workers Per Machine.
QSpinBox* makeWorkersBox(const QString& automatic);

}  // namespace framemill::ui
