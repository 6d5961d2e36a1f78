#include "ui/summary/summary_view.h"

#include <QComboBox>
#include <QScrollArea>
#include <ranges>

#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/objects/filter_bar.h"
#include "ui/objects/object_words.h"
#include "ui/summary/count_table.h"
#include "ui/summary/counting_form.h"
#include "ui/summary/figure_row.h"
#include "ui/summary/map_view.h"
#include "ui/summary/time_chart.h"
#include "ui/summary/track_view.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {

SummaryView::SummaryView(ObjectFeed& feed)
    : m_feed(feed),
      m_editing(makeAction(this, {"editCounting", tr("Set up counting"), "settings"}, [] {})),
      m_caveats(new Notice),
      m_figures(new FigureRow),
      m_tracks(new TrackView(feed)),
      m_map(new MapView(feed)),
      m_table(new CountTable),
      m_chart(new TimeChart),
      m_form(new CountingForm(feed, *m_tracks, *m_map)),
      m_formCard(new Card) {
    setObjectName("summary");
    m_editing->setCheckable(true);
    auto* filters = new ObjectFilterBar(feed);
    filters->row()->addWidget(new ActionButton(m_editing));
    m_formCard->setFixedWidth(sidePanelWidth());
    m_formCard->body()->setContentsMargins(1, 1, 1, 1);
    m_formCard->body()->addWidget(scrolling(m_form));
    auto* row = new QHBoxLayout;
    row->setSpacing(spacing::medium);
    row->addWidget(scrolling(m_content = makeContent()), 1);
    row->addWidget(m_formCard);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(spacing::medium);
    column->addWidget(filters);
    column->addLayout(row, 1);

    connect(m_editing, &QAction::toggled, this, &SummaryView::arrange);
    connect(m_figures, &FigureRow::chosen, this, &SummaryView::chosen);
    connect(m_table, &CountTable::chosen, this, &SummaryView::chosen);
    connect(m_chart, &TimeChart::chosen, this, &SummaryView::chosen);
    connect(m_map, &MapView::chosen, this, &SummaryView::chosen);
    connect(m_table, &CountTable::wishChanged, this, &SummaryView::count);
    connect(&feed, &ObjectFeed::opened, this, &SummaryView::forget);
    connect(&feed, &ObjectFeed::changed, this, &SummaryView::count);
    connect(&feed, &ObjectFeed::filterChanged, this, &SummaryView::count);
    arrange();
}

QWidget* SummaryView::makeContent() {
    m_caveats->setObjectName("caveats");
    m_table->setMinimumHeight(scaled(240));
    auto* middle = new QHBoxLayout;
    middle->setSpacing(spacing::medium);
    middle->addWidget(m_scene = makeScene(), 1);
    middle->addWidget(m_table, 1);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(spacing::medium);
    column->addWidget(m_caveats);
    column->addWidget(makeFigures());
    column->addLayout(middle, 1);
    column->addWidget(m_chartCard = makeChart());
    return content;
}

QWidget* SummaryView::makeFigures() {
    m_checked = new Label({}, TextStyle::Strong);
    m_estimates = (new Label({}, TextStyle::Body, Token::Muted))->wrapped();
    m_estimates->setObjectName("estimates");
    m_trust = new QWidget;
    auto* trust = new QHBoxLayout(m_trust);
    trust->setContentsMargins(spacing::medium, 0, 0, 0);
    trust->setSpacing(spacing::medium);
    trust->addWidget(m_checked);
    trust->addWidget(m_estimates, 1);
    QAction* sample =
        makeAction(this, {"checkSample", tr("Check a sample"), "check"}, [this] { emit sampleWanted(); });
    trust->addWidget(new ActionButton(sample, ButtonLook::Flat));
    auto* card = new Card;
    card->body()->setContentsMargins(spacing::small, spacing::small, spacing::small, spacing::small);
    card->body()->setSpacing(0);
    card->body()->addWidget(m_figures);
    card->body()->addWidget(m_trust);
    return card;
}

QWidget* SummaryView::makeScene() {
    m_videos = narrowComboBox();
    m_videos->setObjectName("shownVideo");
    m_videos->setAccessibleName(tr("Video"));
    connect(m_videos, &QComboBox::activated, this, &SummaryView::showScene);
    m_hint = captionLabel();
    m_hint->setAlignment(Qt::AlignTop);
    // Its text changes under the pointer, and the picture must not move for that.
    m_hint->setFixedHeight(3 * m_hint->fontMetrics().lineSpacing() + 2);
    auto* scene = new QWidget;
    auto* column = new QVBoxLayout(scene);
    column->setContentsMargins({});
    column->setSpacing(spacing::small);
    column->addWidget(m_videos);
    for (ShapeView* view : std::initializer_list<ShapeView*>{m_tracks, m_map}) {
        view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        connect(&view->editor(), &ShapeEditor::changed, this, &SummaryView::showHint);
        column->addWidget(view, 1);
    }
    column->addWidget(m_hint);
    return scene;
}

QWidget* SummaryView::makeChart() {
    m_chartTitle = new Label({}, TextStyle::Strong);
    auto* pointed = new Label({}, TextStyle::Body, Token::Muted);
    connect(m_chart, &TimeChart::described, pointed, &Label::setText);
    auto* card = new Card;
    card->body()->setContentsMargins(spacing::large, spacing::medium, spacing::large, spacing::small);
    card->body()->setSpacing(spacing::tiny);
    card->header()->addWidget(m_chartTitle, 1);
    card->header()->addWidget(pointed);
    card->body()->addWidget(m_chart);
    return card;
}

void SummaryView::forget() {
    m_counting.cancel();
    m_counts.reset();
    m_table->forgetWish();
    m_videos->clear();
    m_editing->setChecked(false);
    arrange();
}

void SummaryView::showEvent(QShowEvent*) {
    count();
}

bool SummaryView::isSettled() const {
    return m_counts && m_feed.isSettled() && m_counts->set == m_feed.set() && m_shown == m_asked;
}

bool SummaryView::goBack() {
    if (!m_editing->isChecked()) return false;
    if (!sceneView() || !sceneView()->editor().cancel()) m_editing->setChecked(false);
    return true;
}

void SummaryView::count() {
    if (!isVisible() || !m_feed.set()) return;
    m_counting.request(
        [set = m_feed.set(), filter = m_feed.filter(), wish = m_table->wish(),
         earlier = m_counts](const std::stop_token&) {
            return freedInBackground(countSummary(set, filter, wish, earlier.get()));
        },
        [this, number = ++m_asked](SharedCounts counts) {
            m_shown = number;
            showCounts(std::move(counts));
        },
        [this](const Trouble& trouble) {
            m_caveats->say(Tone::Danger, tr("The objects cannot be counted"), trouble.message);
            m_content->show();
        });
}

void SummaryView::showCounts(SharedCounts counts) {
    m_counts = std::move(counts);
    m_figures->showCounts(m_counts);
    m_table->showCounts(m_counts);
    m_form->showCounts(*m_counts);
    m_checked->setText(ObjectWords::checked(m_counts->trust));
    m_estimates->setText(ObjectWords::estimates(m_counts->trust));
    if (const SummedTable& series = m_counts->overTime; !series.rows.empty()) {
        m_chartTitle->setText(ObjectWords::withBound(
            tr("%1 per %2")
                .arg(ObjectWords::counts(series), ObjectWords::interval(series.request.intervalSeconds)),
            series.bound));
        m_chart->showCounts(m_counts);
    }
    showCaveats();
    arrange();
}

void SummaryView::showCaveats() {
    QStringList sentences;
    for (const objects::Caveat& caveat : m_counts->set->caveats) sentences << ObjectWords::caveat(caveat);
    if (m_counts->set->outputs.empty() && !m_counts->set->inputs.empty())
        sentences << tr("The Workflow's outputs hold no detections or classes to count.");
    constexpr int mostWarnings = 3;
    if (!m_counts->warnings.empty()) sentences << tr("The job gave warnings. Its log has them all.");
    for (const std::string& warning : m_counts->warnings | std::views::take(mostWarnings))
        sentences << toQString(warning);
    if (sentences.isEmpty()) return m_caveats->hide();
    const QString first = sentences.takeFirst();
    m_caveats->say(Tone::Warning, first, sentences.join('\n'));
}

ShapeView* SummaryView::sceneView() const {
    if (m_counts && m_counts->hasTracks) return m_tracks;
    return m_counts && m_counts->hasGround ? m_map : nullptr;
}

void SummaryView::showScene() {
    if (sceneView() == m_map) m_map->showCounts(m_counts);
    const std::vector<std::string> none;
    const std::vector<std::string>& videos = sceneView() == m_tracks ? m_counts->videos : none;
    m_videos->setVisible(videos.size() > 1);
    if (videos.empty()) return;
    QStringList names;
    for (const std::string& video : videos) names << toQString(video);
    if (m_videos->count() == 0 || m_videos->property("offered").toStringList() != names) {
        const QString shown = m_videos->currentText();
        m_videos->setProperty("offered", names);
        m_videos->clear();
        m_videos->addItems(names);
        m_videos->setCurrentText(shown);
    }
    m_tracks->showCounts(m_counts, videos[m_videos->currentIndex()]);
}

void SummaryView::showHint() {
    m_hint->setText(sceneView() ? sceneView()->editor().hint() : QString());
}

/// While the counting is set up, the picture to draw on gets the room of the table and the chart.
void SummaryView::arrange() {
    const bool isEditing = m_editing->isChecked(), isDrawing = isEditing && sceneView();
    m_content->setVisible(m_counts != nullptr);
    m_formCard->setVisible(isEditing && m_counts);
    m_trust->setVisible(!isEditing);
    m_scene->setVisible(sceneView() != nullptr);
    for (ShapeView* view : std::initializer_list<ShapeView*>{m_tracks, m_map}) {
        view->setVisible(view == sceneView());
        if (view->isLocked() == isEditing) view->setLocked(!isEditing);
    }
    m_hint->setVisible(isDrawing);
    m_table->setVisible(!isDrawing);
    m_chartCard->setVisible(!isDrawing && m_counts && m_counts->overTime.rows.size() > 1);
    showScene();
}

}  // namespace framemill::ui
