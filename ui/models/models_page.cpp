#include "ui/models/models_page.h"

namespace framemill {

ModelsPage::ModelsPage(Shell& shell) : Page(shell, tr("Models"), Depth::Top) {
    body()->addStretch();
}

}  // namespace framemill
