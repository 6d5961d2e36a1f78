#pragma once

#include <map>

#include "engine/jobs/jobs.h"
#include "ui/forms/job_controls.h"
#include "ui/widgets/containers.h"

class QRadioButton;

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
    QWidget* makeField(const jobs::JobOption& option);
    void accept();

    QRadioButton* m_remaining;
    QRadioButton* m_all;
    JobControls m_controls;
    std::map<const jobs::JobOption*, QWidget*> m_fields;
    /// As the job has them.
    jobs::JobSettings m_settings;
};

}  // namespace framemill::ui
