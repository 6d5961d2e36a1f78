#pragma once

#include <QWidget>
#include <vector>

#include "engine/workflow/editing/shapes.h"

namespace framemill::ui {

class FormRow;
class JobDraft;

/// A row for each line, zone, path and crop of the Workflow. The drawing itself is the preview's.
class ShapeForm : public QWidget {
    Q_OBJECT
public:
    explicit ShapeForm(JobDraft& draft);

signals:
    /// By its place among the draft's shapes.
    void drawRequested(size_t shape);

private:
    struct Row {
        FormRow* widget;
        QAction* draw;
    };

    void refresh();
    void addRow(const Shape& shape, size_t index);
    void addUndrawableRow(const Shape& shape);
    void swapSides(size_t index);
    void addNamingRow(Shape::Kind kind, size_t like);
    void addShape(size_t like, const QString& name, FormRow& row);

    JobDraft& m_draft;
    /// What the rows were made for.
    QStringList m_keys;
    std::vector<Row> m_rows;
};

}  // namespace framemill::ui
