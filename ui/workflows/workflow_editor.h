#pragma once

#include <QWidget>

#include "engine/plan/review.h"
#include "ui/base/background.h"
#include "ui/workflows/workflow_document.h"

class QHBoxLayout;
class QPushButton;
class QScrollArea;
class QStackedWidget;
class QTabBar;

namespace framemill::ui {

class BlockPicker;
class EmptyState;
class EntryForm;
class GraphView;
class JsonView;
class ModelIntake;
class Notice;
class Shell;

/// One document as a graph with a form beside it, or as JSON. It is reviewed after every change.
class WorkflowEditor : public QWidget {
    Q_OBJECT
public:
    explicit WorkflowEditor(Shell& shell);

    /// The document must live until another is set.
    void setDocument(WorkflowDocument* document);
    /// Shows the graph with this entry's form, or with the Workflow's if there is no such entry.
    void select(const EntryId& id);
    /// Closes what lies over the form, or else, if it may, leaves the entry. False if there was neither.
    bool goBack(bool mayDeselect);
    /// Puts a name that is being typed into the document.
    void finishTyping();
    /// Looks for missing models again.
    void review();

    /// For the page's own commands.
    QHBoxLayout* toolBar() const { return m_toolBar; }

private:
    void addToolBar();
    QWidget* makeGraphTab();

    bool showsJson() const;
    void refresh(WorkflowDocument::Change change);
    void refreshGraph();
    void rebuildForm();
    void dropForm();
    void showReview();
    void showVerdict();
    void showNextProblem();

    void beginAdding();
    void add(const BlockType& block);
    void rename(const std::string& name);
    void link(const EntryId& from, const EntryId& to, const QPoint& place);
    void locate(const std::string& modelId);

    Shell& m_shell;
    WorkflowDocument* m_document = nullptr;
    EntryId m_current;
    plan::Review m_review;
    /// The form is to scroll to its first problem, once it knows them.
    bool m_seeksProblem = false;

    QHBoxLayout* m_toolBar;
    QTabBar* m_tabs;
    QPushButton* m_verdict;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    QAction* m_addStep = nullptr;
    QStackedWidget* m_views;
    QWidget* m_graphTab = nullptr;
    EmptyState* m_noGraph = nullptr;
    GraphView* m_graph;
    Notice* m_linkNotice;
    QStackedWidget* m_side;
    QScrollArea* m_formArea;
    EntryForm* m_form = nullptr;
    BlockPicker* m_picker;
    ModelIntake* m_intake;
    JsonView* m_json;
    BackgroundTask m_reviewing;
};

}  // namespace framemill::ui
