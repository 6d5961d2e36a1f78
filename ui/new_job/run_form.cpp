#include "ui/new_job/run_form.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QRadioButton>
#include <QSpinBox>
#include <cmath>

#include "ui/base/text.h"
#include "ui/forms/job_controls.h"
#include "ui/forms/value_controls.h"
#include "ui/new_job/cluster_form.h"
#include "ui/new_job/form_row.h"
#include "ui/new_job/job_draft.h"
#include "ui/shell/shell.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"

namespace fs = std::filesystem;

namespace framemill::ui {
namespace {

constexpr double secondsPerHour = 3600;

QComboBox* makeChoice(const char* name, const QStringList& choices) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->addItems(choices);
    ignoreWheelUnlessFocused(box);
    return box;
}

void showText(QLineEdit& edit, const QString& text, const QString& proposed) {
    if (!edit.isModified() && edit.text() != text) edit.setText(text);
    edit.setPlaceholderText(proposed);
}

}  // namespace

RunForm::RunForm(Shell& shell, JobDraft& draft) : m_shell(shell), m_draft(draft) {
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(new ClusterForm(draft));
    layout->addWidget(m_machineRow = makeMachineRow());
    layout->addWidget(makeNameRow());
    layout->addWidget(makeOutputRow());
    layout->addWidget(makeSavingRows());
    layout->addWidget(new Disclosure("advancedOptions", tr("Advanced options"), makeAdvancedRows()));
    connect(&draft, &JobDraft::changed, this, &RunForm::refresh);
}

FormRow* RunForm::makeMachineRow() {
    const auto makeOption = [this](const char* name, const QString& text, jobs::MachineType type) {
        auto* option = new QRadioButton(text);
        option->setObjectName(name);
        option->setAccessibleName(tr("Machine type: %1").arg(text));
        option->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        option->setMinimumWidth(scaled(72));
        connect(option, &QRadioButton::clicked, this, [this, type] {
            // A cluster's GPUs are taken by default, whereas to demand one would be refused by the forecast
            // here.
            const bool isLeftToCluster =
                type == jobs::MachineType::Gpu && m_draft.settings().backend != jobs::Backend::Local;
            m_draft.set(&jobs::JobSettings::machineType,
                        isLeftToCluster ? jobs::MachineType::Automatic : type);
        });
        return option;
    };
    m_cpu = makeOption("machineCpu", tr("CPU"), jobs::MachineType::Cpu);
    m_gpu = makeOption("machineGpu", tr("GPU"), jobs::MachineType::Gpu);
    return new FormRow(tr("Machine type"), {m_cpu, m_gpu});
}

FormRow* RunForm::makeNameRow() {
    m_name = new QLineEdit;
    m_name->setObjectName("jobName");
    connect(m_name, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_draft.set(&jobs::JobSettings::name, text.toStdString());
        m_name->setModified(false);
    });
    return new FormRow(tr("Job name"), {m_name});
}

FormRow* RunForm::makeOutputRow() {
    m_output = new QLineEdit;
    m_output->setObjectName("output");
    connect(m_output, &QLineEdit::editingFinished, this, [this] {
        if (!m_output->isModified()) return;
        m_output->setModified(false);
        const QString text = m_output->text();
        m_draft.set(&jobs::JobSettings::output,
                    text.isEmpty() ? fs::path() : m_shell.preferences().resultsFolder / toPath(text));
    });
    QAction* choose = makeAction(this, {"chooseOutput", tr("Choose the output folder…"), "folder"}, [this] {
        if (const auto folder =
                m_shell.dialogs().chooseFolder(tr("Output folder"), m_shell.preferences().resultsFolder))
            m_draft.set(&jobs::JobSettings::output, *folder);
    });
    return new FormRow(tr("Output"), {m_output, new ActionButton(choose, ButtonLook::IconOnly)});
}

QCheckBox* RunForm::makeCheckBox(const char* name, const QString& text, bool jobs::JobSettings::* setting) {
    auto* box = new QCheckBox(text);
    box->setObjectName(name);
    connect(box, &QCheckBox::clicked, this, [this, setting](bool isOn) { m_draft.set(setting, isOn); });
    return box;
}

QWidget* RunForm::makeSavingRows() {
    m_format = makeChoice("aggregationFormat", {"JSONL", "CSV"});
    connect(m_format, &QComboBox::activated, this, [this](int index) {
        m_draft.set(&jobs::JobSettings::aggregationFormat, jobs::AggregationFormat(index));
    });
    m_imageFormat = makeChoice("imageFormat", {"PNG", "JPEG"});
    m_imageFormat->setAccessibleName(tr("Format of saved images"));
    connect(m_imageFormat, &QComboBox::activated, this, [this](int index) {
        m_draft.set(&jobs::JobSettings::imageFormat,
                    index == 0 ? media::ImageFormat::Png : media::ImageFormat::Jpeg);
    });
    m_saveImages =
        makeCheckBox("saveImageOutputs", tr("Save image outputs"), &jobs::JobSettings::saveImageOutputs);
    m_saveVideo = makeCheckBox("saveVideo", tr("Save video"), &jobs::JobSettings::saveVideo);

    auto* rows = new QWidget;
    auto* layout = new QVBoxLayout(rows);
    layout->addWidget(m_formatRow = new FormRow(tr("Format"), {m_format, m_imageFormat}));
    auto* choices = new QHBoxLayout;
    choices->setSpacing(spacing::large);
    choices->addWidget(m_saveImages);
    choices->addWidget(m_saveVideo);
    choices->addStretch();
    choices->addStrut(scaled(24));
    layout->addLayout(choices);
    return rows;
}

QWidget* RunForm::makeAdvancedRows() {
    m_timeout = makeTimeoutBox(tr("No limit"));
    m_timeout->setObjectName("timeoutHours");
    connect(m_timeout, &QDoubleSpinBox::valueChanged, this, [this](double hours) {
        m_draft.set(&jobs::JobSettings::maxRuntimeSeconds, hours * secondsPerHour);
    });

    m_fps = makeChoice("videoFps", {tr("Off"), "1", "2", "5", "10", "15"});
    m_fps->setEditable(true);
    m_fps->setInsertPolicy(QComboBox::NoInsert);
    m_fps->setCompleter(nullptr);
    connect(m_fps, &QComboBox::editTextChanged, this, &RunForm::takeFps);
    connect(m_fps->lineEdit(), &QLineEdit::editingFinished, this, &RunForm::showFps);

    m_workers = makeWorkersBox(tr("Auto"));
    m_workers->setObjectName("workersPerMachine");
    connect(m_workers, &QSpinBox::valueChanged, this,
            [this](int workers) { m_draft.set(&jobs::JobSettings::workersPerMachine, workers); });

    auto* rows = new QWidget;
    auto* layout = new QVBoxLayout(rows);
    // Roboflow's guides have these three names in English, whatever their language.
    layout->addWidget(m_timeoutRow = new FormRow("Processing Timeout Hours", {m_timeout}));
    layout->addWidget(m_fpsRow = new FormRow("Video FPS sub-sampling", {m_fps}));
    layout->addWidget(m_workersRow = new FormRow("Workers Per Machine", {m_workers}));
    layout->addWidget(m_allowNetwork = makeCheckBox("allowNetwork", tr("Let steps use the network"),
                                                    &jobs::JobSettings::allowNetwork));
    return rows;
}

void RunForm::takeFps(const QString& text) {
    bool isNumber = false;
    const double fps = locale().toDouble(text, &isNumber);
    if (text.isEmpty() || text == m_fps->itemText(0) || (isNumber && fps >= 0 && std::isfinite(fps)))
        m_draft.set(&jobs::JobSettings::maxVideoFps, fps);
    else
        m_fpsRow->setNote(tr("Enter a number of frames per second."), Token::Danger);
}

void RunForm::refresh() {
    showMachine();
    showOutput();
    showAdvanced();
}

void RunForm::showMachine() {
    const plan::Host* host = m_draft.host();
    const bool isOnCluster = m_draft.settings().backend != jobs::Backend::Local;
    const bool hasGpu = isOnCluster || (host && host->machine.gpu);
    const jobs::MachineType type = m_draft.settings().machineType;
    const bool usesGpu = type == jobs::MachineType::Gpu || (type == jobs::MachineType::Automatic && hasGpu);
    (usesGpu ? m_gpu : m_cpu)->setChecked(true);
    m_gpu->setEnabled(hasGpu);
    m_gpu->setToolTip(host && !hasGpu ? plainToolTip(toQString(host->machine.whyNoGpu)) : QString());
    if (isOnCluster)
        m_machineRow->setNote(usesGpu ? tr("If the cluster has GPUs.") : QString());
    else if (!host)
        m_machineRow->setNote(tr("Looking for a GPU…"));
    else if (!hasGpu)
        m_machineRow->setNote(tr("%Ln core(s). No usable GPU was found.", nullptr, host->machine.cores));
    else
        m_machineRow->setNote(usesGpu ? toQString(host->gpuName)
                                      : tr("%Ln core(s)", nullptr, host->machine.cores));
}

void RunForm::showOutput() {
    const jobs::JobSettings& settings = m_draft.settings();
    showText(*m_name, toQString(settings.name), m_draft.proposedName());
    showText(*m_output, displayPath(settings.output), displayPath(m_draft.proposedOutput()));
    m_format->setCurrentIndex(int(settings.aggregationFormat));
    m_imageFormat->setCurrentIndex(settings.imageFormat == media::ImageFormat::Png ? 0 : 1);
    m_imageFormat->setVisible(settings.saveImageOutputs);
    if (const plan::Forecast* forecast = m_draft.forecast())
        m_formatRow->setNote(tr("About %1 of results").arg(bytesText(forecast->totals.outputBytes)));
    else
        m_formatRow->setNote({});

    const auto offer = [](QCheckBox& box, bool isOn, const QString& whyNot) {
        box.setChecked(isOn);
        box.setEnabled(isOn || whyNot.isEmpty());
        box.setToolTip(plainToolTip(whyNot));
    };
    const QString noImages = m_draft.forecast() && !m_draft.outlook()->hasImageOutputs
                                 ? tr("No output of this Workflow holds an image.")
                                 : QString();
    const bool lacksVideos = m_draft.inputs() && m_draft.inputs()->videos == 0;
    offer(*m_saveImages, settings.saveImageOutputs, noImages);
    offer(*m_saveVideo, settings.saveVideo, lacksVideos ? tr("The data holds no video.") : noImages);
}

void RunForm::showAdvanced() {
    const jobs::JobSettings& settings = m_draft.settings();
    const plan::Forecast* forecast = m_draft.forecast();
    m_allowNetwork->setChecked(settings.allowNetwork);

    showNumber(m_timeout, settings.maxRuntimeSeconds / secondsPerHour);
    QString note = tr("Machine time, summed over all machines.");
    if (forecast)
        note +=
            ' ' + tr("Suggested: %1.").arg(durationText(m_draft.outlook()->plan->suggestedTimeoutSeconds));
    m_timeoutRow->setNote(note);

    showNumber(m_workers, settings.workersPerMachine);
    m_workersRow->setNote(forecast && settings.workersPerMachine == 0
                              ? tr("Auto chooses %Ln worker(s).", nullptr, forecast->workers)
                              : tr("More workers are faster, and take more memory."));

    if (!m_fps->hasFocus()) showFps();
    int64_t sourceFrames = 0;
    if (forecast)
        for (const plan::SizeGroup& group : forecast->groups)
            if (group.kind == media::MediaKind::Video) sourceFrames += group.sourceItems;
    m_fpsRow->setNote(sourceFrames > 0 ? tr("Keeps %1 of %Ln frame(s).", nullptr, pluralOf(sourceFrames))
                                             .arg(countText(forecast->totals.frames))
                                       : tr("The most frames to take from each second of video."));
}

void RunForm::showFps() {
    const double fps = m_draft.settings().maxVideoFps;
    const QString text = fps == 0 ? m_fps->itemText(0) : locale().toString(fps);
    const QSignalBlocker quiet(m_fps);
    m_fps->setCurrentIndex(m_fps->findText(text));
    m_fps->setEditText(text);
}

}  // namespace framemill::ui
