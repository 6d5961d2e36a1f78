#pragma once

#include <QObject>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/workflow/editing/workflow_draft.h"

namespace framemill::ui {

/// One Workflow on the page, with its unsaved changes and their history. Its text is the truth, and may be
/// anything that was typed.
class WorkflowDocument : public QObject {
    Q_OBJECT
public:
    enum class Home { Template, Saved, Unsaved };
    /// Whether a form must be made anew, or the change came from typing into it.
    enum class Change { Structure, Typing };

    /// `storedName` is what loadDefinition() finds it by, if anything does.
    WorkflowDocument(Home home, std::string storedName, QString title, std::string text);

    Home home() const { return m_home; }
    const std::string& storedName() const { return m_storedName; }
    const QString& title() const { return m_state.title; }
    const std::string& text() const { return m_state.text; }
    /// As it was last read or saved.
    const std::string& storedText() const { return m_original.text; }
    /// Null while the text holds no Workflow; error() then says why.
    const WorkflowDraft* draft() const { return m_draft ? &*m_draft : nullptr; }
    const QString& error() const { return m_error; }
    bool isModified() const { return m_state != m_original; }

    /// Changes that follow one another with the same `typedInto` are undone as one.
    void edit(const std::function<void(WorkflowDraft&)>& change, const QString& typedInto = {});
    void setText(std::string text);
    void setTitle(const QString& title);
    /// Can be undone.
    void revert();

    bool canUndo() const { return !m_past.empty(); }
    bool canRedo() const { return !m_future.empty(); }
    void undo() { travel(m_past, m_future); }
    void redo() { travel(m_future, m_past); }

    /// `text`, which it had a moment ago, is now stored under `name`.
    void markSaved(const std::string& name, const std::string& text);

signals:
    void changed(framemill::ui::WorkflowDocument::Change change);

private:
    struct State {
        QString title;
        std::string text;

        bool operator==(const State&) const = default;
    };

    void record(State state, const QString& typedInto);
    void travel(std::vector<State>& from, std::vector<State>& to);
    void adopt(State state, Change change);

    Home m_home;
    std::string m_storedName;
    State m_state;
    State m_original;
    std::vector<State> m_past;
    std::vector<State> m_future;
    QString m_typedInto;
    std::optional<WorkflowDraft> m_draft;
    QString m_error;
};

}  // namespace framemill::ui
