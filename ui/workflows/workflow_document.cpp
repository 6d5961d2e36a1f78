#include "ui/workflows/workflow_document.h"

#include "engine/blocks/blocks.h"
#include "ui/base/text.h"

namespace framemill::ui {

WorkflowDocument::WorkflowDocument(Home home, std::string storedName, QString title, std::string text)
    : m_home(home), m_storedName(std::move(storedName)), m_original{std::move(title), std::move(text)} {
    adopt(m_original, Change::Structure);
}

void WorkflowDocument::edit(const std::function<void(WorkflowDraft&)>& change, const QString& typedInto) {
    if (!m_draft) return;
    WorkflowDraft edited = *m_draft;
    change(edited);
    if (std::string text = edited.text(); text != m_draft->text())
        record({title(), std::move(text)}, typedInto);
}

void WorkflowDocument::setText(std::string text) {
    record({title(), std::move(text)}, "text");
}

void WorkflowDocument::setTitle(const QString& title) {
    record({title, text()}, "title");
}

void WorkflowDocument::revert() {
    record(m_original, {});
}

void WorkflowDocument::markSaved(const std::string& name, const std::string& text) {
    m_home = Home::Saved;
    m_storedName = name;
    m_original = {toQString(name), text};
    m_typedInto.clear();
    // Undoing an edit must not take back the name that saving gave it.
    for (State& earlier : m_past)
        if (earlier.title == title()) earlier.title = m_original.title;
    adopt({m_original.title, m_state.text}, Change::Structure);
}

void WorkflowDocument::record(State state, const QString& typedInto) {
    if (state == m_state) return;
    constexpr size_t longestHistory = 200;
    if (typedInto.isEmpty() || typedInto != m_typedInto) m_past.push_back(m_state);
    if (m_past.size() > longestHistory) m_past.erase(m_past.begin());
    m_future.clear();
    m_typedInto = typedInto;
    adopt(std::move(state), typedInto.isEmpty() ? Change::Structure : Change::Typing);
}

void WorkflowDocument::travel(std::vector<State>& from, std::vector<State>& to) {
    if (from.empty()) return;
    to.push_back(m_state);
    State state = std::move(from.back());
    from.pop_back();
    m_typedInto.clear();
    adopt(std::move(state), Change::Structure);
}

void WorkflowDocument::adopt(State state, Change change) {
    m_state = std::move(state);
    try {
        m_draft = WorkflowDraft(blocks::builtInBlocks(), m_state.text);
        m_error.clear();
    } catch (const Error& error) {
        m_draft.reset();
        m_error = toQString(error.what());
    }
    emit changed(change);
}

}  // namespace framemill::ui
