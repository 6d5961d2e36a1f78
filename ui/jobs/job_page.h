#pragma once

#include "ui/shell/page.h"

namespace framemill {

class JobPage : public Page {
    Q_OBJECT
public:
    explicit JobPage(Shell& shell);
    void showJob(const std::string& id);
};

}  // namespace framemill
