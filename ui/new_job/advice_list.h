#pragma once

#include <QWidget>
#include <vector>

#include "ui/widgets/notice.h"

namespace framemill::plan {
struct Advice;
struct Difference;
struct Plan;
}  // namespace framemill::plan

namespace framemill::ui {

class ComparePanel;
class JobDraft;

/// The plan's advice and warnings in the user's language. A piece of advice is followed in one click, but
/// one that may lose objects only once a comparison has counted them.
class AdviceList : public QWidget {
    Q_OBJECT
public:
    AdviceList(JobDraft& draft, ComparePanel& comparison);

private:
    struct Message {
        Tone tone = Tone::Advice;
        QString heading;
        QStringList lines;
        std::vector<Remedy> remedies;
    };
    /// Advice without a heading is one more way out of the matter before it.
    struct Wording {
        QString heading;
        QString text;
        const char* buttonName = "";
        QString button;
    };

    void refresh();
    std::vector<Message> messagesOf(const plan::Plan& plan);
    void addRemedy(Message& message, const Wording& words, const plan::Advice& advice,
                   const plan::Plan& plan);
    static Wording wordLimits(const plan::Advice& advice, const plan::Plan& plan);
    static Wording wordEconomies(const plan::Advice& advice, const plan::Plan& plan);
    static QString consequencesOfSwap(const plan::Advice& advice);
    static QString findingsOf(const plan::Difference& difference);
    static QString effectOf(const plan::Advice& advice, const plan::Plan& plan);

    JobDraft& m_draft;
    ComparePanel& m_comparison;
    std::vector<Notice*> m_notices;
};

}  // namespace framemill::ui
