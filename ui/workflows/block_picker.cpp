#include "ui/workflows/block_picker.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <algorithm>
#include <map>

#include "engine/blocks/blocks.h"
#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/theme/icons.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/grouped_list.h"
#include "ui/widgets/label.h"
#include "ui/workflows/workflow_words.h"

namespace framemill::ui {
namespace {

/// By title.
std::map<QString, const BlockType*> newestOf(const std::string& family) {
    std::map<QString, const BlockType*> newest;
    for (const BlockType& block : blocks::builtInBlocks().types()) {
        if (block.family != family) continue;
        const BlockType*& kept = newest[translated("block", block.info.title)];
        if (!kept || kept->version < block.version) kept = &block;
    }
    return newest;
}

bool holdsAll(const QString& text, const QStringList& words) {
    return std::ranges::all_of(words,
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

}  // namespace

BlockPicker::BlockPicker()
    : m_search(new QLineEdit),
      m_list(new GroupedList("blocks", tr("Blocks"))),
      m_help(captionLabel()),
      m_add(makeAction(this, {"addBlock", tr("Add"), "plus"}, [this] { pick(); })) {
    m_search->setObjectName("blockSearch");
    m_search->setPlaceholderText(tr("Search blocks"));
    m_search->setAccessibleName(tr("Search blocks"));
    m_search->addAction(iconOf("search", Token::Muted), QLineEdit::LeadingPosition);
    m_search->installEventFilter(this);
    m_help->setMinimumHeight(scaled(44));
    m_help->setAlignment(Qt::AlignTop);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(new ActionButton(m_add));
    buttons->addWidget(new ActionButton(
        makeAction(this, {"cancelBlock", tr("Cancel")}, [this] { emit cancelled(); }), ButtonLook::Flat));
    buttons->addStretch();
    QVBoxLayout* column = formColumn(this);
    column->addWidget(new Label(tr("Add a step"), TextStyle::Section));
    column->addWidget(m_search);
    column->addWidget(m_list, 1);
    column->addWidget(m_help);
    column->addLayout(buttons);

    connect(m_search, &QLineEdit::textChanged, this, &BlockPicker::search);
    connect(m_search, &QLineEdit::returnPressed, this, &BlockPicker::pick);
    connect(m_list, &GroupedList::keyChosen, this, &BlockPicker::showCurrent);
    connect(m_list, &GroupedList::activated, this, &BlockPicker::pick);
}

void BlockPicker::begin() {
    m_search->clear();
    search();
    m_search->setFocus();
}

bool BlockPicker::eventFilter(QObject*, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    return (key == Qt::Key_Up || key == Qt::Key_Down) && QCoreApplication::sendEvent(m_list, event);
}

void BlockPicker::search() {
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    std::vector<ListRow> rows;
    QString best;
    qsizetype shortestTitle = 0;
    for (const FamilyWords& family : WorkflowWords::families()) {
        bool hasHeading = false;
        for (const auto& [title, block] : newestOf(family.family)) {
            const QString key = toQString(block->name);
            const QString help = translated("block", block->info.help);
            if (!holdsAll(QStringList{title, key, help, family.title}.join(' '), words)) continue;
            if (!std::exchange(hasHeading, true)) rows.push_back({.title = family.title});
            rows.push_back({.key = key, .title = title, .icon = family.icon, .help = title + '\n' + help});
            // Of the names that match, the shortest has least besides what was typed.
            if (!words.isEmpty() && holdsAll(title + ' ' + key, words) &&
                (best.isEmpty() || title.size() < shortestTitle)) {
                best = key;
                shortestTitle = title.size();
            }
        }
    }
    if (best.isEmpty() && !rows.empty()) best = rows[1].key;
    m_list->setRows(std::move(rows));
    m_list->setCurrentKey(best);
    if (m_list->currentRow() == 1) m_list->scrollToTop();
    showCurrent();
}

void BlockPicker::showCurrent() {
    const BlockType* block = blocks::builtInBlocks().find(m_list->currentKey().toStdString());
    m_help->setText(block ? translated("block", block->info.help) : tr("No block matches. Try fewer words."));
    disableBecause(m_add, block ? QString() : tr("Choose a block first."));
}

void BlockPicker::pick() {
    if (const BlockType* block = blocks::builtInBlocks().find(m_list->currentKey().toStdString()))
        emit picked(*block);
}

}  // namespace framemill::ui
