#include "ui/workflows/field_row.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <algorithm>

#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"
#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/forms/value_editor.h"
#include "ui/theme/icons.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"
#include "ui/workflows/workflow_document.h"
#include "ui/workflows/workflow_words.h"

namespace framemill::ui {

FieldRow::FieldRow(WorkflowDocument& document, EntryId step, const FieldInfo& field,
                   const std::vector<Source>& sources)
    : m_document(document),
      m_step(std::move(step)),
      m_field(field),
      m_problem(captionLabel({}, Token::Danger)) {
    const Value entry = document.draft()->entry(m_step);
    m_spec = specOfField(*document.draft()->blockOf(entry), field);
    m_key = keyOf(entry, field);
    m_value = entry.find(m_key) ? *entry.find(m_key) : field.defaultValue;
    m_connections = connectionsFor(entry, field, sources);
    m_problem->setObjectName("problem_" + toQString(field.name));

    auto* heading = new QHBoxLayout;
    heading->setSpacing(spacing::tiny);
    heading->addWidget((new Label(m_spec.label()))->elided());
    heading->addStretch(1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(spacing::tiny);
    column->addLayout(heading);
    column->addWidget(makeControl());
    if (!field.traits().isData && !field.traits().isStepTarget) heading->addWidget(supplyButton());
    column->addWidget(m_problem);
    QString help = m_spec.help;
    if (const std::optional<EntryId> parameter = linkedParameter())
        help += ' ' + tr("A job can change it as the parameter “%1”.").arg(toQString(parameter->name));
    column->addWidget(captionLabel(help));
    m_problem->hide();
}

void FieldRow::showProblem(const QString& problem) {
    m_problem->setText(problem);
    m_problem->setHidden(problem.isEmpty());
}

bool FieldRow::hasProblem() const {
    return !m_problem->isHidden();
}

std::optional<EntryId> FieldRow::linkedParameter() const {
    const std::optional<Selector> selector = m_field.takesSelectors() ? selectorIn(m_value) : std::nullopt;
    if (!selector || !selector->isInput || m_field.traits().isData) return std::nullopt;
    const EntryId input = EntryId::of(*selector);
    return isParameter(m_document.draft()->entry(input)) ? std::optional(input) : std::nullopt;
}

QWidget* FieldRow::makeControl() {
    const TypeTraits& traits = m_field.traits();
    const bool isList = traits.kinds == kind::list && (m_value.isNull() || m_value.is(Value::Type::List));
    if (isList && traits.isStepTarget) return checkList(targetsFor(*m_document.draft(), m_step));
    if (isList && traits.isData) {
        std::vector<Selector> offered(m_connections.size());
        std::ranges::transform(m_connections, offered.begin(), &Connection::selector);
        return checkList(offered);
    }
    if (const std::optional<EntryId> parameter = linkedParameter()) return parameterEditor(*parameter);
    const bool isLinked = m_field.takesSelectors() && looksLikeSelector(m_value);
    return isLinked || (traits.isData && traits.elementKinds == 0) ? sourceBox() : valueEditor();
}

QWidget* FieldRow::valueEditor() {
    auto* editor = new ValueEditor(m_spec, m_value);
    connect(editor, &ValueEditor::edited, this, [this](const Value& value) {
        m_value = value;
        set(value.isNull() && !m_spec.isOptional ? std::nullopt : std::optional(value), true);
    });
    return editor;
}

QWidget* FieldRow::parameterEditor(const EntryId& parameter) {
    const auto defaultValue = [this, parameter] {
        const Value input = m_document.draft() ? m_document.draft()->entry(parameter) : Value();
        return input.find("default_value") ? *input.find("default_value") : Value();
    };
    auto* editor = new ValueEditor(m_spec, defaultValue());
    // Another field of the step may have the same parameter.
    connect(&m_document, &WorkflowDocument::changed, editor,
            [editor, defaultValue] { editor->setValue(defaultValue()); });
    connect(editor, &ValueEditor::edited, this, [this, parameter](const Value& value) {
        m_document.edit([&](WorkflowDraft& draft) { draft.set(parameter, "default_value", value); },
                        "parameter " + toQString(parameter.name));
    });
    return editor;
}

QWidget* FieldRow::sourceBox() {
    QComboBox* box = narrowComboBox();
    box->setObjectName("field_" + toQString(m_field.name));
    box->setAccessibleName(m_spec.label());
    const QString current = looksLikeSelector(m_value) ? toQString(m_value.asString()) : QString();
    if (m_field.traits().isData) box->addItem(tr("Not connected"), QString(""));
    for (const Connection& connection : m_connections)
        if (looksLikeSelector(connection.value))
            box->addItem(iconOf("link", Token::Accent), WorkflowWords::nameOf(connection.selector),
                         toQString(connection.value.asString()));
    if (!current.isEmpty() && box->findData(current) < 0) box->addItem(current, current);
    box->setCurrentIndex(std::max(box->findData(current), 0));
    connect(box, &QComboBox::currentIndexChanged, this, [this, box] {
        const std::string chosen = box->currentData().toString().toStdString();
        set(chosen.empty() ? std::nullopt : std::optional<Value>(chosen));
    });
    return box;
}

QWidget* FieldRow::checkList(const std::vector<Selector>& offered) {
    const Value::List chosen = m_value.isNull() ? Value::List() : m_value.asList();
    Value::List all(offered.size());
    std::ranges::transform(offered, all.begin(), &Selector::text);
    const auto jsonOf = [](const Value& value) { return toJson(value); };
    for (const Value& each : chosen)
        if (std::ranges::count(all, toJson(each), jsonOf) == 0) all.push_back(each);
    if (all.empty()) return captionLabel(tr("No step fits here yet. Add one first."), Token::Text);

    auto* list = new QWidget;
    auto* column = new QVBoxLayout(list);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (const Value& each : all) {
        const std::optional<Selector> selector = selectorIn(each);
        QCheckBox* box =
            narrowCheckBox(selector ? WorkflowWords::nameOf(*selector) : toQString(toJson(each)));
        box->setObjectName(toQString("field_" + m_field.name + '_' + (selector ? selector->text() : "")));
        box->setChecked(std::ranges::count(chosen, toJson(each), jsonOf) > 0);
        connect(box, &QCheckBox::toggled, this, [this, chosen, each](bool isChecked) {
            Value::List changed = chosen;
            std::erase_if(changed, [&](const Value& other) { return toJson(other) == toJson(each); });
            if (isChecked) changed.push_back(each);
            set(changed);
        });
        column->addWidget(box);
    }
    return list;
}

QWidget* FieldRow::supplyButton() {
    const bool isLinked = m_field.takesSelectors() && looksLikeSelector(m_value);
    auto* button = new QPushButton(iconOf("link", isLinked ? Token::Accent : Token::Muted), {});
    button->setObjectName("supply_" + toQString(m_field.name));
    button->setFlat(true);
    button->setFixedSize(scaled(24), scaled(20));
    button->setAccessibleName(tr("Where “%1” comes from").arg(m_spec.label()));
    button->setToolTip(plainToolTip(button->accessibleName()));
    connect(button, &QPushButton::clicked, this, [this, button] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillSupplyMenu(*menu);
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
    return button;
}

void FieldRow::fillSupplyMenu(QMenu& menu) {
    const auto offer = [&](const QString& name, const QString& text, const std::function<void()>& apply) {
        menu.addAction(withoutMnemonic(text), this, apply)->setObjectName(name);
    };
    offer("useDefault", m_field.isRequired() ? tr("Clear") : tr("Use the default"), [this] { set({}); });
    if (!m_field.takesSelectors()) return;
    if (const std::optional<EntryId> parameter = linkedParameter()) {
        offer("fixValue", tr("Fix this value in the step"), [this, parameter = *parameter] {
            const Value input = m_document.draft()->entry(parameter);
            const Value* value = input.find("default_value");
            set(value ? std::optional(*value) : std::nullopt);
        });
    } else {
        offer("makeParameter", tr("Make it a parameter, which each job can change"), [this] {
            m_document.edit([this](WorkflowDraft& draft) {
                const Value start = looksLikeSelector(m_value) ? m_field.defaultValue : m_value;
                draft.set(m_step, m_key, Selector{true, draft.addParameter(m_field.name, start).name}.text());
            });
        });
    }
    // What was typed since the row was made decides what a list or an object gains.
    const WorkflowDraft& draft = *m_document.draft();
    const auto connections = connectionsFor(draft.entry(m_step), m_field, sourcesFor(draft, m_step));
    if (!connections.empty()) menu.addSeparator();
    for (const Connection& connection : connections) {
        const QString name = WorkflowWords::nameOf(connection.selector);
        offer(toQString(connection.selector.text()),
              looksLikeSelector(connection.value) ? name : tr("Add %1").arg(name),
              [this, connection] { set(connection.value); });
    }
}

void FieldRow::set(const std::optional<Value>& value, bool isTyped) {
    m_document.edit([&](WorkflowDraft& draft) { draft.set(m_step, m_key, value); },
                    isTyped ? toQString("step " + m_step.name + ' ' + m_key) : QString());
}

}  // namespace framemill::ui
