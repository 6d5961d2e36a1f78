#include "ui/jobs/jobs_page.h"

namespace framemill {

JobsPage::JobsPage(Shell& shell) : Page(shell, tr("Jobs"), Depth::Top) {
    body()->addStretch();
}

}  // namespace framemill
