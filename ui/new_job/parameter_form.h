#pragma once

#include <QWidget>
#include <string>
#include <vector>

#include "ui/forms/field_spec.h"

class QComboBox;

namespace framemill::ui {

class FormRow;
class JobDraft;
class ShapeForm;
class SliceForm;
class ValueEditor;

/// What the Workflow lets a job decide: its slices, its shapes and its other parameters.
class ParameterForm : public QWidget {
    Q_OBJECT
public:
    explicit ParameterForm(JobDraft& draft);

    ShapeForm* shapes() const { return m_shapes; }
    /// One in which what is typed is no value, or null.
    ValueEditor* invalidEditor() const;

private:
    /// It has a list of models or an editor.
    struct Row {
        std::string parameter;
        FormRow* widget = nullptr;
        QComboBox* models = nullptr;
        ValueEditor* editor = nullptr;
    };

    void refresh();
    void rebuild();
    Row makeRow(const FieldSpec& spec);
    QWidget* makeClassButton(const std::string& parameter, const std::string& modelStep);
    void offerClasses(const std::string& parameter, const std::string& modelStep, const QWidget& button);
    void showModel(QComboBox& models, const Value& chosen) const;
    Value valueOf(const std::string& parameter) const;
    void write(const std::string& parameter, const Value& value);

    JobDraft& m_draft;
    /// What the rows were made for.
    std::string m_key;
    QWidget* m_sliceRows;
    ShapeForm* m_shapes;
    QWidget* m_parameterRows;
    FormRow* m_copyRow = nullptr;
    std::vector<SliceForm*> m_slicers;
    std::vector<Row> m_rows;
};

}  // namespace framemill::ui
