#include "ui/results/results_page.h"

namespace framemill {

ResultsPage::ResultsPage(Shell& shell) : Page(shell, tr("Results"), Depth::Nested) {
    body()->addStretch();
}
void ResultsPage::showJob(const std::string&) {}

}  // namespace framemill
