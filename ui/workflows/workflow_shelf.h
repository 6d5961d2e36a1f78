#pragma once

#include <QObject>
#include <string>
#include <vector>

#include "engine/jobs/saved_workflows.h"
#include "ui/widgets/grouped_list.h"
#include "ui/workflows/workflow_document.h"

namespace framemill::ui {

/// The page's documents: the user's own, then the templates. Each keeps its unsaved changes while others are
/// looked at.
class WorkflowShelf : public QObject {
    Q_OBJECT
public:
    WorkflowShelf();

    /// Follows the folder, but keeps whatever is modified.
    void setSaved(const std::vector<jobs::SavedWorkflow>& saved);
    WorkflowDocument* addUnsaved(const QString& title, std::string text);
    /// The document lives until the event loop runs again.
    void remove(WorkflowDocument* document);
    /// `text`, which the document had, is now stored under `name`. A template stays on the shelf as it was.
    void markSaved(WorkflowDocument* document, const std::string& name, const std::string& text);

    const std::vector<WorkflowDocument*>& documents() const { return m_documents; }
    /// The name that saving gives it.
    std::string nameToSave(const WorkflowDocument& document) const;

    std::vector<ListRow> rows() const;
    /// "template:sahi", "saved:Orchard".
    static QString keyOf(const WorkflowDocument& document);
    /// Null if there is none.
    WorkflowDocument* find(const QString& key) const;

signals:
    /// Anything that rows() shows may have.
    void changed();

private:
    WorkflowDocument* add(WorkflowDocument* document);
    void addTemplate(const std::string& name, const QString& title);

    std::vector<WorkflowDocument*> m_documents;
};

}  // namespace framemill::ui
