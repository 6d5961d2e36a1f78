#pragma once

#include "ui/shell/page.h"

namespace framemill {

class SettingsPage : public Page {
    Q_OBJECT
public:
    explicit SettingsPage(Shell& shell);
};

}  // namespace framemill
