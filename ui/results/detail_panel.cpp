#include "ui/results/detail_panel.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <algorithm>

#include "engine/base/json.h"
#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/results/lists.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

/// A classifier's scores if the scene has them, and else its predictions.
class PredictionModel : public ReplacedListModel {
public:
    using ReplacedListModel::ReplacedListModel;

    void setScene(const std::shared_ptr<const Scene>& scene) {
        replaceRows(scene ? int(listOf(*scene).size()) : 0, [&] { m_scene = scene; });
    }

    const results::Prediction& at(int place) const { return listOf(*m_scene)[place]; }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        const results::Prediction& found = at(index.row());
        const QString name = toQString(found.className);
        switch (role) {
        case Qt::DisplayRole: return found.trackerId ? name + " #" + QString::number(*found.trackerId) : name;
        case Qt::DecorationRole: return classColor(name);
        case Qt::AccessibleTextRole: return labelOf(found);
        case ClassListView::figureRole: return percentText(results::percentOf(found.confidence) / 100.0);
        default: return {};
        }
    }

private:
    static const std::vector<results::Prediction>& listOf(const Scene& scene) {
        return scene.scores.empty() ? scene.predictions : scene.scores;
    }

    std::shared_ptr<const Scene> m_scene;
};

namespace {

QString readableJson(std::string_view line) {
    // A row may be of megabytes, which nobody reads and the editor takes long over.
    constexpr size_t mostBytes = 20'000;
    const std::string text = indentJson(line);
    if (text.size() <= mostBytes) return toQString(text);
    return toQString(text.substr(0, mostBytes)) + "…\n\n" + RowPanel::tr("Copy the row to get all of it.");
}

}  // namespace

PredictionPanel::PredictionPanel()
    : m_model(new PredictionModel(this)),
      m_list(new ClassListView),
      m_numbers((new Label)->wrapped()),
      m_numbersArea(scrolling(m_numbers)),
      m_description((new Label({}, TextStyle::Caption, Token::Muted))->wrapped()) {
    m_numbers->setObjectName("numbers");
    m_numbersArea->setAccessibleName(tr("Outputs that are numbers"));
    m_numbersArea->setFocusPolicy(Qt::TabFocus);
    m_list->setObjectName("predictions");
    m_list->setAccessibleName(tr("What was found"));
    m_list->setModel(m_model);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, spacing::tiny, 0, spacing::small);
    column->addWidget(m_numbersArea);
    column->addWidget(m_list, 1);
    column->addWidget(m_description);
    for (Label* label : {m_numbers, m_description})
        label->setContentsMargins(spacing::small, 0, spacing::small, 0);

    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& index) {
                describe(index.row());
                emit chosen(index.row());
            });
    connect(m_list, &QListView::activated, this, [this](const QModelIndex& index) {
        if (const std::optional<Box>& box = m_model->at(index.row()).box) emit zoomRequested(toQRect(*box));
    });
}

void PredictionPanel::showScene(const std::shared_ptr<const Scene>& scene) {
    constexpr double mostLinesInSight = 12.5;
    // The user has chosen nothing new, and may be in the middle of moving a box.
    const QSignalBlocker blocker(this);
    choose(-1);
    m_model->setScene(scene);
    describe(-1);
    QStringList lines;
    for (size_t i = 0; scene && i < scene->row.numbers.size(); ++i) {
        const auto& [name, number] = scene->row.numbers[i];
        lines << toQString(name) + ": " + QLocale().toString(number, 'g', 10);
    }
    m_numbers->setText(lines.join('\n'));
    const int wanted = m_numbers->heightForWidth(width());
    m_numbersArea->setFixedHeight(
        std::clamp(wanted, 0, int(mostLinesInSight * m_numbers->fontMetrics().height())));
    m_numbersArea->setHidden(lines.isEmpty());
}

void PredictionPanel::choose(int prediction) {
    m_list->selectionModel()->setCurrentIndex(m_model->index(prediction),
                                              QItemSelectionModel::ClearAndSelect);
}

void PredictionPanel::describe(int place) {
    QStringList lines;
    if (m_model->rowCount() == 0) {
        lines << tr("Nothing here passes the filters.");
    } else if (place < 0) {
        if (m_model->at(0).box) lines << tr("Double-click one, or press Enter, to zoom to it.");
    } else if (const results::Prediction& found = m_model->at(place); found.box) {
        const QRectF box = toQRect(*found.box);
        const auto pixels = [](double length) { return QString::number(length, 'f', 0); };
        lines << tr("%1 × %2 px, centred at %3, %4")
                     .arg(pixels(box.width()), pixels(box.height()), pixels(box.center().x()),
                          pixels(box.center().y()));
        if (found.timeInZone) lines << tr("In the zone for %1").arg(durationText(*found.timeInZone));
    }
    m_description->setText(lines.join('\n'));
}

RowPanel::RowPanel() : m_text(new QPlainTextEdit) {
    m_text->setObjectName("rowJson");
    m_text->setAccessibleName(tr("The row as JSON"));
    m_text->setReadOnly(true);
    m_text->setTabChangesFocus(true);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setFont(fontOf(TextStyle::Code));
    QAction* copy = makeAction(this, {"copyRow", tr("Copy the row"), "copy"}, [this] {
        if (m_scene) QGuiApplication::clipboard()->setText(toQString(m_scene->line));
    });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_text, 1);
    column->addWidget(new ActionButton(copy, ButtonLook::Flat));
}

void RowPanel::showScene(const std::shared_ptr<const Scene>& scene) {
    m_scene = scene;
    if (isVisible()) fill();
}

void RowPanel::showEvent(QShowEvent*) {
    fill();
}

void RowPanel::fill() {
    const auto show = [this](const QString& text) {
        const int scrolled = m_text->verticalScrollBar()->value();
        m_text->setPlainText(text);
        m_text->verticalScrollBar()->setValue(scrolled);
    };
    m_indenting.request(
        [scene = m_scene](const std::stop_token&) { return scene ? readableJson(scene->line) : QString(); },
        show, [show](const Trouble& trouble) { show(translatedMessage(trouble.message)); });
}

}  // namespace framemill::ui
