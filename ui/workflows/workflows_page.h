#pragma once

#include "ui/shell/page.h"

namespace framemill {

class WorkflowsPage : public Page {
    Q_OBJECT
public:
    explicit WorkflowsPage(Shell& shell);
    void showDefinition(const QString& title, const std::string& definition, const std::string& step);
};

}  // namespace framemill
