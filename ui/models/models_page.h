#pragma once

#include "ui/shell/page.h"

namespace framemill {

class ModelsPage : public Page {
    Q_OBJECT
public:
    explicit ModelsPage(Shell& shell);
};

}  // namespace framemill
