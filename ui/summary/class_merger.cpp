#include "ui/summary/class_merger.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

ClassMerger::ClassMerger(ObjectFeed& feed)
    : m_feed(feed),
      m_list(new QListWidget),
      m_name(new QLineEdit),
      m_merge(makeAction(this, {"mergeClasses", tr("Merge")},
                         [this] { merge(m_name->text().trimmed().toStdString()); })),
      m_separate(makeAction(this, {"separateClasses", tr("Separate")}, [this] { merge({}); })) {
    m_list->setObjectName("mergedClasses");
    m_list->setAccessibleName(tr("Classes to merge"));
    m_list->setUniformItemSizes(true);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_name->setObjectName("mergedName");
    m_name->setAccessibleName(tr("Their common name"));
    m_name->setPlaceholderText(tr("A name, such as vehicle"));

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(spacing::small);
    buttons->addWidget(new ActionButton(m_merge));
    buttons->addWidget(new ActionButton(m_separate));
    buttons->addStretch(1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(spacing::small);
    column->addWidget(new Label(tr("Count classes as one"), TextStyle::Strong));
    column->addWidget(m_list);
    column->addWidget(m_name);
    column->addLayout(buttons);
    connect(m_list, &QListWidget::itemChanged, this, &ClassMerger::refreshActions);
    connect(m_name, &QLineEdit::textChanged, this, &ClassMerger::refreshActions);
    connect(m_name, &QLineEdit::returnPressed, m_merge, &QAction::trigger);
    connect(&feed, &ObjectFeed::setupChanged, this, &ClassMerger::showClasses);
}

void ClassMerger::showClasses() {
    std::set<std::string> names;
    for (const objects::Sightings::Class& each : m_feed.set()->classes) names.insert(each.name);
    const QSignalBlocker blocker(m_list);
    if (!std::ranges::equal(names, m_classes)) {
        m_classes.assign(names.begin(), names.end());
        m_list->clear();
        for (size_t left = names.size(); left > 0; --left)
            (new QListWidgetItem(m_list))->setCheckState(Qt::Unchecked);
        m_list->setFixedHeight(std::min(m_list->count(), 5) * scaled(30) + spacing::small);
    }
    const auto& merged = m_feed.setup().mergedClasses;
    for (int row = 0; const std::string& name : m_classes)
        m_list->item(row++)->setText(
            toQString(merged.contains(name) ? name + " → " + merged.at(name) : name));
    refreshActions();
}

std::vector<std::string> ClassMerger::tickedClasses() const {
    std::vector<std::string> ticked;
    for (int row = 0; row < m_list->count(); ++row)
        if (m_list->item(row)->checkState() == Qt::Checked) ticked.push_back(m_classes[row]);
    return ticked;
}

void ClassMerger::refreshActions() {
    const QString noClasses = tickedClasses().empty() ? tr("Tick some classes first.") : QString();
    const bool lacksName = noClasses.isEmpty() && m_name->text().trimmed().isEmpty();
    disableBecause(m_merge, lacksName ? tr("Give them a name first.") : noClasses);
    disableBecause(m_separate, noClasses);
    m_separate->setVisible(!m_feed.setup().mergedClasses.empty());
}

void ClassMerger::merge(const std::string& name) {
    m_feed.changeSetup([name, classes = tickedClasses()](objects::Setup& setup) {
        for (const std::string& each : classes) {
            setup.mergedClasses.erase(each);
            if (!name.empty()) setup.mergedClasses.emplace(each, name);
        }
    });
    m_list->setFocus();
    for (int row = 0; row < m_list->count(); ++row) m_list->item(row)->setCheckState(Qt::Unchecked);
    m_name->clear();
}

}  // namespace framemill::ui
