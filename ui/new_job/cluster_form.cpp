#include "ui/new_job/cluster_form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QProcess>
#include <QSpinBox>

#include "engine/jobs/runner/shards/shards.h"
#include "ui/base/text.h"
#include "ui/forms/value_controls.h"
#include "ui/new_job/form_row.h"
#include "ui/new_job/job_draft.h"

namespace framemill::ui {
namespace {

std::vector<std::string> optionsIn(const QString& text) {
    std::vector<std::string> options;
    for (const QString& word : QProcess::splitCommand(text)) options.push_back(word.toStdString());
    return options;
}

QString textOf(const std::vector<std::string>& options) {
    QStringList words;
    for (const std::string& option : options) {
        const QString word = toQString(option).replace('"', QString(3, '"'));
        words << (word.contains(' ') ? '"' + word + '"' : word);
    }
    return words.join(' ');
}

}  // namespace

ClusterForm::ClusterForm(JobDraft& draft)
    : m_draft(draft),
      m_hasSlurm(jobs::isSlurmAtHand()),
      m_place(new QComboBox),
      m_machines(new QSpinBox),
      m_options(new QLineEdit),
      m_placeRow(new FormRow(tr("Run on"), {m_place})),
      m_machinesRow(new FormRow(tr("Machines at once"), {m_machines})),
      m_optionsRow(new FormRow(tr("Slurm options"), {m_options})) {
    m_place->setObjectName("runOn");
    m_place->addItems({tr("This computer"), tr("Slurm cluster")});
    ignoreWheelUnlessFocused(m_place);
    connect(m_place, &QComboBox::activated, this, [this](int index) {
        jobs::JobSettings next = m_draft.settings();
        next.backend = index == 0 ? jobs::Backend::Local : jobs::Backend::Slurm;
        // Each place refuses the other's options.
        index == 0 ? next.slurmOptions.clear() : next.gpus.clear();
        m_draft.edit(std::move(next));
    });

    m_machines->setObjectName("maxParallelTasks");
    m_machines->setRange(0, 100'000);
    m_machines->setSpecialValueText(tr("No limit"));
    ignoreWheelUnlessFocused(m_machines);
    connect(m_machines, &QSpinBox::valueChanged, this,
            [this](int most) { m_draft.set(&jobs::JobSettings::maxParallelTasks, most); });

    m_options->setObjectName("slurmOptions");
    m_options->setPlaceholderText("partition=gpu time=60");
    connect(m_options, &QLineEdit::textEdited, this,
            [this](const QString& text) { m_draft.set(&jobs::JobSettings::slurmOptions, optionsIn(text)); });

    auto* layout = new QVBoxLayout(this);
    for (FormRow* row : {m_placeRow, m_machinesRow, m_optionsRow}) layout->addWidget(row);
    hide();
    connect(&draft, &JobDraft::changed, this, &ClusterForm::refresh);
}

void ClusterForm::refresh() {
    const jobs::JobSettings& settings = m_draft.settings();
    const bool isOnCluster = settings.backend != jobs::Backend::Local;
    setVisible(m_hasSlurm || isOnCluster);
    m_place->setCurrentIndex(isOnCluster ? 1 : 0);
    m_placeRow->setNote(
        isOnCluster
            ? tr("Every node must see the data and the output. The forecast is for this computer alone.")
            : QString());
    m_machinesRow->setVisible(isOnCluster);
    m_optionsRow->setVisible(isOnCluster);
    showNumber(m_machines, settings.maxParallelTasks);
    if (optionsIn(m_options->text()) != settings.slurmOptions)
        m_options->setText(textOf(settings.slurmOptions));
}

}  // namespace framemill::ui
