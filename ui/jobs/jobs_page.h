#pragma once

#include "ui/shell/page.h"

namespace framemill {

class JobsPage : public Page {
    Q_OBJECT
public:
    explicit JobsPage(Shell& shell);
};

}  // namespace framemill
