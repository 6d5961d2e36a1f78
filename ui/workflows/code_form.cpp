#include "ui/workflows/code_form.h"

#include <QBoxLayout>
#include <QDialog>

#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/code_edit.h"
#include "ui/widgets/label.h"
#include "ui/workflows/workflow_document.h"

namespace framemill::ui {

CodeForm::CodeForm(WorkflowDocument& document, std::string blockType)
    : m_document(document),
      m_blockType(std::move(blockType)),
      m_preview(new CodeEdit(tr("Python code"), codeNow(CodePart::Run))) {
    m_preview->setObjectName("codePreview");
    m_preview->setReadOnly(true);
    m_preview->setFixedHeight(scaled(160));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_preview);
    column->addWidget(new ActionButton(
        makeAction(this, {"editCode", tr("Edit the code…"), "edit"}, [this] { openEditor(); })));
}

QString CodeForm::codeNow(CodePart part) const {
    return toQString(codeOf(customDefinitionOf(m_document.draft()->bare(), m_blockType), part));
}

void CodeForm::openEditor() {
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(toQString(m_blockType));
    dialog->resize(scaled(800), scaled(600));
    auto* column = new QVBoxLayout(dialog);
    Label* place = captionLabel();
    const auto add = [&](CodePart part, const char* name, const QString& label, int stretch) {
        auto* edit = new CodeEdit(label, codeNow(part));
        edit->setObjectName(name);
        column->addWidget(labelled(label, edit), stretch);
        connect(edit, &CodeEdit::cursorPositionChanged, place,
                [edit, place] { place->setText(tr("Line %1").arg(edit->textCursor().blockNumber() + 1)); });
        connect(edit, &CodeEdit::textChanged, this, [this, edit, part] {
            m_document.edit(
                [&](WorkflowDraft& edited) {
                    setCode(edited, m_blockType, part, edit->code().toStdString());
                },
                edit->objectName());
            m_preview->setPlainText(codeNow(CodePart::Run));
        });
    };
    add(CodePart::Imports, "importsCode", tr("Imports"), 1);
    add(CodePart::Run, "runCode", tr("Runs for each image"), 5);
    add(CodePart::Init, "initCode", tr("Runs first, to set up"), 2);
    auto* row = new QHBoxLayout;
    row->addWidget(place, 1);
    row->addWidget(
        new ActionButton(makeAction(dialog, {"closeCode", tr("Done")}, [dialog] { dialog->accept(); })));
    column->addLayout(row);
    dialog->open();
}

}  // namespace framemill::ui
