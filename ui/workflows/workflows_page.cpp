#include "ui/workflows/workflows_page.h"

namespace framemill {

WorkflowsPage::WorkflowsPage(Shell& shell) : Page(shell, tr("Workflows"), Depth::Top) {
    body()->addStretch();
}
void WorkflowsPage::showDefinition(const QString&, const std::string&, const std::string&) {}

}  // namespace framemill
