#include "ui/new_job/new_job_page.h"

namespace framemill {

NewJobPage::NewJobPage(Shell& shell) : Page(shell, tr("New Batch Job"), Depth::Nested) {
    body()->addStretch();
}
void NewJobPage::prepare(const NewJobRequest&) {}

}  // namespace framemill
