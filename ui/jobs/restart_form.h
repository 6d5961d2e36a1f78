#pragma once

#include "engine/jobs/jobs.h"
#include "ui/widgets/containers.h"

class QComboBox;
class QDoubleSpinBox;
class QRadioButton;
class QSpinBox;

namespace framemill::ui {

/// What may change when a job is restarted.
class RestartForm : public Card {
    Q_OBJECT
public:
    RestartForm();
    /// Shows the form with the job's settings, and a timeout that should do if its own did not.
    void openFor(const jobs::JobSummary& job, const jobs::JobSettings& settings);

signals:
    void accepted(const framemill::jobs::JobOverrides& overrides, bool isFromTheBeginning);
    void closed();

private:
    void accept();

    QRadioButton* m_remaining;
    QRadioButton* m_all;
    QDoubleSpinBox* m_timeout;
    QSpinBox* m_workers;
    QComboBox* m_machineType;
};

}  // namespace framemill::ui
