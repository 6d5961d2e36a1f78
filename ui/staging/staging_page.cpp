#include "ui/staging/staging_page.h"

namespace framemill {

StagingPage::StagingPage(Shell& shell) : Page(shell, tr("Data Staging"), Depth::Top) {
    body()->addStretch();
}

}  // namespace framemill
