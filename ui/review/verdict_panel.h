#pragma once

#include "ui/review/review_list.h"
#include "ui/widgets/containers.h"

namespace framemill::ui {

struct ActionSpec;
class Dialogs;

/// The verdicts with their keys, and how much has been checked. The keys work while it is visible.
class VerdictPanel : public Card {
    Q_OBJECT
public:
    /// Both must outlive it.
    VerdictPanel(ObjectFeed& feed, Dialogs& dialogs);

    void showList(const ReviewList& list);
    void setSelected(int count);

signals:
    /// With a class, they are right as that.
    void judged(framemill::results::Verdict verdict, const std::string& className);
    void openWanted();

private:
    QAction* addCommand(const ActionSpec& spec, std::function<void()> triggered);
    void askForClass();
    void showClasses();
    void refreshActions();

    ObjectFeed& m_feed;
    Dialogs& m_dialogs;
    /// In the order of their keys, which stays for as long as the job is open.
    std::vector<std::string> m_classes;
    bool m_isOfPictures = false;
    int m_selectedCount = 0;

    QVBoxLayout* m_commands;
    Label* m_selected;
    Label* m_classHeading;
    Label* m_checked;
    Label* m_estimates;
    QAction* m_right = nullptr;
    QAction* m_wrong = nullptr;
    QAction* m_reset = nullptr;
    QAction* m_open = nullptr;
    QAction* m_otherClass = nullptr;
    QAction* m_undo = nullptr;
    std::vector<QAction*> m_classActions;
};

}  // namespace framemill::ui
