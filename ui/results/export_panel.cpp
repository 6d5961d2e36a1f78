#include "ui/results/export_panel.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>
#include <QRadioButton>
#include <QShowEvent>

#include "engine/results/output_names.h"
#include "ui/base/text.h"
#include "ui/results/clock_fields.h"
#include "ui/shell/dialogs.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

ExportPanel::ExportPanel(ResultFeed& feed, Dialogs& dialogs)
    : m_feed(feed),
      m_dialogs(dialogs),
      m_formats(new QListWidget),
      m_title((new Label({}, TextStyle::Section))->elided()),
      m_description((new Label({}, TextStyle::Body, Token::Muted))->wrapped()),
      m_obstacle((new Label({}, TextStyle::Body, Token::Warning))->wrapped()),
      m_all(new QRadioButton(tr("All results"))),
      m_filtered(new QRadioButton(tr("Only what passes the filters"))),
      m_scope((new Label({}, TextStyle::Caption, Token::Muted))->wrapped()),
      m_captureColumns(new QCheckBox(tr("Add when and where each picture was taken"))),
      m_links(new QCheckBox(tr("Link to the files instead of copying them"))),
      m_interval(new QComboBox),
      m_clocks(new ClockFields),
      m_destination((new Label)->elided(Qt::ElideMiddle)) {
    setFocusProxy(m_formats);
    m_formats->setObjectName("exportFormats");
    m_formats->setAccessibleName(tr("Format"));
    m_formats->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const results::ExportFormat& each : results::exportFormats())
        m_formats->addItem(translated("export", each.title));
    m_formats->setCurrentRow(0);
    m_obstacle->setObjectName("exportObstacle");
    m_all->setObjectName("exportAll");
    m_filtered->setObjectName("exportFiltered");
    m_captureColumns->setObjectName("exportCaptureColumns");
    m_interval->setAccessibleName(tr("Interval"));
    for (const int minutes : {1, 5, 15, 30, 60, 24 * 60})
        m_interval->addItem(tr("Intervals of %1").arg(durationText(minutes * 60)), minutes * 60);
    m_interval->setCurrentIndex(m_interval->findData(int(results::ExportRequest().intervalSeconds)));

    Card* formats = Card::around(m_formats);
    formats->setFixedWidth(scaled(264));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(spacing::large);
    row->addWidget(formats);
    row->addWidget(makeOptions(), 1);

    connect(m_formats, &QListWidget::currentRowChanged, this, [this] {
        m_chosen.clear();
        refresh();
    });
    connect(m_filtered, &QRadioButton::toggled, this, &ExportPanel::refresh);
    connect(m_captureColumns, &QCheckBox::toggled, this, &ExportPanel::refresh);
    connect(&feed, &ResultFeed::changed, this, &ExportPanel::refresh);
}

QWidget* ExportPanel::makeOptions() {
    auto* card = new Card;
    QVBoxLayout* column = card->body();
    column->setSpacing(spacing::small);
    const auto addHeading = [column](const QString& text) {
        column->addSpacing(spacing::large);
        column->addWidget(new Label(text, TextStyle::Strong));
    };
    column->addWidget(m_title);
    column->addWidget(m_description);
    column->addWidget(m_obstacle);
    addHeading(tr("What to export"));
    for (QWidget* widget : std::initializer_list<QWidget*>{m_all, m_filtered, m_scope})
        column->addWidget(widget);
    addHeading(tr("Save to"));
    auto* place = new QHBoxLayout;
    place->addWidget(m_destination);
    place->addWidget(new ActionButton(
        makeAction(this, {"chooseDestination", tr("Change…")}, [this] { chooseDestination(); })));
    place->addStretch(1);
    column->addLayout(place);
    column->addSpacing(spacing::small);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_captureColumns, m_links, m_interval})
        column->addWidget(widget, 0, Qt::AlignLeft);
    column->addWidget(m_clocks);
    column->addSpacing(spacing::large);

    auto* buttons = new QHBoxLayout;
    m_start = makeAction(this, {"startExport", tr("Export"), "export", Qt::CTRL | Qt::Key_Return},
                         [this] { accept(); });
    buttons->addWidget(new ActionButton(m_start, ButtonLook::Primary));
    buttons->addWidget(
        new ActionButton(makeAction(this, {"closeExport", tr("Cancel")}, [this] { emit cancelled(); })));
    buttons->addStretch(1);
    column->addLayout(buttons);
    column->addStretch(1);
    return card;
}

const results::ExportFormat& ExportPanel::format() const {
    return results::exportFormats()[std::max(m_formats->currentRow(), 0)];
}

bool ExportPanel::tellsTimes() const {
    return format().takesClocks && (!format().takesCaptureColumns || m_captureColumns->isChecked());
}

void ExportPanel::showEvent(QShowEvent* event) {
    if (event->spontaneous()) return;
    m_chosen.clear();
    (m_feed.query().narrows() ? m_filtered : m_all)->setChecked(true);
    findObstacles();
}

void ExportPanel::hideEvent(QHideEvent* event) {
    if (!event->spontaneous()) m_checking.cancel();
}

/// Where that fails, the export itself says why.
void ExportPanel::findObstacles() {
    showObstacles({});
    if (!m_feed.selection()) return;
    m_checking.start(
        [source = m_feed.source(), output = m_feed.selection()->filter.output](const Caller& caller) {
            return results::findExportObstacles(source.open(), output, caller.stop());
        },
        [this](std::vector<std::string> obstacles) { showObstacles(std::move(obstacles)); },
        [this](const Trouble&) { showObstacles({}); });
}

/// A format that cannot work is greyed, but can still be chosen to read why.
void ExportPanel::showObstacles(std::vector<std::string> obstacles) {
    m_obstacles = std::move(obstacles);
    m_obstacles.resize(results::exportFormats().size());
    const QVariant greyed = palette().brush(QPalette::Disabled, QPalette::Text);
    for (int row = 0; row < m_formats->count(); ++row) {
        QListWidgetItem* item = m_formats->item(row);
        item->setData(Qt::ForegroundRole, m_obstacles[row].empty() ? QVariant() : greyed);
        item->setData(Qt::AccessibleDescriptionRole, toQString(m_obstacles[row]));
    }
    refresh();
}

QString ExportPanel::obstacle() const {
    return m_obstacles.empty() ? QString() : toQString(m_obstacles[std::max(m_formats->currentRow(), 0)]);
}

void ExportPanel::refresh() {
    const results::Selection* selection = m_feed.selection().get();
    if (!selection) return;
    const results::ExportFormat& chosen = format();
    m_title->setText(translated("export", chosen.title));
    m_description->setText(translated("export", chosen.description));
    m_obstacle->setText(obstacle());
    m_obstacle->setVisible(!obstacle().isEmpty());
    disableBecause(m_start, obstacle());
    m_captureColumns->setVisible(chosen.takesCaptureColumns);
    m_links->setVisible(chosen.takesLinks);
    m_interval->setVisible(chosen.takesInterval);
    const results::ResultIndex& index = *selection->index;
    m_clocks->setVisible(tellsTimes());
    if (isVisible() && tellsTimes()) m_clocks->offer(index);
    m_destination->setText(
        displayPath(m_chosen.empty() ? index.results->outputFolder() / results::exportsFolder : m_chosen));

    const bool isFiltered = m_filtered->isChecked();
    const auto files = isFiltered && !chosen.sortsInputs ? selection->entries.size() : index.inputs.size();
    QStringList scope;
    if (index.isComplete()) scope << tr("The results of %Ln file(s).", nullptr, int(files));
    if (index.outputs.size() > 1 && (isFiltered || chosen.needsOneOutput))
        scope << tr("Only the output “%1”.").arg(toQString(selection->filter.output));
    if (!index.results->isComplete()) scope << tr("The job has not finished, so this is what it has so far.");
    m_scope->setText(scope.join(' '));
}

void ExportPanel::chooseDestination() {
    if (!m_feed.selection()) return;
    const std::filesystem::path start = m_feed.selection()->index->results->outputFolder();
    const results::ExportFormat& chosen = format();
    if (!chosen.writesFolder)
        m_chosen =
            m_dialogs.chooseSaveFile(tr("Export to"), {}, start / chosen.suggestedName).value_or(m_chosen);
    else if (const auto folder = m_dialogs.chooseFolder(tr("Export into"), start))
        m_chosen = *folder / chosen.suggestedName;
    refresh();
}

void ExportPanel::accept() {
    const results::Selection* selection = m_feed.selection().get();
    if (!selection) return;
    const results::ExportFormat& chosen = format();
    results::ResultFilter filter = selection->filter;
    if (m_all->isChecked()) filter = {.output = chosen.needsOneOutput ? filter.output : ""};
    if (chosen.sortsInputs) filter.onlyMatchingRows = false;
    emit accepted({.format = chosen.name,
                   .destination = m_chosen,
                   // The file chooser has asked.
                   .overwrite = !m_chosen.empty(),
                   .filter = filter,
                   .addsCaptureColumns = chosen.takesCaptureColumns && m_captureColumns->isChecked(),
                   .intervalSeconds = m_interval->currentData().toInt(),
                   .linksInputs = chosen.takesLinks && m_links->isChecked(),
                   .clocks = tellsTimes() ? m_clocks->clocks() : std::map<std::string, std::string>()});
}

}  // namespace framemill::ui
