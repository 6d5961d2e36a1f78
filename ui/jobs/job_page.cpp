#include "ui/jobs/job_page.h"

namespace framemill {

JobPage::JobPage(Shell& shell) : Page(shell, tr("Job"), Depth::Nested) {
    body()->addStretch();
}
void JobPage::showJob(const std::string&) {}

}  // namespace framemill
