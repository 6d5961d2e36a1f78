#pragma once

#include <QWidget>
#include <functional>
#include <string>
#include <vector>

#include "engine/plan/review.h"
#include "engine/workflow/editing/mending.h"

namespace framemill::ui {

class Notice;

/// What a review says of one entry, or of all for the default id: a notice each, with its remedies. Hidden
/// while there is none.
class ReviewNotices : public QWidget {
    Q_OBJECT
public:
    explicit ReviewNotices(EntryId id);

    void showReview(const plan::Review& review, const WorkflowDraft& draft);

signals:
    void entryRequested(const framemill::EntryId& id);
    void locateRequested(const std::string& modelId);
    void downloadRequested(const std::string& modelId);
    void editRequested(const std::function<void(framemill::WorkflowDraft&)>& change);
    void standInChosen(const std::string& step, const std::string& modelId);

private:
    bool concerns(const EntryId& id) const;
    Notice* nextNotice(const char* name);
    void showProblem(const Problem& problem, bool isWarning, const WorkflowDraft& draft);
    void offerMendings(const WorkflowDraft& draft);
    /// Tries `mend` on the copy, and says what it would change.
    void offer(const char* name, const QString& heading, const QString& command, WorkflowDraft copy,
               Mending (*mend)(WorkflowDraft&, const EntryId&));
    static QString describe(const Mending& mending);
    void showMissing(const plan::MissingModel& model);

    EntryId m_id;
    /// They are used again, so that a review which says the same disturbs nothing.
    std::vector<Notice*> m_notices;
    size_t m_used = 0;
};

}  // namespace framemill::ui
