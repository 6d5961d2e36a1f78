#include "ui/workflows/entry_form.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <algorithm>

#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/wiring.h"
#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/forms/value_editor.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"
#include "ui/workflows/code_form.h"
#include "ui/workflows/field_row.h"
#include "ui/workflows/review_notices.h"
#include "ui/workflows/workflow_document.h"
#include "ui/workflows/workflow_words.h"

namespace framemill::ui {

using Place = Problem::Place;

EntryForm::EntryForm(WorkflowDocument& document, EntryId id)
    : m_document(document),
      m_id(std::move(id)),
      m_column(formColumn(this)),
      m_notices(new ReviewNotices(m_id)) {
    setObjectName("entryForm");
    switch (m_id.place) {
    case Place::Document: addWorkflow(); break;
    case Place::Input: addInput(); break;
    case Place::Step: addStep(); break;
    case Place::Output: addOutput(); break;
    }
    m_column->addStretch();
}

void EntryForm::showReview(plan::Review review) {
    std::map<std::string, QStringList> byField;
    std::erase_if(review.problems, [&](const Problem& problem) {
        if (EntryId{problem.place, problem.name} != m_id || !m_rows.contains(problem.field)) return false;
        byField[problem.field] << (problem.isUnset ? tr("This is required.")
                                                   : WorkflowWords::sentenceOf(problem));
        return true;
    });
    for (const auto& [field, row] : m_rows) row->showProblem(byField[field].join('\n'));
    m_notices->showReview(review, draft());
}

QWidget* EntryForm::firstFaultyRow() const {
    for (FieldRow* row : findChildren<FieldRow*>())
        if (row->hasProblem()) return row;
    return nullptr;
}

const WorkflowDraft& EntryForm::draft() const {
    return *m_document.draft();
}

void EntryForm::addHeading(const QString& title, const QString& help, QAction* remove) {
    auto* row = new QHBoxLayout;
    row->addWidget((new Label(title, TextStyle::Section))->wrapped(), 1);
    auto* group = new QVBoxLayout;
    group->setSpacing(spacing::tiny);
    group->addLayout(row);
    if (!help.isEmpty()) group->addWidget(captionLabel(help));
    m_column->addLayout(group);
    m_column->addWidget(m_notices);
    if (!remove) return;
    auto* button = new ActionButton(remove, ButtonLook::IconOnly);
    button->setFixedSize(scaled(24), scaled(24));
    row->addWidget(button, 0, Qt::AlignTop);
}

void EntryForm::addSection(const QString& title, const QString& help) {
    m_column->addWidget(divider(Qt::Horizontal));
    auto* group = new QVBoxLayout;
    group->setSpacing(spacing::tiny);
    group->addWidget(new Label(title, TextStyle::Strong));
    group->addWidget(captionLabel(help));
    m_column->addLayout(group);
}

QAction* EntryForm::removal() {
    return makeAction(this, {"removeEntry", tr("Remove"), "delete"},
                      [this] { m_document.edit([this](WorkflowDraft& edited) { edited.remove(m_id); }); });
}

void EntryForm::addName() {
    auto* edit = new QLineEdit(toQString(m_id.name));
    edit->setObjectName("entryName");
    Label* complaint = captionLabel({}, Token::Danger);
    complaint->setObjectName("nameProblem");
    QWidget* group = labelled(tr("Name"), edit);
    group->layout()->addWidget(complaint);
    complaint->hide();
    m_column->addWidget(group);
    connect(edit, &QLineEdit::textChanged, this, [this, complaint](const QString& text) {
        const EntryId wanted{m_id.place, text.toStdString()};
        const bool isValid = isValidEntryName(wanted.name);
        complaint->setText(isValid ? tr("This name is taken.") : tr("Use A to Z, digits, _ and - only."));
        complaint->setHidden(wanted == m_id || (isValid && draft().entry(wanted).isNull()));
    });
    connect(edit, &QLineEdit::editingFinished, this, [this, edit, complaint] {
        const std::string name = edit->text().toStdString();
        if (complaint->isHidden() && name != m_id.name) emit renameRequested(name);
    });
}

void EntryForm::addWorkflow() {
    const bool isTemplate = m_document.home() == WorkflowDocument::Home::Template;
    QString description = toQString(textMember(draft().bare(), "description"));
    for (const TemplateWords& words : WorkflowWords::templates())
        if (isTemplate && words.name == m_document.storedName()) description = words.description;
    const QString hint = draft().entries(Place::Step).empty()
                             ? tr("Begin with “Add step”, and choose a model.")
                         : draft().entries(Place::Output).empty()
                             ? tr("Select a step, and tick the outputs that belong in the results.")
                             : tr("Select a step to edit it. Drag from the dot beneath one to connect it.");
    addHeading(isTemplate ? m_document.title() : tr("Workflow"), isTemplate ? description : hint, nullptr);
    if (!isTemplate) {
        auto* name = new QLineEdit(m_document.title());
        name->setObjectName("workflowName");
        name->setCursorPosition(0);
        connect(name, &QLineEdit::textChanged, &m_document, &WorkflowDocument::setTitle);
        m_column->addWidget(labelled(tr("Name"), name));
        auto* purpose =
            new ValueEditor({.name = "description", .shape = FieldShape::Text, .isOptional = true},
                            description.toStdString());
        connect(purpose, &ValueEditor::edited, this, [this](const Value& text) {
            const auto given = text.isNull() ? std::nullopt : std::optional(text);
            m_document.edit([&](WorkflowDraft& edited) { edited.set({}, "description", given); },
                            "description");
        });
        m_column->addWidget(labelled(tr("Description"), purpose));
    }

    addSection(tr("Parameters"), tr("Each job can change these. Here are their defaults."));
    for (const FieldSpec& spec : specsOfParameters(draft().bare())) addParameter(spec);
    const auto offerToAdd = [this](const ActionSpec& spec,
                                   const std::function<EntryId(WorkflowDraft&)>& add) {
        QAction* action = makeAction(this, spec, [this, add] {
            EntryId added;
            m_document.edit([&](WorkflowDraft& edited) { added = add(edited); });
            emit entryRequested(added);
        });
        m_column->addWidget(new ActionButton(action));
    };
    offerToAdd({"addParameter", tr("Add parameter"), "plus"},
               [](WorkflowDraft& edited) { return edited.addParameter("parameter", {}); });
    if (imageInputCount() == 0)
        offerToAdd({"addImageInput", tr("Add input image"), "plus"},
                   [](WorkflowDraft& edited) { return edited.add(Place::Input, "WorkflowImage", "image"); });
}

void EntryForm::addParameter(const FieldSpec& spec) {
    const EntryId id{Place::Input, spec.name};
    auto* button = new ActionButton(
        makeAction(this,
                   {"editParameter", tr("Rename or remove “%1”").arg(withoutMnemonic(spec.label())), "edit"},
                   [this, id] { emit entryRequested(id); }),
        ButtonLook::IconOnly);
    button->setObjectName("edit_" + toQString(spec.name));
    button->setFixedSize(scaled(24), scaled(20));
    auto* heading = new QHBoxLayout;
    heading->addWidget((new Label(spec.label()))->elided(), 1);
    heading->addWidget(button);
    auto* group = new QVBoxLayout;
    group->setSpacing(spacing::tiny);
    group->addLayout(heading);
    group->addWidget(defaultEditor(spec));
    m_column->addLayout(group);
}

QWidget* EntryForm::defaultEditor(const FieldSpec& spec) {
    auto* editor = new ValueEditor(spec);
    connect(editor, &ValueEditor::edited, this, [this, name = spec.name](const Value& value) {
        m_document.edit(
            [&](WorkflowDraft& edited) { edited.set({Place::Input, name}, "default_value", value); },
            "parameter " + toQString(name));
    });
    return editor;
}

int EntryForm::imageInputCount() const {
    return int(std::ranges::count_if(draft().entries(Place::Input), [](const Value& input) {
        return textMember(input, "type").ends_with("Image");
    }));
}

void EntryForm::addInput() {
    const Value input = draft().entry(m_id);
    const bool isImage = textMember(input, "type").ends_with("Image");
    const QString help = isImage ? tr("Each image of the job, or each frame of its videos.")
                         : isParameter(input)
                             ? tr("A value that each job can change. To use it, press the link "
                                  "button beside a field of a step.")
                             : toQString(textMember(input, "type"));
    addHeading(WorkflowWords::kindOf(draft(), m_id), help,
               isImage && imageInputCount() == 1 ? nullptr : removal());
    addName();
    for (const FieldSpec& spec : specsOfParameters(draft().bare()))
        if (spec.name == m_id.name) m_column->addWidget(labelled(tr("Default"), defaultEditor(spec)));
}

void EntryForm::addStep() {
    const BlockType* block = draft().blockOf(draft().entry(m_id));
    if (!block) {
        addHeading(tr("Unavailable block"), toQString(textMember(draft().entry(m_id), "type")), removal());
        return addName();
    }
    addHeading(translated("block", block->info.title), translated("block", block->info.help), removal());
    addName();
    const std::vector<Source> sources = sourcesFor(draft(), m_id);
    std::vector<const FieldInfo*> fields;
    fields.reserve(block->fields.size());
    for (const FieldInfo& field : block->fields) fields.push_back(&field);
    std::ranges::stable_partition(fields, &FieldInfo::isRequired);
    for (const FieldInfo* field : fields)
        m_column->addWidget(m_rows[field->name] = new FieldRow(m_document, m_id, *field, sources));
    if (block->info.isCustom) {
        addSection(tr("Python code"),
                   tr("All steps of this block share it. It runs only in a job that you allow it for."));
        m_column->addWidget(new CodeForm(m_document, block->name));
    }
    addOutputChoices();
    m_column->addWidget(captionLabel(toQString(block->name).section('/', -1)));
}

void EntryForm::addOutputChoices() {
    const std::vector<Source> sources = sourcesIn(draft(), m_id);
    if (sources.empty()) return;
    addSection(tr("Outputs"), tr("Tick what belongs in the job's results."));
    auto* list = new QVBoxLayout;
    list->setSpacing(0);
    for (const Source& source : sources) {
        std::vector<EntryId> writers;
        for (const Value& output : draft().entries(Place::Output))
            if (textMember(output, "selector") == source.selector.text())
                writers.push_back({Place::Output, textMember(output, "name")});
        QCheckBox* box = narrowCheckBox(toQString(source.selector.output));
        box->setObjectName("output_" + toQString(source.selector.output));
        box->setChecked(!writers.empty());
        connect(box, &QCheckBox::toggled, this, [this, writers, selector = source.selector] {
            m_document.edit([&](WorkflowDraft& edited) {
                if (writers.empty()) edited.addOutput(selector);
                for (const EntryId& writer : writers) edited.remove(writer);
            });
        });
        list->addWidget(box);
    }
    m_column->addLayout(list);
}

void EntryForm::addOutput() {
    addHeading(tr("Output"), tr("A column of the job's results."), removal());
    addName();
    std::vector<std::pair<QString, QString>> sources;
    for (const Source& source : sourcesFor(draft(), m_id))
        sources.emplace_back(toQString(source.selector.text()), WorkflowWords::nameOf(source.selector));
    for (const Value& step : draft().entries(Place::Step)) {
        const Selector whole{false, textMember(step, "name"), "*"};
        sources.emplace_back(toQString(whole.text()), WorkflowWords::nameOf(whole));
    }
    addChoice(tr("What it holds"), "selector", {}, sources);
    addChoice(tr("Coordinates"), "coordinates_system", "parent",
              {{"parent", tr("Of the input image")}, {"own", tr("Of the crop or slice")}});
}

void EntryForm::addChoice(const QString& label, const char* key, const QString& fallback,
                          const std::vector<std::pair<QString, QString>>& choices) {
    QComboBox* box = narrowComboBox();
    box->setObjectName(QString("field_") + key);
    for (const auto& [value, text] : choices) box->addItem(text, value);
    const Value entry = draft().entry(m_id);
    const QString current = entry.find(key) ? toQString(textMember(entry, key)) : fallback;
    if (box->findData(current) < 0) box->addItem(current, current);
    box->setCurrentIndex(box->findData(current));
    connect(box, &QComboBox::currentIndexChanged, this, [this, box, key] {
        m_document.edit([&](WorkflowDraft& edited) {
            edited.set(m_id, key, box->currentData().toString().toStdString());
        });
    });
    m_column->addWidget(labelled(label, box));
}

}  // namespace framemill::ui
