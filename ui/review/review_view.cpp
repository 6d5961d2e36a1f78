#include "ui/review/review_view.h"

#include <QComboBox>
#include <algorithm>

#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/objects/filter_bar.h"
#include "ui/pictures/overlays.h"
#include "ui/review/crop_grid.h"
#include "ui/review/review_model.h"
#include "ui/review/verdict_panel.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

/// The place of the objects behind a number, after the queues.
constexpr int choicePlace = int(ReviewQueue::UnsurePictures) + 1;

}  // namespace

ReviewView::ReviewView(ObjectFeed& feed, Dialogs& dialogs)
    : m_feed(feed),
      m_model(new ReviewModel),
      m_queues(narrowComboBox()),
      m_count((new Label({}, TextStyle::Body, Token::Muted))->elided()),
      m_grid(new CropGrid(*m_model)),
      m_nothing(new EmptyState("done", {})),
      m_verdicts(new VerdictPanel(feed, dialogs)) {
    setObjectName("review");
    setFocusProxy(m_grid);
    m_model->setParent(m_grid);
    makeQueues();
    auto* filters = new ObjectFilterBar(feed);
    filters->row()->insertWidget(0, m_queues);
    filters->row()->addWidget(m_count);
    auto* row = new QHBoxLayout;
    row->setSpacing(spacing::small);
    row->addWidget(m_grid, 1);
    row->addWidget(m_nothing, 1);
    row->addWidget(m_verdicts);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(spacing::medium);
    column->addWidget(filters);
    column->addLayout(row, 1);
    m_nothing->hide();

    connect(m_grid->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { m_verdicts->setSelected(int(selectedRows().size())); });
    connect(m_grid, &CropGrid::activated, this, &ReviewView::open);
    connect(m_verdicts, &VerdictPanel::judged, this, &ReviewView::judge);
    connect(m_verdicts, &VerdictPanel::openWanted, this, [this] { open(m_grid->currentIndex()); });
    connect(&feed, &ObjectFeed::notStored, this, [this] {
        m_model->forgetAnticipated();
        m_grid->viewport()->update();
    });
    connect(&feed, &ObjectFeed::opened, this, &ReviewView::forget);
    connect(&feed, &ObjectFeed::changed, this, &ReviewView::follow);
    connect(&feed, &ObjectFeed::filterChanged, this,
            [this] { showQueue(m_choice ? ReviewQueue::All : m_queue); });
}

void ReviewView::makeQueues() {
    m_queues->setObjectName("reviewQueue");
    m_queues->setAccessibleName(tr("What to review"));
    m_queues->setMinimumWidth(scaled(216));
    m_queues->setMaxVisibleItems(choicePlace + 1);
    // In the order of ReviewQueue.
    m_queues->addItems({tr("Unchecked, least sure first"), tr("Random sample of objects"),
                        tr("All that is counted"), tr("Marked right"), tr("Marked wrong"), tr("Events"),
                        tr("Random sample of pictures"), tr("Unchecked pictures"), tr("Empty pictures"),
                        tr("Pictures that may not be empty")});
    connect(m_queues, &QComboBox::activated, this, [this](int place) {
        if (place < choicePlace) showQueue(ReviewQueue(place));
    });
}

void ReviewView::forget() {
    m_grid->forgetCrops();
    showQueue(ReviewQueue::Unchecked);
}

void ReviewView::showQueue(ReviewQueue queue) {
    m_queue = queue;
    m_choice.reset();
    m_queues->setCurrentIndex(int(queue));
    m_queues->removeItem(choicePlace);
    listAnew();
}

void ReviewView::showChoice(const ObjectChoice& choice) {
    m_choice = choice;
    m_queues->removeItem(choicePlace);
    m_queues->addItem(choice.title);
    m_queues->setCurrentIndex(choicePlace);
    listAnew();
}

/// The old list goes at once, so that no key gives a verdict to what the user has left.
void ReviewView::listAnew() {
    m_listing.cancel();
    showList(nullptr, false);
    follow();
}

void ReviewView::showEvent(QShowEvent*) {
    // The viewer may have changed the boxes that are drawn on them.
    if (m_model->rowCount() > 0 && m_model->itemAt(0).object < 0) m_grid->forgetCrops();
    follow();
}

bool ReviewView::isSettled() const {
    return m_feed.isSettled() && m_model->list() && m_model->list()->set == m_feed.set();
}

void ReviewView::follow() {
    const std::shared_ptr<const ReviewList>& shown = m_model->list();
    if (!isVisible() || !m_feed.set() || m_listing.isRunning() || (shown && shown->set == m_feed.set()))
        return;
    const bool isFollowed = shown && (!shown->items.empty() || m_choice);
    const auto make = [shown, isFollowed, set = m_feed.set(), filter = m_feed.filter(), queue = m_queue,
                       choice = m_choice](const Caller&) {
        return freedInBackground(isFollowed ? followList(*shown, set, filter)
                                 : choice   ? listChoice(*choice, filter)
                                            : listQueue(set, filter, queue));
    };
    m_listing.start(
        make,
        [this, isFollowed](std::shared_ptr<const ReviewList> list) {
            showList(std::move(list), isFollowed);
            follow();
        },
        [this](const Trouble& trouble) {
            showList(nullptr, false);
            m_nothing->setSentence(translatedMessage(trouble.message));
            m_nothing->show();
        });
}

void ReviewView::showList(std::shared_ptr<const ReviewList> list, bool isFollowed) {
    if (list && list->set == m_feed.set() && m_feed.followsChanges()) m_model->forgetAnticipated();
    if (list) m_verdicts->showList(*list);
    const int64_t items = list ? std::ssize(list->items) : 0;
    m_count->setText(list ? tr("%Ln item(s)", nullptr, pluralOf(items)) : tr("Loading…"));
    m_nothing->setSentence(tr("There is nothing here to review."));
    m_nothing->setVisible(list && items == 0);
    m_grid->setHidden(list && items == 0);
    m_model->setList(std::move(list), isFollowed);
    m_grid->fitCells();
    if (!isFollowed) m_grid->goTo(0);
    m_verdicts->setSelected(int(selectedRows().size()));
}

std::vector<int> ReviewView::selectedRows() const {
    std::vector<int> rows;
    for (const QItemSelectionRange& range : m_grid->selectionModel()->selection())
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row) rows.push_back(row);
    return rows;
}

void ReviewView::judge(results::Verdict verdict, const std::string& className) {
    const std::vector<int> rows = selectedRows();
    if (rows.empty()) return;
    if (m_model->itemAt(rows.front()).object < 0) {
        markPictures(rows, verdict == results::Verdict::Right);
    } else {
        std::vector<uint64_t> keys;
        for (const int row : rows)
            std::ranges::copy(m_model->list()->keysOf(m_model->itemAt(row)), std::back_inserter(keys));
        m_feed.judge(std::move(keys), verdict, className);
    }
    for (const int row : rows) m_model->anticipate(row, {verdict, className});
    const int next = std::ranges::max(rows) + 1;
    if (next == m_model->rowCount()) m_model->fetchMore({});
    m_grid->goTo(std::min(next, m_model->rowCount() - 1));
    m_verdicts->setSelected(1);
    m_grid->viewport()->update();
}

void ReviewView::markPictures(const std::vector<int>& rows, bool isChecked) {
    m_feed.correct([list = m_model->list(), rows, isChecked](const objects::ObjectSet& set) {
        results::Change all;
        for (const int row : rows) {
            const objects::PictureRef listed = list->items[row].picture;
            const objects::Input& input = *list->set->inputs[listed.input];
            const results::Change one = objects::markChecked(
                set, objects::findPicture(set, input.name, input.pictures[listed.picture].frame), isChecked);
            std::ranges::copy(one.withdrawn, std::back_inserter(all.withdrawn));
            std::ranges::copy(one.added, std::back_inserter(all.added));
        }
        return all;
    });
}

void ReviewView::open(const QModelIndex& index) {
    if (!index.isValid()) return;
    const std::shared_ptr<const ReviewList> list = m_model->list();
    const ReviewItem& item = list->items[index.row()];
    const objects::ObjectSet& set = *list->set;
    emit opened(set.inputs[item.picture.input]->name, item.picture.picture,
                item.object < 0 ? QRectF() : toQRect(set.sighting(set.objects[item.object].best).box()));
}

}  // namespace framemill::ui
