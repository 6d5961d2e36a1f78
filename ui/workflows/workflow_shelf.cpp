#include "ui/workflows/workflow_shelf.h"

#include <algorithm>

#include "engine/blocks/templates.h"
#include "ui/base/text.h"
#include "ui/workflows/workflow_words.h"

namespace framemill::ui {

using Home = WorkflowDocument::Home;

WorkflowShelf::WorkflowShelf() {
    for (const TemplateWords& words : WorkflowWords::templates()) addTemplate(words.name, words.title);
}

WorkflowDocument* WorkflowShelf::add(WorkflowDocument* document) {
    document->setParent(this);
    m_documents.push_back(document);
    connect(document, &WorkflowDocument::changed, this, &WorkflowShelf::changed);
    return document;
}

void WorkflowShelf::addTemplate(const std::string& name, const QString& title) {
    add(new WorkflowDocument(Home::Template, name, title,
                             std::string(blocks::findTemplate(name)->definition)));
}

void WorkflowShelf::setSaved(const std::vector<jobs::SavedWorkflow>& saved) {
    std::erase_if(m_documents, [&](WorkflowDocument* document) {
        const bool isGone =
            document->home() == Home::Saved && !document->isModified() &&
            std::ranges::count(saved, document->storedName(), &jobs::SavedWorkflow::name) == 0;
        if (isGone) document->deleteLater();
        return isGone;
    });
    for (const auto& [name, definition] : saved) {
        WorkflowDocument* known = find("saved:" + toQString(name));
        if (!known) {
            add(new WorkflowDocument(Home::Saved, name, toQString(name), definition));
        } else if (!known->isModified() && known->text() != definition) {
            known->setText(definition);
            known->markSaved(name, definition);
        }
    }
    emit changed();
}

WorkflowDocument* WorkflowShelf::addUnsaved(const QString& title, std::string text) {
    WorkflowDocument* document = add(new WorkflowDocument(Home::Unsaved, {}, title, std::move(text)));
    emit changed();
    return document;
}

void WorkflowShelf::remove(WorkflowDocument* document) {
    std::erase(m_documents, document);
    document->deleteLater();
    emit changed();
}

void WorkflowShelf::markSaved(WorkflowDocument* document, const std::string& name, const std::string& text) {
    if (document->home() == Home::Template) addTemplate(document->storedName(), document->title());
    document->markSaved(name, text);
}

std::string WorkflowShelf::nameToSave(const WorkflowDocument& document) const {
    std::string wanted = document.title().toStdString();
    if (document.home() == Home::Saved && wanted == document.storedName()) return wanted;
    std::vector<std::string> taken;
    for (const WorkflowDocument* other : m_documents)
        if (other != &document && other->home() == Home::Saved) taken.push_back(other->storedName());
    if (document.home() == Home::Template) wanted = tr("%1 (my copy)").arg(document.title()).toStdString();
    return jobs::freeWorkflowName(wanted, taken);
}

std::vector<ListRow> WorkflowShelf::rows() const {
    const auto rowOf = [](const WorkflowDocument& document, const QString& icon, const QString& help) {
        const bool isUnsaved = document.isModified() || document.home() == Home::Unsaved;
        return ListRow{
            .key = keyOf(document),
            .title = document.title(),
            .icon = isUnsaved ? "edit" : icon,
            .iconColor = isUnsaved ? Token::Warning : Token::Muted,
            .help = (document.title() + '\n' + (isUnsaved ? tr("Not saved yet") : help)).trimmed()};
    };
    std::vector<ListRow> rows;
    for (const WorkflowDocument* document : m_documents)
        if (document->home() != Home::Template) rows.push_back(rowOf(*document, "workflow", {}));
    std::ranges::sort(rows, {}, [](const ListRow& row) { return std::pair(row.title.toLower(), row.key); });
    if (!rows.empty()) rows.insert(rows.begin(), {.title = tr("My Workflows")});
    QString purpose;
    for (const TemplateWords& words : WorkflowWords::templates()) {
        if (std::exchange(purpose, words.purpose) != words.purpose) rows.push_back({.title = purpose});
        rows.push_back(rowOf(*find("template:" + toQString(words.name)), words.icon, words.description));
    }
    return rows;
}

QString WorkflowShelf::keyOf(const WorkflowDocument& document) {
    if (document.home() == Home::Unsaved) return "unsaved:" + QString::number(quintptr(&document));
    return (document.home() == Home::Saved ? "saved:" : "template:") + toQString(document.storedName());
}

WorkflowDocument* WorkflowShelf::find(const QString& key) const {
    const auto found =
        std::ranges::find(m_documents, key, [](const WorkflowDocument* each) { return keyOf(*each); });
    return found == m_documents.end() ? nullptr : *found;
}

}  // namespace framemill::ui
