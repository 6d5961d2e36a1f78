#include "ui/shell/job_tabs.h"

#include <QScopedValueRollback>

#include "ui/widgets/actions.h"

namespace framemill::ui {

JobTabs::JobTabs() {
    setObjectName("jobTabs");
    setAccessibleName(tr("Views of the job"));
    setExpanding(false);
    setUsesScrollButtons(false);
    const std::initializer_list<ActionSpec> tabs{{"showSummary", tr("Summary"), {}, Qt::ALT | Qt::Key_1},
                                                 {"showPictures", tr("Pictures"), {}, Qt::ALT | Qt::Key_2},
                                                 {"showReview", tr("Review"), {}, Qt::ALT | Qt::Key_3},
                                                 {"showJob", tr("Job"), {}, Qt::ALT | Qt::Key_4}};
    for (const ActionSpec& spec : tabs)
        makeAction(this, spec, [this, index = addTab(spec.text)] { setCurrentIndex(index); });
    connect(this, &QTabBar::currentChanged, this, [this] {
        if (!m_isSetting) emit chosen(current());
    });
}

void JobTabs::setCurrent(JobTab tab) {
    const QScopedValueRollback setting(m_isSetting, true);
    setCurrentIndex(int(tab));
}

}  // namespace framemill::ui
