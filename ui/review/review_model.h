#pragma once

#include <map>

#include "ui/results/lists.h"
#include "ui/review/review_list.h"

namespace framemill::ui {

/// A list's items. Its rows are the first few thousand, and grow as a view scrolls, since laying out a
/// million would stall the window.
class ReviewModel : public ReplacedListModel {
    Q_OBJECT
public:
    /// What an item is now, or will be once the user's verdict is counted.
    struct Standing {
        results::Verdict verdict = results::Verdict::Unchecked;
        /// Empty for a picture.
        std::string className;
    };

    /// The confidence, or the frame.
    static constexpr int noteRole = Qt::UserRole;

    using ReplacedListModel::ReplacedListModel;

    /// It may be null. With `isFollowed`, it has the items of the last one.
    void setList(std::shared_ptr<const ReviewList> list, bool isFollowed);
    const std::shared_ptr<const ReviewList>& list() const { return m_list; }
    const ReviewItem& itemAt(int row) const { return m_list->items[row]; }

    Standing standingAt(int row) const;
    /// Shows a verdict before it is counted. An empty class leaves the item's.
    void anticipate(int row, const Standing& standing);
    void forgetAnticipated() { m_anticipated.clear(); }

    QVariant data(const QModelIndex& index, int role) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

private:
    QString noteAt(int row) const;

    std::shared_ptr<const ReviewList> m_list;
    /// By row.
    std::map<int, Standing> m_anticipated;
};

}  // namespace framemill::ui
