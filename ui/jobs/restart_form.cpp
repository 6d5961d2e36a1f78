#include "ui/jobs/restart_form.h"

#include <QComboBox>
#include <QGridLayout>
#include <QRadioButton>
#include <QSpinBox>
#include <cmath>

#include "ui/base/text.h"
#include "ui/forms/job_controls.h"
#include "ui/forms/value_controls.h"
#include "ui/jobs/job_commands.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

RestartForm::RestartForm()
    : Card(tr("Restart")),
      m_remaining(new QRadioButton),
      m_all(new QRadioButton),
      m_timeout(makeTimeoutBox(tr("No limit"))),
      m_workers(makeWorkersBox(tr("Auto"))),
      m_machineType(new QComboBox) {
    m_remaining->setObjectName("restartRemaining");
    m_all->setObjectName("restartAll");
    ignoreWheelUnlessFocused(m_machineType);
    // In the order of MachineType.
    m_machineType->addItems({tr("Auto"), "CPU", "GPU"});

    auto* fields = new QGridLayout;
    fields->setVerticalSpacing(spacing::tiny);
    int column = 0;
    const auto addField = [&](QWidget* field, const char* name, const QString& title, const QString& help) {
        field->setObjectName(name);
        field->setAccessibleName(title);
        fields->addWidget(new Label(title), 0, column);
        fields->addWidget(field, 1, column);
        fields->addWidget((new Label(help, TextStyle::Caption, Token::Muted))->wrapped(), 2, column,
                          Qt::AlignTop);
        fields->setColumnStretch(column++, 1);
    };
    addField(m_timeout, "restartTimeout", "Processing Timeout Hours",
             tr("Machine time, summed over all machines"));
    addField(m_workers, "restartWorkers", "Workers Per Machine", tr("Fewer workers need less memory"));
    addField(m_machineType, "restartMachineType", tr("Machine type"),
             tr("Auto takes the GPU if there is one"));

    auto* choices = new QHBoxLayout;
    choices->addWidget(m_remaining);
    choices->addWidget(m_all);
    choices->addStretch();
    choices->addWidget(
        new ActionButton(makeAction(this, {"cancelRestart", tr("Cancel")}, [this] { emit closed(); })));
    const ActionSpec confirm{"confirmRestart", tr("Restart"), "restart", Qt::CTRL | Qt::Key_Return};
    choices->addWidget(
        new ActionButton(makeAction(this, confirm, [this] { accept(); }), ButtonLook::Primary));
    body()->addLayout(fields);
    body()->addLayout(choices);
    hide();
}

void RestartForm::openFor(const jobs::JobSummary& job, const jobs::JobSettings& settings) {
    m_remaining->setText(
        tr("What is left (%1)").arg(countText(job.inputs() - job.finishedInputs + job.failedImages)));
    m_all->setText(tr("All files (%1)").arg(countText(job.inputs())));
    m_remaining->setChecked(true);
    const double seconds =
        job.state == jobs::JobState::TimedOut ? proposedTimeoutSeconds(job) : settings.maxRuntimeSeconds;
    // Up to a hundredth, so that a few seconds do not become no limit.
    m_timeout->setValue(seconds > 0 ? std::ceil(seconds / 36) / 100 : 0);
    m_workers->setValue(settings.workersPerMachine);
    m_machineType->setCurrentIndex(int(settings.machineType));
    show();
    m_timeout->setFocus();
}

void RestartForm::accept() {
    m_timeout->interpretText();
    m_workers->interpretText();
    emit accepted({.machineType = jobs::MachineType(m_machineType->currentIndex()),
                   .workersPerMachine = m_workers->value(),
                   .maxRuntimeSeconds = m_timeout->value() * 3600},
                  m_all->isChecked());
}

}  // namespace framemill::ui
