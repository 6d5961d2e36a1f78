#pragma once

#include <QWidget>
#include <string>

#include "engine/workflow/custom_code.h"

namespace framemill::ui {

class CodeEdit;
class WorkflowDocument;

/// The code of a custom block within its step's form, which is too narrow to edit it in: a window opens for
/// that, and changes the document as the user types.
class CodeForm : public QWidget {
    Q_OBJECT
public:
    CodeForm(WorkflowDocument& document, std::string blockType);

private:
    QString codeNow(CodePart part) const;
    void openEditor();

    WorkflowDocument& m_document;
    std::string m_blockType;
    CodeEdit* m_preview;
};

}  // namespace framemill::ui
