#pragma once

#include <QWidget>
#include <optional>
#include <vector>

#include "engine/workflow/editing/wiring.h"
#include "ui/forms/field_spec.h"

class QMenu;

namespace framemill::ui {

class Label;
class WorkflowDocument;

/// One field of a step: its value, or the choice of what feeds it. It is made anew when the structure of the
/// document changes.
class FieldRow : public QWidget {
    Q_OBJECT
public:
    /// `field` is one of the step's block's, and `sources` are all that the step could read.
    FieldRow(WorkflowDocument& document, EntryId step, const FieldInfo& field,
             const std::vector<Source>& sources);

    /// Empty for none.
    void showProblem(const QString& problem);
    bool hasProblem() const;

private:
    QWidget* makeControl();
    QWidget* valueEditor();
    QWidget* parameterEditor(const EntryId& parameter);
    QWidget* sourceBox();
    QWidget* checkList(const std::vector<Selector>& offered);
    QWidget* supplyButton();
    void fillSupplyMenu(QMenu& menu);
    /// Nothing gives the field its default.
    void set(const std::optional<Value>& value, bool isTyped = false);
    /// The parameter that is the field's whole value.
    std::optional<EntryId> linkedParameter() const;

    WorkflowDocument& m_document;
    EntryId m_step;
    const FieldInfo& m_field;
    FieldSpec m_spec;
    std::string m_key;
    Value m_value;
    std::vector<Connection> m_connections;
    Label* m_problem;
};

}  // namespace framemill::ui
