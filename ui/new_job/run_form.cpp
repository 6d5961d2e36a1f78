#include "ui/new_job/run_form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QStandardItemModel>

#include "engine/jobs/shards.h"
#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/new_job/form_row.h"
#include "ui/new_job/job_draft.h"
#include "ui/shell/shell.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"

namespace fs = std::filesystem;

namespace framemill::ui {

using jobs::JobSettings;

RunForm::RunForm(Shell& shell, JobDraft& draft)
    : m_shell(shell),
      m_draft(draft),
      m_hasSlurm(jobs::isSlurmAtHand()),
      m_advanced(new Disclosure("advancedOptions", tr("Advanced options"))) {
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(makeRow(&JobSettings::backend));
    layout->addWidget(makeRow(&JobSettings::maxParallelTasks));
    layout->addWidget(makeRow(&JobSettings::slurmOptions));
    layout->addWidget(makeRow(&JobSettings::machineType));
    layout->addWidget(makeRow(&JobSettings::name));
    layout->addWidget(makeOutputRow());
    layout->addLayout(makeSavingRows());
    layout->addWidget(m_advanced);
    using enum jobs::JobOption::Place;
    for (const jobs::JobOption::Place place : {Advanced, Rare, WithWorkflow})
        for (const jobs::JobOption& option : jobs::jobOptions())
            if (option.form.place == place) layout->addWidget(makeRow(option.member));
    m_controls.of<QLineEdit>(&JobSettings::slurmOptions)->setPlaceholderText("partition=gpu time=60");

    connect(&m_controls, &JobControls::edited, this, &RunForm::take);
    connect(m_advanced, &Disclosure::toggled, this, &RunForm::refresh);
    connect(&draft, &JobDraft::changed, this, &RunForm::refresh);
    refresh();
}

QWidget* RunForm::makeRow(const jobs::JobOption::Member& member) {
    const jobs::JobOption& option = jobs::optionFor(member);
    QWidget* control = m_controls.make(option);
    if (option.holds<bool>()) return m_rows[&option] = control;
    auto* row = new FormRow(optionLabel(option), {control});
    if (option.form.place == jobs::JobOption::Place::Advanced) row->setNote(optionHelp(option));
    return m_rows[&option] = row;
}

FormRow* RunForm::makeOutputRow() {
    m_output = new QLineEdit;
    m_output->setObjectName("output");
    connect(m_output, &QLineEdit::editingFinished, this, [this] {
        if (!m_output->isModified()) return;
        m_output->setModified(false);
        const QString text = m_output->text();
        m_draft.set(&JobSettings::output,
                    text.isEmpty() ? fs::path() : m_shell.preferences().resultsFolder / toPath(text));
    });
    QAction* choose = makeAction(this, {"chooseOutput", tr("Choose the output folder…"), "folder"}, [this] {
        if (const auto folder =
                m_shell.dialogs().chooseFolder(tr("Output folder"), m_shell.preferences().resultsFolder))
            m_draft.set(&JobSettings::output, *folder);
    });
    return new FormRow(tr("Output"), {m_output, new ActionButton(choose, ButtonLook::IconOnly)});
}

QLayout* RunForm::makeSavingRows() {
    const jobs::JobOption* format = &jobs::optionFor(&JobSettings::aggregationFormat);
    const jobs::JobOption* imageFormat = &jobs::optionFor(&JobSettings::imageFormat);
    m_rows[imageFormat] = m_controls.make(*imageFormat);
    m_rows[format] = new FormRow(optionLabel(*format), {m_controls.make(*format), m_rows[imageFormat]});

    auto* choices = new QHBoxLayout;
    choices->setSpacing(spacing::large);
    choices->addWidget(makeRow(&JobSettings::saveImageOutputs));
    choices->addWidget(makeRow(&JobSettings::saveVideo));
    choices->addStretch();
    choices->addStrut(scaled(24));
    auto* rows = new QVBoxLayout;
    rows->addWidget(m_rows[format]);
    rows->addLayout(choices);
    return rows;
}

void RunForm::take(JobSettings settings) {
    // Each place refuses the other's options.
    if (settings.backend != jobs::Backend::Local) settings.gpus.clear();
    if (settings.backend != jobs::Backend::Slurm) settings.slurmOptions.clear();
    m_draft.edit(std::move(settings));
}

void RunForm::refresh() {
    m_controls.show(m_draft.settings());
    for (const auto& [option, row] : m_rows) row->setVisible(isInView(*option));
    showMachine();
    showOutput();
    showAdvanced();
}

bool RunForm::isInView(const jobs::JobOption& option) const {
    const JobSettings& settings = m_draft.settings();
    // Typing 0.5 passes through the default.
    if (!option.isDefaultIn(settings) || m_controls.of(option.member)->hasFocus()) return true;
    if (option.form.place == jobs::JobOption::Place::Advanced) return m_advanced->isOpen();
    if (option.is(&JobSettings::backend)) return m_hasSlurm;
    if (option.is(&JobSettings::maxParallelTasks) || option.is(&JobSettings::slurmOptions))
        return settings.backend != jobs::Backend::Local;
    if (option.is(&JobSettings::imageFormat)) return settings.saveImageOutputs;
    return isOffered(option);
}

void RunForm::setNote(const jobs::JobOption::Member& member, const QString& text) {
    static_cast<FormRow*>(m_rows.at(&jobs::optionFor(member)))->setNote(text);
}

void RunForm::showMachine() {
    const plan::Host* host = m_draft.host();
    const bool isOnCluster = m_draft.settings().backend != jobs::Backend::Local;
    const bool hasGpu = host && host->machine.gpu;
    const bool wantsGpu = m_draft.settings().machineType != jobs::MachineType::Cpu;
    // Auto takes a cluster's GPUs, whereas to demand one would be refused by the forecast here.
    auto* types = m_controls.of<QComboBox>(&JobSettings::machineType);
    static_cast<QStandardItemModel*>(types->model())
        ->item(types->findData(int(jobs::MachineType::Gpu)))
        ->setEnabled(hasGpu);
    types->setToolTip(host && !hasGpu ? plainToolTip(translatedMessage(toQString(host->machine.whyNoGpu)))
                                      : QString());

    QString note;
    if (isOnCluster)
        note = wantsGpu ? tr("On the cluster's GPUs, if it has any.") : QString();
    else if (!host)
        note = tr("Looking for a GPU…");
    else if (!hasGpu)
        note = tr("%Ln core(s). No usable GPU was found.", nullptr, host->machine.cores);
    else
        note = wantsGpu ? toQString(host->gpuName) : tr("%Ln core(s)", nullptr, host->machine.cores);
    setNote(&JobSettings::machineType, note);
    setNote(&JobSettings::backend,
            isOnCluster
                ? tr("Every node must see the data and the output. The forecast is for this computer alone.")
                : QString());
}

void RunForm::showOutput() {
    m_controls.of<QLineEdit>(&JobSettings::name)->setPlaceholderText(m_draft.proposedName());
    const QString output = displayPath(m_draft.settings().output);
    if (!m_output->isModified() && m_output->text() != output) m_output->setText(output);
    m_output->setPlaceholderText(displayPath(m_draft.proposedOutput()));
    const plan::Forecast* forecast = m_draft.forecast();
    setNote(&JobSettings::aggregationFormat,
            forecast ? tr("About %1 of results").arg(bytesText(forecast->totals.outputBytes)) : QString());

    const auto offer = [this](bool JobSettings::* setting, const QString& whyNot) {
        m_controls.of(setting)->setEnabled(m_draft.settings().*setting || whyNot.isEmpty());
        m_controls.of(setting)->setToolTip(plainToolTip(whyNot));
    };
    const QString noImages = m_draft.forecast() && !m_draft.outlook()->hasImageOutputs
                                 ? tr("No output of this Workflow holds an image.")
                                 : QString();
    const bool lacksVideos = m_draft.inputs() && m_draft.inputs()->videos == 0;
    offer(&JobSettings::saveImageOutputs, noImages);
    offer(&JobSettings::saveVideo, lacksVideos ? tr("The data holds no video.") : noImages);
}

void RunForm::showAdvanced() {
    const plan::Forecast* forecast = m_draft.forecast();
    const auto help = [](auto setting) { return optionHelp(jobs::optionFor(setting)); };

    QString timeout = help(&JobSettings::maxRuntimeSeconds);
    if (forecast)
        timeout +=
            ' ' + tr("Suggested: %1.").arg(durationText(m_draft.outlook()->plan->suggestedTimeoutSeconds));
    setNote(&JobSettings::maxRuntimeSeconds, timeout);
    setNote(&JobSettings::workersPerMachine,
            forecast && m_draft.settings().workersPerMachine == 0
                ? tr("Auto chooses %Ln worker(s).", nullptr, forecast->workers)
                : help(&JobSettings::workersPerMachine));

    int64_t sourceFrames = 0;
    if (forecast)
        for (const plan::SizeGroup& group : forecast->groups)
            if (group.kind == media::MediaKind::Video) sourceFrames += group.sourceItems;
    setNote(&JobSettings::maxVideoFps, sourceFrames > 0
                                           ? tr("Keeps %1 of %Ln frame(s).", nullptr, pluralOf(sourceFrames))
                                                 .arg(countText(forecast->totals.frames))
                                           : help(&JobSettings::maxVideoFps));
}

}  // namespace framemill::ui
