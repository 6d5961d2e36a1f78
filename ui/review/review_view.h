#pragma once

#include <QWidget>

#include "ui/review/review_list.h"

class QComboBox;

namespace framemill::ui {

class CropGrid;
class Dialogs;
class EmptyState;
class Label;
class ReviewModel;
class VerdictPanel;

/// A grid of crops to which the user gives verdicts. An item stays in its place when it gets one, until
/// another list is asked for.
class ReviewView : public QWidget {
    Q_OBJECT
public:
    /// Both must outlive it.
    ReviewView(ObjectFeed& feed, Dialogs& dialogs);

    void showQueue(ReviewQueue queue);
    void showChoice(const ObjectChoice& choice);
    const ReviewModel& model() const { return *m_model; }
    /// Whether the list follows all that was asked for.
    bool isSettled() const;

signals:
    /// `picture` indexes the input's rows. `box` is empty for a whole picture.
    void opened(const std::string& input, int picture, const QRectF& box);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void makeQueues();
    void forget();
    void listAnew();
    void follow();
    void showList(std::shared_ptr<const ReviewList> list, bool isFollowed);
    std::vector<int> selectedRows() const;
    void judge(results::Verdict verdict, const std::string& className);
    void markPictures(const std::vector<int>& rows, bool isChecked);
    void open(const QModelIndex& index);

    ObjectFeed& m_feed;
    ReviewQueue m_queue = ReviewQueue::Unchecked;
    /// In place of the queue.
    std::optional<ObjectChoice> m_choice;

    ReviewModel* m_model;
    QComboBox* m_queues;
    Label* m_count;
    CropGrid* m_grid;
    EmptyState* m_nothing;
    VerdictPanel* m_verdicts;
    BackgroundTask m_listing;
};

}  // namespace framemill::ui
