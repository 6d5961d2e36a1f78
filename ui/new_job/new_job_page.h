#pragma once

#include "ui/shell/page.h"

namespace framemill {

class NewJobPage : public Page {
    Q_OBJECT
public:
    explicit NewJobPage(Shell& shell);
    void prepare(const NewJobRequest& request);
};

}  // namespace framemill
