#include "ui/new_job/compare_panel.h"

#include <QGridLayout>
#include <QRadioButton>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/new_job/compared_view.h"
#include "ui/new_job/job_draft.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/shell.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {
namespace {

QLayout* stackOf(Label* figure, Label* detail) {
    auto* lines = new QVBoxLayout;
    lines->setSpacing(0);
    lines->addWidget(figure);
    lines->addWidget(detail);
    return lines;
}

}  // namespace

ComparePanel::ComparePanel(Shell& shell, JobDraft& draft)
    : Card(tr("Compare settings")),
      m_shell(shell),
      m_draft(draft),
      m_view(new ComparedView),
      m_status((new Label({}, TextStyle::Caption, Token::Muted))->wrapped()),
      m_file((new Label({}, TextStyle::Caption, Token::Muted))->elided(Qt::ElideMiddle)),
      m_table(new QWidget),
      m_grid(new QGridLayout(m_table)),
      m_notice(new Notice) {
    setObjectName("comparison");
    m_view->setObjectName("comparedPicture");
    m_notice->setObjectName("comparisonNotice");
    m_grid->setHorizontalSpacing(spacing::small);
    m_grid->setColumnStretch(1, 1);
    m_grid->setColumnStretch(2, 1);
    for (int column = 0; const QString& heading : {tr("Setting"), tr("In the sample"), tr("Whole job")})
        m_grid->addWidget((new Label(heading, TextStyle::Caption, Token::Muted))->wrapped(), 0, column++);
    addHeader();
    body()->addWidget(m_status);
    body()->addWidget(m_table);
    body()->addWidget(m_view, 1);
    addFooter();
    body()->addWidget(m_notice);
    hide();

    connect(&draft, &JobDraft::changed, this, &ComparePanel::refresh);
    connect(&shell, &Shell::modelsChanged, this, [this] {
        m_comparing.cancel();
        take(nullptr);
    });
}

void ComparePanel::addHeader() {
    m_again = makeAction(this, {"compareAgain", tr("Compare again")},
                         [this] { isComparing() ? stop() : compare(); });
    QAction* close =
        makeAction(this, {"closeComparison", tr("Close the comparison"), "close"}, [this] { dismiss(); });
    header()->addWidget(new ActionButton(m_again, ButtonLook::Flat));
    header()->addWidget(new ActionButton(close, ButtonLook::IconOnly));
}

void ComparePanel::addFooter() {
    m_next = makeAction(this, {"nextCompared", tr("Next file"), "chevron-right"}, [this] {
        m_shownInput = (m_shownInput + 1) % m_comparison->inputs.size();
        showPicture();
    });
    QAction* labels =
        makeAction(this, {"chooseLabels", tr("Score against labels…")}, [this] { chooseLabels(); });
    auto* row = new QHBoxLayout;
    row->addWidget(new ActionButton(m_next, ButtonLook::IconOnly));
    row->addWidget(m_file, 1);
    row->addWidget(new ActionButton(labels, ButtonLook::Flat));
    body()->addLayout(row);
}

void ComparePanel::setOpen(bool isOpen) {
    setVisible(isOpen);
    emit openedOrClosed(isOpen);
}

void ComparePanel::open() {
    if (isComparing() || (m_current && m_comparison->outcomes.size() == m_comparison->variants))
        setOpen(true);
    else
        compare();
}

void ComparePanel::compare() {
    const JobDraft::Snapshot draft = m_draft.snapshot();
    if (!draft.inputs || !m_draft.host()) return;
    m_inputs = draft.inputs;
    using Result = std::shared_ptr<const plan::Comparison>;
    const auto work = [this, draft, host = *m_draft.host(), labels = m_labels](const Caller& caller) {
        const auto progress = [&](const plan::Comparison& soFar) {
            caller.post([this, copy = std::make_shared<const plan::Comparison>(soFar)] { take(copy); });
        };
        const plan::Planner planner{draft.dataFolder, host.machine, draft.inputs->survey, host.pastJobs};
        return std::make_shared<const plan::Comparison>(
            plan::compareSettings(planner, draft.finished(), {.labels = labels}, progress, caller.stop()));
    };
    m_comparing.start(
        work, [this](Result result) { take(std::move(result)); },
        [this](const Trouble& trouble) {
            m_labels.clear();
            refresh();
            m_notice->say(Tone::Danger, tr("The comparison failed"), trouble.message);
        });
    take(nullptr);
    setOpen(true);
}

void ComparePanel::stop() {
    m_comparing.cancel();
    refresh();
}

void ComparePanel::dismiss() {
    stop();
    setOpen(false);
}

QString ComparePanel::whyNotPossible() const {
    const std::optional<plan::Plan>& plan = m_draft.outlook()->plan;
    if (!plan) return tr("The data is still being read.");
    return plan::canBeCompared(*plan) ? QString()
                                      : tr("Only a job with slices or videos has settings to compare.");
}

void ComparePanel::chooseLabels() {
    const auto file = m_shell.dialogs().chooseFile(tr("Choose the labels"),
                                                   tr("COCO or YOLO labels (*.json *.yaml *.yml *.txt)"));
    if (!file) return;
    // YOLO has a file for each picture.
    m_labels = file->extension() == ".txt" ? file->parent_path() : *file;
    compare();
}

void ComparePanel::take(std::shared_ptr<const plan::Comparison> comparison) {
    m_comparison = std::move(comparison);
    if (!m_comparison) m_shownOutcome = m_shownInput = 0;
    QStringList warnings;
    if (m_comparison)
        for (const std::string& warning : m_comparison->warnings) warnings << toQString(warning);
    if (warnings.isEmpty())
        m_notice->hide();
    else
        m_notice->say(Tone::Warning, {}, warnings.join('\n'));
    refresh();
}

void ComparePanel::use(size_t outcome) {
    const jobs::JobSettings& chosen = m_comparison->outcomes.at(outcome).variant.settings;
    jobs::JobSettings next = m_draft.settings();
    next.definition = chosen.definition;
    next.parameters = chosen.parameters;
    next.maxVideoFps = chosen.maxVideoFps;
    m_shownOutcome = outcome;
    m_draft.edit(std::move(next));
}

void ComparePanel::refresh() {
    if (m_inputs && m_inputs.get() != m_draft.inputs()) {
        m_comparing.cancel();
        m_inputs.reset();
        m_labels.clear();
        setOpen(false);
        return take(nullptr);
    }
    m_current = m_comparison ? m_comparison->find(m_draft.settings()) : std::nullopt;
    m_again->setText(isComparing() ? tr("Stop") : tr("Compare again"));
    m_status->setText(statusText());
    m_status->setColor(isComparing() ? Token::Accent : Token::Muted);
    const size_t outcomes = m_comparison ? m_comparison->outcomes.size() : 0;
    while (m_rows.size() < outcomes) addRow();
    for (size_t index = 0; index < m_rows.size(); ++index) {
        const Row& row = m_rows[index];
        for (QWidget* part : std::initializer_list<QWidget*>{row.name, row.found, row.difference, row.time,
                                                             row.inferences, row.use})
            part->setVisible(index < outcomes);
        if (index < outcomes) showRow(index);
    }
    m_table->setVisible(outcomes > 0);
    showPicture();
    emit comparisonChanged();
}

void ComparePanel::addRow() {
    const size_t index = m_rows.size();
    QAction* action = makeAction(this, {"useSetting", tr("Use")}, [this, index] { use(index); });
    const Row row{new QRadioButton,
                  (new Label({}, TextStyle::Strong))->wrapped(),
                  (new Label({}, TextStyle::Caption, Token::Muted))->wrapped(),
                  (new Label)->wrapped(),
                  (new Label({}, TextStyle::Caption, Token::Muted))->wrapped(),
                  new ActionButton(action),
                  action};
    row.name->setObjectName(QString("showSetting%1").arg(index));
    row.use->setObjectName(QString("useSetting%1").arg(index));
    connect(row.name, &QRadioButton::clicked, this, [this, index] {
        m_shownOutcome = index;
        showPicture();
    });
    const int line = int(index) + 1;
    m_grid->addWidget(row.name, line, 0);
    m_grid->addLayout(stackOf(row.found, row.difference), line, 1);
    m_grid->addLayout(stackOf(row.time, row.inferences), line, 2);
    m_grid->addWidget(row.use, line, 3);
    m_rows.push_back(row);
}

void ComparePanel::showRow(size_t index) {
    const plan::Outcome& outcome = m_comparison->outcomes[index];
    const Row& row = m_rows[index];
    const QString name = nameOf(outcome.variant.change);
    row.name->setText(name);
    row.name->setChecked(index == m_shownOutcome);
    row.found->setText(foundText(outcome));

    const size_t current = m_current.value_or(0);
    const plan::Difference difference = m_comparison->difference(current, index);
    QStringList details;
    if (index == m_current) details << tr("In use");
    if (index != current && !outcome.found.output.empty()) details << textOf(difference);
    if (const auto& scores = outcome.scores)
        details << tr("recall %1, precision %2")
                       .arg(percentText(scores->counts.recall().value_or(0)),
                            percentText(scores->counts.precision().value_or(0)));
    row.difference->setText(details.join(" · "));
    row.difference->setColor(difference.lost > difference.gained ? Token::Warning : Token::Muted);

    row.time->setText(tr("about %1").arg(durationText(outcome.cost.seconds)));
    row.inferences->setText(tr("%Ln inference(s)", nullptr, pluralOf(outcome.cost.inferences)));
    disableBecause(row.useAction, !m_current           ? tr("The job has changed. Compare again first.")
                                  : index == m_current ? tr("The job has this setting.")
                                                       : QString());
    row.use->setAccessibleName(tr("Use %1").arg(name));
}

void ComparePanel::showPicture() {
    m_view->setSubject(
        {m_comparison, m_shownInput, m_shownOutcome, m_current.value_or(0), m_draft.settings().bands});
    const QString file = m_comparison ? fromPath(m_comparison->inputs[m_shownInput].input.path) : QString();
    m_file->setText(file);
    m_view->setAccessibleName(tr("What the chosen setting found in %1").arg(file));
    disableBecause(m_next,
                   m_comparison && m_comparison->inputs.size() > 1 ? "" : tr("There is no other file."));
}

QString ComparePanel::statusText() const {
    if (!m_comparison) return isComparing() ? tr("Choosing a sample…") : tr("Nothing has been compared yet.");
    const plan::Comparison& comparison = *m_comparison;
    QStringList parts;
    if (const int64_t images = comparison.count(media::MediaKind::Image); images > 0)
        parts << tr("%Ln image(s)", nullptr, pluralOf(images));
    if (const int64_t videos = comparison.count(media::MediaKind::Video); videos > 0)
        parts << tr("up to %1 of %Ln video(s)", nullptr, pluralOf(videos))
                     .arg(durationText(comparison.videoSeconds));
    const QString sample = tr("Sample: %1.").arg(parts.join(", ")) + ' ';
    if (isComparing())
        return sample +
               tr("Trying setting %1 of %2…").arg(comparison.outcomes.size() + 1).arg(comparison.variants);
    if (!m_current && !comparison.outcomes.empty())
        return sample + tr("The job has changed. Compare again first.");
    return sample + tr("Choose a setting to see what it found. A dotted ring marks what it loses.");
}

QString ComparePanel::foundText(const plan::Outcome& outcome) const {
    const int64_t tracks = m_comparison->tracksOf(outcome);
    const bool hasBoxes = !outcome.found.output.empty();
    QStringList parts;
    if (hasBoxes && m_comparison->count(media::MediaKind::Image) > 0)
        parts << tr("%Ln object(s)", nullptr, pluralOf(std::ssize(outcome.found.objects) - tracks));
    if (outcome.found.crossings) parts << tr("%Ln crossing(s)", nullptr, pluralOf(*outcome.found.crossings));
    if (hasBoxes && m_comparison->count(media::MediaKind::Video) > 0)
        parts << tr("%Ln track(s)", nullptr, pluralOf(tracks));
    return parts.join(", ");
}

QString ComparePanel::nameOf(const plan::Change& change) {
    switch (change.kind) {
    case plan::Change::SliceSize: return tr("%1 px slices").arg(change.value);
    case plan::Change::Overlap: return tr("%1 overlap").arg(percentText(change.value));
    case plan::Change::Width: return tr("Half size");
    case plan::Change::FrameRate:
        return change.value > 0 ? tr("%1 frames/s").arg(change.value) : tr("Every frame");
    default: return tr("As you set it");
    }
}

QString ComparePanel::textOf(const plan::Difference& difference) {
    return tr("%1 of %2 lost, %3 new")
        .arg(countText(difference.lost), countText(difference.objects), countText(difference.gained));
}

}  // namespace framemill::ui
