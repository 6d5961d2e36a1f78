#pragma once

#include <QWidget>
#include <map>
#include <string>
#include <vector>

#include "engine/plan/review.h"

class QVBoxLayout;

namespace framemill::ui {

class FieldRow;
class ReviewNotices;
class WorkflowDocument;
struct FieldSpec;

/// The form of a step, an input, an output or the Workflow as a whole. It edits the document as the user
/// types, and is made anew when the document's structure changes.
class EntryForm : public QWidget {
    Q_OBJECT
public:
    /// The document must have a draft with this entry.
    EntryForm(WorkflowDocument& document, EntryId id);

    /// Puts each problem beneath its field, and the rest among the notices.
    void showReview(plan::Review review);
    ReviewNotices* notices() const { return m_notices; }
    /// Null if no field has a problem.
    QWidget* firstFaultyRow() const;

signals:
    void entryRequested(const framemill::EntryId& id);
    /// The name is valid and free.
    void renameRequested(const std::string& name);

private:
    const WorkflowDraft& draft() const;
    int imageInputCount() const;
    QAction* removal();
    QWidget* defaultEditor(const FieldSpec& spec);

    /// `remove` may be null.
    void addHeading(const QString& title, const QString& help, QAction* remove);
    void addSection(const QString& title, const QString& help);
    void addName();
    /// `choices` are values with their texts.
    void addChoice(const QString& label, const char* key, const QString& fallback,
                   const std::vector<std::pair<QString, QString>>& choices);
    void addParameter(const FieldSpec& spec);
    void addOutputChoices();

    void addWorkflow();
    void addInput();
    void addStep();
    void addOutput();

    WorkflowDocument& m_document;
    EntryId m_id;
    QVBoxLayout* m_column;
    ReviewNotices* m_notices;
    std::map<std::string, FieldRow*> m_rows;
};

}  // namespace framemill::ui
