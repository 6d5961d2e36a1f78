#include "ui/settings/settings_page.h"

namespace framemill {

SettingsPage::SettingsPage(Shell& shell) : Page(shell, tr("Settings"), Depth::Top) {
    body()->addStretch();
}

}  // namespace framemill
