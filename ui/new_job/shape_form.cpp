#include "ui/new_job/shape_form.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QRegularExpression>
#include <algorithm>
#include <array>

#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/new_job/form_row.h"
#include "ui/new_job/job_draft.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

ShapeForm::ShapeForm(JobDraft& draft) : m_draft(draft) {
    new QVBoxLayout(this);
    connect(&draft, &JobDraft::changed, this, &ShapeForm::refresh);
}

void ShapeForm::refresh() {
    const std::vector<Shape> shapes = m_draft.shapes();
    const bool hasPicture = m_draft.shownInput() != nullptr;
    QStringList keys{m_draft.workflowTitle(), QString::number(int(hasPicture))};
    for (const Shape& shape : shapes) keys << QString::number(int(shape.kind)) + toQString(shape.name);
    const std::vector<Shape> undrawable = m_draft.undrawableShapes();
    for (const Shape& shape : undrawable) keys << toQString(shape.name + shape.on.toInput.obstacle);
    if (std::exchange(m_keys, keys) != keys) {
        discardChildren(*this);
        m_rows.clear();
        for (size_t index = 0; index < shapes.size(); ++index) addRow(shapes[index], index);
        for (const Shape& shape : undrawable) addUndrawableRow(shape);
        for (const Shape::Kind kind : {Shape::Kind::Line, Shape::Kind::Zone}) {
            const auto like = std::ranges::find_if(shapes, [&](const Shape& shape) {
                return shape.kind == kind && canBeRepeated(m_draft.originalOutline(), shape);
            });
            if (like != shapes.end() && hasPicture) addNamingRow(kind, like - shapes.begin());
        }
    }
    setHidden(shapes.empty() && undrawable.empty());

    for (size_t index = 0; index < shapes.size(); ++index) {
        const auto& [row, draw] = m_rows[index];
        disableBecause(draw, hasPicture ? "" : tr("Choose the data first: you draw on its pictures."));
        if (shapes[index].points.empty())
            row->setNote(tr("It is not drawn yet."), Token::Warning);
        else if (shapes[index].hasRoom() && shapes[index].liesOutside())
            row->setNote(tr("It reaches beyond this picture. Draw it anew."), Token::Warning);
        else
            row->setNote({});
    }
}

void ShapeForm::addRow(const Shape& shape, size_t index) {
    const std::array texts{tr("Draw the line"), tr("Draw the zone"), tr("Draw the path"),
                           tr("Draw the crop")};
    std::vector<QWidget*> buttons;
    const auto addButton = [&](const ActionSpec& spec, ButtonLook look,
                               const std::function<void()>& command) {
        QAction* action = makeAction(this, spec, command);
        buttons.push_back(ownedButton(action, look));
        buttons.back()->setObjectName(spec.name + ('_' + toQString(shape.name)));
        return action;
    };
    QAction* draw = addButton({"draw", texts.at(size_t(shape.kind)), "edit"}, ButtonLook::Normal,
                              [this, index] { emit drawRequested(index); });
    if (shape.kind == Shape::Kind::Line)
        addButton({"swap", tr("Swap in and out"), "swap"}, ButtonLook::IconOnly,
                  [this, index] { swapSides(index); });
    if (!m_draft.originalOutline().find(shape.step))
        addButton({"remove", tr("Remove"), "delete"}, ButtonLook::IconOnly, [this, index] {
            m_draft.editWorkflow([&](Outline& outline) { removeShape(outline, m_draft.shapes().at(index)); });
        });
    m_rows.push_back({new FormRow(toQString(shape.name), buttons), draw});
    layout()->addWidget(m_rows.back().widget);
}

void ShapeForm::addUndrawableRow(const Shape& shape) {
    auto* row = new FormRow(toQString(shape.name), {new Label(tr("It cannot be drawn"))});
    row->setObjectName("undrawable_" + toQString(shape.name));
    row->setNote(tr("It has no fixed place in the picture: %1")
                     .arg(translatedMessage(toQString(shape.on.toInput.obstacle))),
                 Token::Warning);
    layout()->addWidget(row);
}

void ShapeForm::addNamingRow(Shape::Kind kind, size_t like) {
    auto* name = new QLineEdit;
    name->setObjectName(kind == Shape::Kind::Line ? "newLineName" : "newZoneName");
    name->setPlaceholderText(tr("Its name"));
    name->setMaxLength(40);
    QAction* add = makeAction(this, {"addShape", tr("Add it and draw it"), "plus"}, [] {});
    auto* row = new FormRow(kind == Shape::Kind::Line ? tr("Another line") : tr("Another zone"),
                            {name, ownedButton(add, ButtonLook::IconOnly)});
    connect(add, &QAction::triggered, this, [this, like, name, row] { addShape(like, name->text(), *row); });
    connect(name, &QLineEdit::returnPressed, add, &QAction::trigger);
    layout()->addWidget(row);
}

void ShapeForm::addShape(size_t like, const QString& name, FormRow& row) {
    const QString step = name.simplified().replace(' ', '_');
    if (!QRegularExpression("^[A-Za-z0-9_-]+$").match(step).hasMatch())
        return row.setNote(tr("Name it with Latin letters, digits, _ and -."), Token::Danger);
    try {
        m_draft.editWorkflow([&](Outline& outline) {
            addAnotherShape(outline, m_draft.shapes().at(like), step.toStdString());
        });
    } catch (const Refusal&) {
        return row.setNote(tr("That name is taken. Choose another."), Token::Danger);
    }
    const std::vector<Shape> shapes = m_draft.shapes();
    emit drawRequested(std::ranges::find(shapes, step.toStdString(), &Shape::step) - shapes.begin());
}

void ShapeForm::swapSides(size_t index) {
    Shape line = m_draft.shapes().at(index);
    std::ranges::reverse(line.points);
    if (!line.points.empty()) m_draft.editWorkflow([&](Outline& outline) { setShape(outline, line); });
}

}  // namespace framemill::ui
