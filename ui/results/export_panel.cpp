#include "ui/results/export_panel.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QRadioButton>
#include <QScrollArea>
#include <QShowEvent>
#include <array>

#include "engine/results/output_names.h"
#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/results/clock_fields.h"
#include "ui/results/export_preview.h"
#include "ui/shell/dialogs.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/grouped_list.h"
#include "ui/widgets/label.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {

ExportPanel::ExportPanel(ResultFeed& feed, Dialogs& dialogs)
    : m_feed(feed),
      m_dialogs(dialogs),
      m_formats(new GroupedList("exportFormats", tr("Format"))),
      m_title((new Label({}, TextStyle::Section))->elided()),
      m_description((new Label({}, TextStyle::Body, Token::Muted))->wrapped()),
      m_obstacle((new Label({}, TextStyle::Body, Token::Warning))->wrapped()),
      m_difference(new Notice),
      m_all(new QRadioButton(tr("All results"))),
      m_filtered(new QRadioButton(tr("Only what the Pictures tab shows"))),
      m_scope((new Label({}, TextStyle::Caption, Token::Muted))->wrapped()),
      m_captureColumns(new QCheckBox(tr("Add when and where each picture was taken"))),
      m_links(new QCheckBox(tr("Link to the files instead of copying them"))),
      m_boxesOnly(new QCheckBox(tr("Draw boxes only, without labels"))),
      m_interval(new QComboBox),
      m_language(new QComboBox),
      m_clocks(new ClockFields(Qt::Horizontal)),
      m_destination((new Label)->elided(Qt::ElideMiddle)),
      m_preview(new ExportPreviewView) {
    setFocusProxy(m_formats);
    m_boxesOnly->setObjectName("exportBoxesOnly");
    m_obstacle->setObjectName("exportObstacle");
    m_difference->setObjectName("exportDifference");
    m_all->setObjectName("exportAll");
    m_filtered->setObjectName("exportFiltered");
    m_captureColumns->setObjectName("exportCaptureColumns");
    m_interval->setAccessibleName(tr("Interval"));
    for (const int minutes : {1, 5, 15, 30, 60, 24 * 60})
        m_interval->addItem(tr("Intervals of %1").arg(durationText(minutes * 60)), minutes * 60);
    m_interval->setCurrentIndex(m_interval->findData(int(results::ExportRequest().intervalSeconds)));
    m_language->setObjectName("exportLanguage");
    m_language->setAccessibleName(tr("Language"));
    m_language->addItem("English", "en");
    m_language->addItem("한국어", "ko");
    m_language->setCurrentIndex(QLocale().language() == QLocale::Korean ? 1 : 0);

    Card* formats = Card::around(m_formats);
    formats->setFixedWidth(scaled(264));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(spacing::large);
    row->addWidget(formats);
    row->addWidget(makeOptions(), 1);

    showObstacles({});
    m_formats->setCurrentKey(format().name);

    const auto follow = [this] {
        refresh();
        refreshPreview();
    };
    connect(m_formats, &GroupedList::keyChosen, this, [this, follow] {
        m_chosen.clear();
        follow();
    });
    for (QAbstractButton* option :
         std::initializer_list<QAbstractButton*>{m_filtered, m_captureColumns, m_boxesOnly})
        connect(option, &QAbstractButton::toggled, this, follow);
    for (QComboBox* choice : {m_interval, m_language})
        connect(choice, &QComboBox::currentIndexChanged, this, follow);
    connect(m_clocks, &ClockFields::edited, this, [this, follow] { m_clocks->store(follow); });
    connect(m_clocks, &ClockFields::stored, this, &ExportPanel::clocksStored);
    connect(&feed, &ResultFeed::changed, this, &ExportPanel::refresh);
}

QWidget* ExportPanel::makeOptions() {
    auto* card = new Card;
    auto* options = new QWidget;
    auto* column = new QVBoxLayout(options);
    column->setContentsMargins({});
    column->setSpacing(spacing::small);
    const auto addHeading = [column](const QString& text) {
        column->addSpacing(spacing::small);
        column->addWidget(new Label(text, TextStyle::Strong));
    };
    column->addWidget(m_difference);
    column->addWidget(m_title);
    column->addWidget(m_description);
    column->addWidget(m_obstacle);
    addHeading(tr("What to export"));
    auto* scopes = new QHBoxLayout;
    scopes->setSpacing(spacing::large);
    scopes->addWidget(m_all);
    scopes->addWidget(m_filtered);
    scopes->addStretch(1);
    column->addLayout(scopes);
    column->addWidget(m_scope);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_captureColumns, m_links, m_boxesOnly})
        column->addWidget(widget, 0, Qt::AlignLeft);
    auto* choices = new QHBoxLayout;
    choices->addWidget(m_interval);
    choices->addWidget(m_language);
    choices->addStretch(1);
    column->addLayout(choices);
    column->addWidget(m_clocks);
    addHeading(tr("Preview"));
    column->addWidget(m_preview, 1);
    card->body()->addWidget(scrolling(options), 1);

    auto* place = new QHBoxLayout;
    place->addWidget(new Label(tr("Save to"), TextStyle::Strong));
    place->addWidget(m_destination);
    place->addWidget(new ActionButton(
        makeAction(this, {"chooseDestination", tr("Change…")}, [this] { chooseDestination(); })));
    place->addStretch(1);
    card->body()->addLayout(place);

    auto* buttons = new QHBoxLayout;
    m_start = makeAction(this, {"startExport", tr("Export"), "export", Qt::CTRL | Qt::Key_Return},
                         [this] { accept(); });
    buttons->addWidget(new ActionButton(m_start, ButtonLook::Primary));
    buttons->addWidget(
        new ActionButton(makeAction(this, {"closeExport", tr("Cancel")}, [this] { emit cancelled(); })));
    buttons->addStretch(1);
    card->body()->addLayout(buttons);
    return card;
}

size_t ExportPanel::formatIndex() const {
    const auto formats = results::exportFormats();
    const auto found =
        std::ranges::find(formats, m_formats->currentKey().toStdString(), &results::ExportFormat::name);
    return found == formats.end() ? 0 : size_t(found - formats.begin());
}

const results::ExportFormat& ExportPanel::format() const {
    return results::exportFormats()[formatIndex()];
}

bool ExportPanel::tellsTimes() const {
    return format().tellsTimes && (!format().takesCaptureColumns || m_captureColumns->isChecked());
}

void ExportPanel::startFrom(Origin origin) {
    (origin == Origin::Pictures && m_feed.query().narrows() ? m_filtered : m_all)->setChecked(true);
    if (origin != Origin::FilteredObjects) return m_difference->hide();
    m_difference->say(
        Tone::Warning, tr("The Summary's filters do not apply to exports"),
        tr("The export also counts what those filters hide, so its numbers may be higher. To export "
           "only some classes, choose them on the Pictures tab, and export from there."));
}

void ExportPanel::showEvent(QShowEvent* event) {
    if (event->spontaneous()) return;
    m_chosen.clear();
    if (m_feed.selection()) m_clocks->load(m_feed.selection()->index->results);
    findObstacles();
    refreshPreview();
}

void ExportPanel::hideEvent(QHideEvent* event) {
    if (event->spontaneous()) return;
    m_checking.cancel();
    m_preview->clear();
}

/// Where that fails, the export itself says why.
void ExportPanel::findObstacles() {
    showObstacles({});
    if (!m_feed.selection()) return;
    m_checking.start(
        [source = m_feed.source(), output = m_feed.selection()->filter.output](const Caller& caller) {
            return results::findExportObstacles(source.open(), output, caller.stop());
        },
        [this](std::vector<std::string> obstacles) {
            showObstacles(std::move(obstacles));
            if (!obstacle().isEmpty()) m_preview->clear();
        },
        [this](const Trouble&) { showObstacles({}); });
}

/// A format that cannot work is marked, but can still be chosen to read why.
void ExportPanel::showObstacles(std::vector<std::string> obstacles) {
    m_obstacles = std::move(obstacles);
    m_obstacles.resize(results::exportFormats().size());
    const std::array<std::pair<QString, const char*>, 5> purposes{{{tr("To hand over"), "file"},
                                                                   {tr("Tables"), "data"},
                                                                   {tr("Maps"), "fit"},
                                                                   {tr("Pictures"), "image"},
                                                                   {tr("For other tools"), "export"}}};
    std::vector<ListRow> rows;
    std::optional<results::ExportPurpose> last;
    for (size_t index = 0; const results::ExportFormat& each : results::exportFormats()) {
        const auto& [heading, icon] = purposes.at(size_t(each.purpose));
        if (std::exchange(last, each.purpose) != each.purpose) rows.push_back({.title = heading});
        const QString why = obstacleOf(index++);
        rows.push_back({.key = each.name,
                        .title = translated("export", each.title),
                        .icon = why.isEmpty() ? icon : "aborted",
                        .help = why.isEmpty() ? translated("export", each.description) : why});
    }
    m_formats->setRows(std::move(rows));
    for (size_t index = 0; const results::ExportFormat& each : results::exportFormats())
        m_formats->item(m_formats->rowOf(each.name))
            ->setData(Qt::AccessibleDescriptionRole, obstacleOf(index++));
    refresh();
}

QString ExportPanel::obstacleOf(size_t format) const {
    return m_obstacles.empty() ? QString() : translatedMessage(toQString(m_obstacles[format]));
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
    m_boxesOnly->setVisible(chosen.takesBoxesOnly);
    m_interval->setVisible(chosen.takesInterval);
    m_language->setVisible(chosen.takesLanguage);
    const results::ResultIndex& index = *selection->index;
    m_clocks->setVisible(tellsTimes());
    if (isVisible() && tellsTimes())
        m_clocks->offer(index.results->outputFolder(), index.inputs.size(),
                        [&](size_t input) -> std::string_view { return index.inputs[input]->name(); });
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

void ExportPanel::refreshPreview() {
    if (isVisible() && m_feed.selection() && obstacle().isEmpty())
        m_preview->preview(m_feed.selection()->index->results, request());
    else
        m_preview->clear();
}

results::ExportRequest ExportPanel::request() const {
    const results::ExportFormat& chosen = format();
    results::ResultFilter filter = m_feed.selection()->filter;
    if (m_all->isChecked()) filter = {.output = chosen.needsOneOutput ? filter.output : ""};
    if (chosen.sortsInputs) filter.onlyMatchingRows = false;
    return {.format = chosen.name,
            .destination = m_chosen,
            // The file chooser has asked.
            .overwrite = !m_chosen.empty(),
            .filter = filter,
            .addsCaptureColumns = chosen.takesCaptureColumns && m_captureColumns->isChecked(),
            .intervalSeconds = m_interval->currentData().toInt(),
            .linksInputs = chosen.takesLinks && m_links->isChecked(),
            .drawsBoxesOnly = chosen.takesBoxesOnly && m_boxesOnly->isChecked(),
            .language = m_language->currentData().toString().toStdString()};
}

void ExportPanel::accept() {
    if (!m_feed.selection()) return;
    const auto start = [this, chosen = request()] {
        if (isVisible()) emit accepted(chosen);
    };
    if (tellsTimes())
        m_clocks->store(start);
    else
        start();
}

}  // namespace framemill::ui
