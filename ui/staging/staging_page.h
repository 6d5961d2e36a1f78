#pragma once

#include "ui/shell/page.h"

namespace framemill {

class StagingPage : public Page {
    Q_OBJECT
public:
    explicit StagingPage(Shell& shell);
};

}  // namespace framemill
