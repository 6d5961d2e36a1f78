#include "ui/jobs/restart_form.h"

#include <QApplication>
#include <QBoxLayout>
#include <QRadioButton>

#include "ui/base/text.h"
#include "ui/jobs/job_commands.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

RestartForm::RestartForm() : Card(tr("Restart")), m_remaining(new QRadioButton), m_all(new QRadioButton) {
    m_remaining->setObjectName("restartRemaining");
    m_all->setObjectName("restartAll");
    auto* fields = new QHBoxLayout;
    for (const jobs::JobOption& option : jobs::jobOptions())
        if (option.mayChange &&
            (option.form.place == jobs::JobOption::Place::Advanced ||
             option.form.place == jobs::JobOption::Place::Rare || option.is(&jobs::JobSettings::machineType)))
            fields->addWidget(m_fields[&option] = makeField(option), 1);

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

QWidget* RestartForm::makeField(const jobs::JobOption& option) {
    auto* field = new QWidget;
    auto* column = new QVBoxLayout(field);
    column->setSpacing(spacing::tiny);
    column->addWidget((new Label(optionLabel(option)))->wrapped());
    column->addWidget(m_controls.make(option));
    if (isOffered(option))
        column->addWidget((new Label(optionHelp(option), TextStyle::Caption, Token::Muted))->wrapped());
    column->addStretch();
    return field;
}

void RestartForm::openFor(const jobs::JobSummary& job, const jobs::JobSettings& settings) {
    m_remaining->setText(
        tr("What is left (%1)").arg(countText(job.inputs() - job.finishedInputs + job.failedImages)));
    m_all->setText(tr("All files (%1)").arg(countText(job.inputs())));
    m_remaining->setChecked(true);
    jobs::JobSettings proposed = m_settings = settings;
    if (job.state == jobs::JobState::TimedOut) proposed.maxRuntimeSeconds = proposedTimeoutSeconds(job);
    m_controls.show(proposed);
    for (const auto& [option, field] : m_fields)
        field->setVisible(isOffered(*option) || !option->isDefaultIn(settings));
    show();
    m_controls.of(&jobs::JobSettings::maxRuntimeSeconds)->setFocus();
}

void RestartForm::accept() {
    // A box that was emptied takes its default only now.
    if (QWidget* typing = QApplication::focusWidget()) typing->clearFocus();
    jobs::JobOverrides overrides;
    for (const auto& [option, field] : m_fields)
        if (option->differs(m_settings, m_controls.settings()))
            option->copy(m_controls.settings(), overrides.change(*option));
    emit accepted(overrides, m_all->isChecked());
}

}  // namespace framemill::ui
