#include "ui/jobs/job_records.h"

#include <QDateTime>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QStackedWidget>
#include <QTabBar>
#include <QTreeWidget>
#include <algorithm>
#include <span>

#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/forms/job_controls.h"
#include "ui/jobs/job_commands.h"
#include "ui/jobs/job_words.h"
#include "ui/shell/shell.h"
#include "ui/theme/icons.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"

namespace framemill::ui {
namespace {

constexpr size_t mostLogLines = 2000;
constexpr int pathRole = Qt::UserRole;

void setUpTable(QTreeWidget* table, const char* name, const QString& title) {
    table->setObjectName(name);
    table->setAccessibleName(title);
    table->setColumnCount(2);
    table->setHeaderHidden(true);
    table->setUniformRowHeights(true);
    table->setColumnWidth(0, scaled(260));
}

QWidget* tabOf(QWidget* content, const std::vector<QAction*>& actions = {}) {
    auto* tab = new QWidget;
    auto* row = new QHBoxLayout(tab);
    row->setContentsMargins(0, spacing::small, 0, 0);
    row->addWidget(content, 1);
    if (actions.empty()) return tab;
    auto* buttons = new QVBoxLayout;
    row->addLayout(buttons);
    for (QAction* action : actions) {
        auto* button = new ActionButton(action);
        button->setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Fixed);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    return tab;
}

QTreeWidgetItem* itemOf(const QString& name, const QString& text) {
    auto* item = new QTreeWidgetItem({name, text.simplified()});
    item->setToolTip(0, plainToolTip(name));
    item->setToolTip(1, plainToolTip(text));
    return item;
}

}  // namespace

JobRecords::JobRecords(Shell& shell, JobCommands& commands)
    : m_shell(shell),
      m_failureViews(new QStackedWidget),
      m_failures(new QTreeWidget),
      m_log(new QPlainTextEdit),
      m_facts(new QTreeWidget) {
    setObjectName("jobRecords");
    setDocumentMode(true);
    tabBar()->setExpanding(false);
    tabBar()->setAccessibleName(tr("Failures, log and settings"));
    setMinimumHeight(scaled(170));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);

    m_log->setObjectName("jobLog");
    m_log->setAccessibleName(tr("Log"));
    m_log->setReadOnly(true);
    m_log->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_log->setMaximumBlockCount(mostLogLines);
    m_log->setFrameShape(QFrame::NoFrame);
    m_log->setFont(fontOf(TextStyle::Code));
    auto* logCard = new Card;
    logCard->body()->setContentsMargins(spacing::small, spacing::small, 1, spacing::small);
    logCard->body()->addWidget(m_log);

    setUpTable(m_facts, "jobFacts", tr("Settings"));
    m_facts->setRootIsDecorated(false);
    QAction* showWorkflow = makeAction(this, {"showWorkflow", tr("Show Workflow"), "workflow"}, [this] {
        emit m_shell.workflowRequested(titleOf(m_job), m_settings.definition, "");
    });

    addTab(makeFailuresTab(commands), tr("Failures"));
    addTab(tabOf(logCard), tr("Log"));
    addTab(tabOf(Card::around(m_facts), {showWorkflow, commands.duplicate}), tr("Settings"));
}

QWidget* JobRecords::makeFailuresTab(JobCommands& commands) {
    setUpTable(m_failures, "jobFailures", tr("Failures"));
    m_showFile = makeAction(this, {"showFile", tr("Show file"), "folder"}, [this] {
        m_shell.dialogs().reveal(toPath(m_failures->currentItem()->data(0, pathRole).toString()));
    });
    m_retry = makeAction(this, {"retry", tr("Retry"), "restart"}, [&commands] { commands.retryFailures(); });
    connect(m_failures, &QTreeWidget::currentItemChanged, this, &JobRecords::refreshActions);
    m_failureViews->addWidget(new EmptyState("done", tr("No file has failed.")));
    m_failureViews->addWidget(tabOf(Card::around(m_failures), {m_showFile, m_retry}));
    return m_failureViews;
}

void JobRecords::forget() {
    m_failuresShown.reset();
    m_lastLogId = 0;
    m_log->clear();
}

void JobRecords::showDetails(const JobDetails& details) {
    const bool isFirst = !m_failuresShown;
    m_job = details.summary;
    m_settings = details.settings;
    const std::pair moment(m_job.failed, m_job.processingStarted + m_job.exportStarted);
    if (std::exchange(m_failuresShown, moment) != moment) showFailures(details);
    if (isFirst) setCurrentIndex(m_job.failed > 0 ? 0 : 1);
    appendLogs(details.newLogs);
    showSettings(details);
    refreshActions();
}

void JobRecords::showFailures(const JobDetails& details) {
    m_failures->clear();
    for (const jobs::FailureGroup& group : details.failureGroups) {
        const Explanation explanation = JobWords::explainFailure(group.cause);
        QTreeWidgetItem* parent =
            itemOf(explanation.heading + " (" + countText(group.count) + ")", explanation.remedy);
        parent->setIcon(0, iconOf("failed", Token::Danger));
        parent->setFont(0, fontOf(TextStyle::Strong));
        for (const auto& [failure, file] : details.failures) {
            if (failure.cause != group.cause) continue;
            const QString path = toQString(failure.path);
            parent->addChild(
                itemOf(failure.frame ? tr("%1, frame %2").arg(path, countText(*failure.frame)) : path,
                       translatedMessage(toQString(failure.message))));
            parent->child(parent->childCount() - 1)->setData(0, pathRole, fromPath(file));
        }
        if (const int64_t more = group.count - parent->childCount(); more > 0)
            parent->addChild(itemOf(tr("%Ln more", nullptr, pluralOf(more)),
                                    tr("All are in failures.jsonl, in the output folder.")));
        m_failures->addTopLevelItem(parent);
        parent->setExpanded(details.failureGroups.size() == 1 || group.count <= 3);
    }
    m_failureViews->setCurrentIndex(details.failureGroups.empty() ? 0 : 1);
    setTabText(0, m_job.failed > 0 ? tr("Failures (%1)").arg(countText(m_job.failed)) : tr("Failures"));
}

void JobRecords::refreshActions() {
    const QTreeWidgetItem* item = m_failures->currentItem();
    disableBecause(m_showFile,
                   item && item->data(0, pathRole).isValid() ? QString() : tr("Select a file first."));
    disableBecause(m_retry, jobs::isActive(m_job.state)
                                ? tr("Failed files can be retried once the job has stopped.")
                                : QString());
}

void JobRecords::appendLogs(const std::vector<jobs::LogRecord>& records) {
    QStringList lines;
    for (const jobs::LogRecord& record : std::span(records).last(std::min(records.size(), mostLogLines))) {
        const QString severity = record.severity == jobs::Severity::Error     ? tr("Error")
                                 : record.severity == jobs::Severity::Warning ? tr("Warning")
                                                                              : QString();
        const QString message = toQString(record.message);
        lines << QDateTime::fromMSecsSinceEpoch(record.time / 1000).toString("yyyy-MM-dd HH:mm:ss  ") +
                     (severity.isEmpty() ? message : severity + ": " + translatedMessage(message));
        m_lastLogId = record.id;
    }
    if (!lines.isEmpty()) m_log->appendPlainText(lines.join('\n'));
}

void JobRecords::showSettings(const JobDetails& details) {
    const jobs::JobSettings& settings = details.settings;
    std::vector<std::pair<QString, QString>> facts{
        {tr("Data"), details.batchId.empty() ? displayPath(settings.input) : toQString(details.batchId)},
        {tr("Output"), displayPath(settings.output)},
        {tr("Machine type"), m_job.device.empty()
                                 ? "–"
                                 : toQString(m_job.machineType).toUpper() + " · " + toQString(m_job.device)},
        {tr("Parameters"), toQString(settings.parameters)},
    };
    for (const jobs::JobOption& option : jobs::jobOptions()) {
        const bool isShownAlready =
            option.is(&jobs::JobSettings::machineType) || option.is(&jobs::JobSettings::name);
        if (option.form.label.empty() || isShownAlready) continue;
        if (option.form.place == jobs::JobOption::Place::Advanced || !option.isDefaultIn(settings))
            facts.emplace_back(optionLabel(option), optionValueText(option, settings));
        if (option.is(&jobs::JobSettings::workersPerMachine) && option.isDefaultIn(settings) &&
            m_job.workers > 0)
            facts.back().second = tr("Auto (%1)").arg(m_job.workers);
    }
    facts.emplace_back(tr("Created"), momentText(m_job.created));
    facts.emplace_back(tr("Job id"), toQString(m_job.id));
    while (m_facts->topLevelItemCount() > std::ssize(facts)) delete m_facts->takeTopLevelItem(0);
    for (int row = 0; const auto& [name, value] : facts) {
        if (row == m_facts->topLevelItemCount()) m_facts->addTopLevelItem(itemOf(name, {}));
        m_facts->topLevelItem(row)->setText(0, name);
        m_facts->topLevelItem(row)->setText(1, value.simplified());
        m_facts->topLevelItem(row++)->setToolTip(1, plainToolTip(value));
    }
}

}  // namespace framemill::ui
