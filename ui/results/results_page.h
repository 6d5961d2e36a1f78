#pragma once

#include "ui/shell/page.h"

namespace framemill {

class ResultsPage : public Page {
    Q_OBJECT
public:
    explicit ResultsPage(Shell& shell);
    void showJob(const std::string& id);
};

}  // namespace framemill
