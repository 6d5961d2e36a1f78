#include "ui/new_job/parameter_form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <algorithm>

#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"
#include "ui/base/text.h"
#include "ui/forms/value_controls.h"
#include "ui/forms/value_editor.h"
#include "ui/new_job/form_row.h"
#include "ui/new_job/job_draft.h"
#include "ui/new_job/shape_form.h"
#include "ui/new_job/slice_form.h"
#include "ui/widgets/actions.h"

namespace framemill::ui {
namespace {

QWidget* makeColumn() {
    auto* column = new QWidget;
    new QVBoxLayout(column);
    return column;
}

/// Stays the same while values are edited, so that the controls stay too.
std::string keyOf(const JobDraft& draft) {
    std::string key = draft.workflowSource() + toJson(listMember(draft.outline().definition(), "inputs"));
    for (const Outline::Step& step : draft.outline().steps())
        if (step.type->info.isSlicer) key += step.name + '\n';
    return key;
}

/// The model step whose classes the parameter chooses; empty if there is none.
std::string stepFilteredBy(const Outline& outline, const std::string& parameter) {
    for (const Outline::Step& step : outline.steps())
        if (const auto filter = outline.settingOf(step, FieldRole::ClassFilter);
            filter && filter->parameter == parameter)
            return step.name;
    return "";
}

}  // namespace

ParameterForm::ParameterForm(JobDraft& draft)
    : m_draft(draft),
      m_sliceRows(makeColumn()),
      m_shapes(new ShapeForm(draft)),
      m_parameterRows(makeColumn()) {
    QAction* restore = makeAction(this, {"dropOwnCopy", tr("Undo the changes"), "restart"},
                                  [this] { m_draft.dropOwnCopy(); });
    m_copyRow = new FormRow(tr("Own copy"), {new ActionButton(restore)});
    m_copyRow->setNote(tr("This job has a changed copy of the Workflow. The original stays as it is."));
    auto* layout = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{m_sliceRows, m_shapes, m_parameterRows, m_copyRow})
        layout->addWidget(part);
    connect(&draft, &JobDraft::changed, this, &ParameterForm::refresh);
}

ValueEditor* ParameterForm::invalidEditor() const {
    for (const Row& row : m_rows)
        if (row.editor && !row.widget->isHidden() && !row.editor->isValid()) return row.editor;
    return nullptr;
}

void ParameterForm::refresh() {
    if (const std::string key = keyOf(m_draft); std::exchange(m_key, key) != key) rebuild();

    std::vector<std::string> editedElsewhere;
    const auto leaveOut = [&](const std::vector<std::string>& names) {
        editedElsewhere.insert(editedElsewhere.end(), names.begin(), names.end());
    };
    for (SliceForm* slicer : m_slicers) {
        slicer->refresh();
        leaveOut(slicer->parameters());
    }
    const std::vector<Shape> shapes = m_draft.shapes();
    for (const Shape& shape : shapes) leaveOut(shape.parameters);

    bool hasRows = false;
    for (const Row& row : m_rows) {
        row.widget->setHidden(std::ranges::count(editedElsewhere, row.parameter) > 0);
        hasRows |= !row.widget->isHidden();
        if (row.models) showModel(*row.models, valueOf(row.parameter));
        if (row.editor) row.editor->setValue(valueOf(row.parameter));
    }
    m_sliceRows->setHidden(m_slicers.empty());
    m_parameterRows->setHidden(!hasRows);
    m_copyRow->setHidden(!m_draft.hasOwnCopy());
    setHidden(m_slicers.empty() && shapes.empty() && !hasRows && !m_draft.hasOwnCopy());
}

void ParameterForm::rebuild() {
    discardChildren(*m_sliceRows);
    discardChildren(*m_parameterRows);
    m_slicers.clear();
    m_rows.clear();

    const Outline& outline = m_draft.outline();
    const auto slices = [](const Outline::Step& step) { return step.type->info.isSlicer; };
    const bool hasSeveral = std::ranges::count_if(outline.steps(), slices) > 1;
    for (const Outline::Step& step : outline.steps())
        if (slices(step))
            m_sliceRows->layout()->addWidget(
                m_slicers.emplace_back(new SliceForm(m_draft, step.name, hasSeveral)));
    for (const FieldSpec& spec : specsOfParameters(outline.definition()))
        if (std::ranges::count(outline.parameters(), spec.name, &Outline::Parameter::name) > 0)
            m_parameterRows->layout()->addWidget(m_rows.emplace_back(makeRow(spec)).widget);
}

ParameterForm::Row ParameterForm::makeRow(const FieldSpec& spec) {
    Row row{.parameter = spec.name};
    std::vector<QWidget*> controls;
    if (spec.isModelId) {
        controls.push_back(row.models = new QComboBox);
        row.models->setObjectName("field_" + toQString(spec.name));
        row.models->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        ignoreWheelUnlessFocused(row.models);
        connect(row.models, &QComboBox::textActivated, this,
                [this, name = spec.name](const QString& id) { write(name, id.toStdString()); });
    } else {
        controls.push_back(row.editor = new ValueEditor(spec, valueOf(spec.name)));
        connect(row.editor, &ValueEditor::edited, this,
                [this, name = spec.name](const Value& value) { write(name, value); });
        if (const std::string step = stepFilteredBy(m_draft.outline(), spec.name); !step.empty())
            controls.push_back(makeClassButton(spec.name, step));
    }
    row.widget = new FormRow(spec.name == "model_id" ? tr("Model") : spec.label(), controls);
    row.widget->setToolTip(plainToolTip(spec.help));
    return row;
}

QWidget* ParameterForm::makeClassButton(const std::string& parameter, const std::string& modelStep) {
    QAction* choose =
        makeAction(this, {"chooseClasses", tr("Choose from the model's classes"), "more"}, [] {});
    auto* button = ownedButton(choose, ButtonLook::IconOnly);
    connect(choose, &QAction::triggered, this,
            [this, parameter, modelStep, button] { offerClasses(parameter, modelStep, *button); });
    return button;
}

void ParameterForm::offerClasses(const std::string& parameter, const std::string& modelStep,
                                 const QWidget& button) {
    const std::vector<plan::UsedModel>& models = m_draft.outlook()->models;
    const auto model = std::ranges::find(models, modelStep, &plan::UsedModel::step);
    std::vector<std::string> classes = model == models.end() ? std::vector<std::string>() : model->classNames;
    std::ranges::sort(classes);
    const Value value = valueOf(parameter);
    const Value::List chosen = value.is(Value::Type::List) ? value.asList() : Value::List();

    auto* menu = new QMenu(this);
    menu->setObjectName("classMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& text, bool isChosen, const Value& result) {
        QAction* action =
            menu->addAction(text, this, [this, parameter, result] { write(parameter, result); });
        action->setCheckable(true);
        action->setChecked(isChosen);
    };
    offer(tr("All classes"), chosen.empty(), {});
    menu->addSeparator();
    for (const std::string& name : classes) {
        Value::List toggled = chosen;
        const bool isChosen = std::erase_if(toggled, [&](const Value& one) {
                                  return one.is(Value::Type::String) && one.asString() == name;
                              }) > 0;
        if (!isChosen) toggled.emplace_back(name);
        offer(withoutMnemonic(toQString(name)), isChosen, toggled.empty() ? Value() : Value(toggled));
    }
    menu->popup(button.mapToGlobal(button.rect().bottomLeft()));
}

void ParameterForm::showModel(QComboBox& models, const Value& chosen) const {
    const QString id = chosen.is(Value::Type::String) ? toQString(chosen.asString()) : QString();
    QStringList wanted, shown;
    for (const std::string& atHand : m_draft.modelIds()) wanted << toQString(atHand);
    if (!wanted.contains(id)) wanted.prepend(id);
    for (int index = 0; index < models.count(); ++index) shown << models.itemText(index);
    if (shown != wanted) {
        models.clear();
        models.addItems(wanted);
    }
    models.setCurrentIndex(int(wanted.indexOf(id)));
}

Value ParameterForm::valueOf(const std::string& parameter) const {
    const std::vector<Outline::Parameter>& all = m_draft.outline().parameters();
    const auto found = std::ranges::find(all, parameter, &Outline::Parameter::name);
    return found == all.end() ? Value() : found->value;
}

void ParameterForm::write(const std::string& parameter, const Value& value) {
    m_draft.editWorkflow([&](Outline& outline) { outline.setParameter(parameter, value); });
}

}  // namespace framemill::ui
