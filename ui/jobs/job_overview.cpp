#include "ui/jobs/job_overview.h"

#include <QGridLayout>
#include <algorithm>
#include <cmath>

#include "engine/jobs/work_stage.h"
#include "ui/base/text.h"
#include "ui/jobs/job_charts.h"
#include "ui/jobs/job_words.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

constexpr int nameWidth = 104;
constexpr int figureWidth = 230;
constexpr size_t mostSteps = 5;

Token barColorOf(jobs::JobState state) {
    return state == jobs::JobState::Running ? Token::Accent : Token::Outline;
}

/// Outputs often repeat the same objects, so they are not added up.
int64_t mostFoundInAnOutput(const jobs::Findings& findings) {
    std::map<std::string, int64_t> byOutput;
    int64_t most = 0;
    for (const auto& [key, count] : findings) most = std::max(most, byOutput[key.first] += count);
    return most;
}

}  // namespace

JobOverview::JobOverview()
    : m_stages(new BarRows(nameWidth, figureWidth)),
      m_chunks(new ChunkMap),
      m_budgetWarning((new Label({}, TextStyle::Body, Token::Warning))->wrapped()),
      m_rateUnit(new Label({}, TextStyle::Caption, Token::Muted)),
      m_plot(new ThroughputPlot),
      m_steps(new BarRows(130, 48)) {
    auto* throughput = new Card(tr("Throughput"));
    throughput->header()->addWidget(m_rateUnit);
    throughput->body()->addWidget(m_plot, 1);
    auto* steps = new Card(tr("Time per step"));
    steps->body()->addWidget(m_steps);
    steps->body()->addStretch(1);

    auto* grid = new QGridLayout(this);
    grid->setSpacing(spacing::medium);
    grid->addWidget(makeProgressCard(), 0, 0, 1, 2);
    grid->addWidget(throughput, 1, 0);
    grid->addWidget(steps, 1, 1);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 2);
}

Card* JobOverview::makeProgressCard() {
    auto* figures = new QGridLayout;
    figures->setVerticalSpacing(0);
    for (const QString& name :
         {tr("Progress"), tr("Rows"), tr("Found"), tr("Machine time"), tr("Peak memory")}) {
        const int column = int(m_figures.size());
        figures->addWidget(new Label(name, TextStyle::Caption, Token::Muted), 0, column);
        figures->addWidget(m_figures.emplace_back((new Label({}, TextStyle::Title))->elided()), 1, column);
        figures->setColumnStretch(column, 1);
    }
    m_figures.at(1)->setObjectName("rowCount");

    auto* name = new Label(tr("Chunks"));
    name->setFixedWidth(scaled(nameWidth));
    auto* words = (new Label({}, TextStyle::Body, Token::Muted))->elided(Qt::ElideMiddle);
    words->setObjectName("chunkWords");
    words->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    words->setContentsMargins(spacing::small, 0, 0, 0);
    words->setFixedWidth(scaled(figureWidth));
    connect(m_chunks, &ChunkMap::described, words, &Label::setText);
    auto* chunks = new QHBoxLayout;
    chunks->setSpacing(0);
    chunks->addWidget(name);
    chunks->addWidget(m_chunks, 1);
    chunks->addWidget(words);

    auto* rows = new QVBoxLayout;
    rows->setSpacing(spacing::tiny);
    rows->addWidget(m_stages);
    rows->addLayout(chunks);
    rows->addWidget(m_budgetWarning);
    m_budgetWarning->setObjectName("budgetWarning");
    m_budgetWarning->hide();

    auto* card = new Card;
    card->body()->addLayout(figures);
    card->body()->addLayout(rows);
    return card;
}

void JobOverview::showDetails(const JobDetails& details) {
    const jobs::JobSummary& job = details.summary;
    showFigures(details);
    showStages(details);
    showSteps(details);
    m_chunks->setChunks(details.chunks, job.state == jobs::JobState::Running);
    m_plot->setSamples(details.throughput);
    const QString rate = rateText(job.machineSeconds > 0 ? job.rows / job.machineSeconds : 0);
    m_rateUnit->setText(
        (job.videos > 0 ? tr("%1 frames/s on average") : tr("%1 images/s on average")).arg(rate));
}

void JobOverview::showFigures(const JobDetails& details) {
    const jobs::JobSummary& job = details.summary;
    const QStringList values{percentText(job.state == jobs::JobState::Done ? 1 : job.progress),
                             countText(job.rows), countText(mostFoundInAnOutput(details.findings)),
                             durationText(job.machineSeconds),
                             job.peakMemory > 0 ? bytesText(job.peakMemory) : "–"};
    for (int index = 0; index < values.size(); ++index) m_figures.at(index)->setText(values[index]);
}

void JobOverview::showStages(const JobDetails& details) {
    const jobs::JobSummary& job = details.summary;
    const jobs::Stage &processing = details.stages.at(0), &exporting = details.stages.at(1);
    QString files =
        tr("%1 of %Ln file(s)", nullptr, pluralOf(job.inputs())).arg(countText(job.finishedInputs));
    if (processing.state == jobs::JobState::Running) files += " · " + JobWords::statusOf(job);
    std::vector<BarRow> rows{
        {toQString(processing.name), processing.progress, files, barColorOf(processing.state)},
        {toQString(exporting.name), exporting.progress,
         exporting.state == jobs::JobState::Queued ? tr("Waiting") : JobWords::lookOf(exporting.state).word,
         barColorOf(exporting.state)}};

    const double limit = details.settings.maxRuntimeSeconds;
    const double needed = job.budgetSeconds + jobs::secondsLeft(job).value_or(0);
    const bool willRunOut =
        limit > 0 && needed > limit && (jobs::isActive(job.state) || canResume(job.state));
    if (limit > 0)
        rows.push_back(
            {tr("Budget"), job.budgetSeconds / limit,
             tr("%1 of %2").arg(durationText(job.budgetSeconds), durationText(limit)),
             willRunOut || job.state == jobs::JobState::TimedOut ? Token::Warning : Token::Outline});
    m_stages->setRows(std::move(rows));
    m_budgetWarning->setText(
        tr("At this rate the job needs about %1, which is more than its timeout. Its results will be kept, "
           "and a restart will do the rest.")
            .arg(durationText(needed)));
    m_budgetWarning->setVisible(willRunOut);
}

QString JobOverview::stepTitle(const std::string& name) {
    const std::array titles{tr("Decoding inputs"), tr("Writing outputs"), tr("Encoding video")};
    const auto* stage = std::ranges::find(jobs::workStageNames, name);
    return stage == jobs::workStageNames.end() ? toQString(name)
                                               : titles[stage - jobs::workStageNames.begin()];
}

void JobOverview::showSteps(const JobDetails& details) {
    auto steps = details.stepSeconds;
    std::ranges::stable_sort(steps, std::greater(), &std::pair<std::string, double>::second);
    double total = 0;
    for (const auto& [name, seconds] : steps) total += seconds;
    std::vector<BarRow> rows;
    for (const auto& [name, seconds] : steps) {
        if (rows.size() < mostSteps)
            rows.push_back({stepTitle(name)});
        else
            rows.back().name = tr("Other steps");
        rows.back().share += total > 0 ? seconds / total : 0;
        rows.back().figure = percentText(std::round(rows.back().share * 100) / 100);
        rows.back().color = Token::Accent;
    }
    m_steps->setRows(std::move(rows));
}

}  // namespace framemill::ui
