#include "ui/objects/filter_bar.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QSpinBox>

#include "engine/base/errors.h"
#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

/// A name may be any bytes, so it is kept apart from its text.
std::string chosenName(const QComboBox& box) {
    return box.currentData().toByteArray().toStdString();
}

void chooseName(QComboBox& box, const std::string& name) {
    const QByteArray bytes = QByteArray::fromStdString(name);
    // One that has gone, as after merging, still filters, and so stays in view.
    if (!name.empty() && box.findData(bytes) < 0) box.addItem(toQString(name), bytes);
    box.setCurrentIndex(name.empty() ? 0 : box.findData(bytes));
}

/// After the first item, which stands for all.
void offerNames(QComboBox& box, const std::vector<std::string>& names) {
    QByteArrayList offered;
    for (const std::string& name : names) offered << QByteArray::fromStdString(name);
    if (box.property("offered").value<QByteArrayList>() == offered) return;
    box.setProperty("offered", QVariant::fromValue(offered));
    box.model()->removeRows(1, box.count() - 1);
    for (const QByteArray& name : offered) box.addItem(toQString(name.toStdString()), name);
}

bool hasHiddenTerms(const objects::Filter& filter) {
    return !filter.name.empty() || filter.from || filter.until || filter.minConfidence > 0 ||
           filter.maxConfidence < 1;
}

}  // namespace

ObjectFilterBar::ObjectFilterBar(ObjectFeed& feed)
    : m_feed(feed), m_row(new QHBoxLayout), m_class(narrowComboBox()), m_folder(narrowComboBox()) {
    m_row->setSpacing(spacing::small);
    const auto addChoice = [this](QComboBox* box, const char* name, const QString& label,
                                  const QString& all) {
        box->setObjectName(name);
        box->setAccessibleName(label);
        box->setMinimumWidth(scaled(128));
        box->addItem(all);
        connect(box, &QComboBox::activated, this, &ObjectFilterBar::apply);
        m_row->addWidget(box);
    };
    addChoice(m_class, "classFilter", tr("Class"), tr("All classes"));
    addChoice(m_folder, "folderFilter", tr("Folder"), tr("All folders"));
    m_showMore = makeAction(this, {"moreFilters", tr("More filters"), "block-filter"}, [] {});
    m_showMore->setCheckable(true);
    m_clear = makeAction(this, {"clearObjectFilters", tr("Clear filters")}, [this] { m_feed.setFilter({}); });
    m_row->addWidget(new ActionButton(m_showMore, ButtonLook::Flat));
    m_row->addWidget(new ActionButton(m_clear, ButtonLook::Flat));
    m_row->addStretch(1);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(spacing::small);
    column->addLayout(m_row);
    QWidget* more = makeMore();
    column->addWidget(more);
    column->addWidget(m_complaint = captionLabel({}, Token::Danger));
    more->hide();
    connect(m_showMore, &QAction::toggled, more, &QWidget::setVisible);
    connect(&feed, &ObjectFeed::opened, this, &ObjectFilterBar::showFilter);
    connect(&feed, &ObjectFeed::filterChanged, this, &ObjectFilterBar::showFilter);
    connect(&feed, &ObjectFeed::changed, this, &ObjectFilterBar::showChoices);
    showFilter();
}

QWidget* ObjectFilterBar::makeMore() {
    auto* more = new QWidget;
    auto* row = new QHBoxLayout(more);
    row->setContentsMargins({});
    row->setSpacing(spacing::small);
    const auto addText = [&](const char* name, const QString& label, const QString& example) {
        auto* field = new QLineEdit;
        field->setObjectName(name);
        field->setPlaceholderText(example);
        connect(field, &QLineEdit::editingFinished, this, [this, field] {
            if (field->isModified()) apply();
            field->setModified(false);
        });
        row->addWidget(labelled(label, field), 4);
        return field;
    };
    const auto addPercent = [&](const char* name, const QString& label) {
        auto* box = new QSpinBox;
        box->setObjectName(name);
        box->setRange(0, 100);
        box->setSingleStep(5);
        box->setSuffix("%");
        box->setKeyboardTracking(false);
        connect(box, &QSpinBox::valueChanged, this, &ObjectFilterBar::apply);
        row->addWidget(labelled(label, box), 3);
        return box;
    };
    m_name = addText("nameFilter", tr("File name contains"), {});
    m_from = addText("fromFilter", tr("From"), "2024-05-01 08:30");
    m_until = addText("untilFilter", tr("Until"), "2024-05-31");
    m_lowest = addPercent("lowestConfidence", tr("Confidence from"));
    m_highest = addPercent("highestConfidence", tr("Confidence up to"));
    return more;
}

void ObjectFilterBar::showChoices() {
    const objects::ObjectSet* set = m_feed.set().get();
    if (!set) return;
    std::vector<std::string> folders;
    for (const objects::Site& site : set->sites)
        if (site.name != ".") folders.push_back(site.name);
    offerNames(*m_class, set->classNames);
    offerNames(*m_folder, folders);
    const objects::Filter& filter = m_feed.filter();
    chooseName(*m_class, filter.classes.empty() ? "" : *filter.classes.begin());
    chooseName(*m_folder, filter.folder);
    m_folder->setVisible(set->sites.size() > 1);
}

void ObjectFilterBar::showFilter() {
    const objects::Filter& filter = m_feed.filter();
    m_clear->setVisible(m_feed.isFiltered());
    m_complaint->hide();
    if (m_isApplying) return;
    const QSignalBlocker lowest(m_lowest), highest(m_highest);
    showChoices();
    m_name->setText(toQString(filter.name));
    m_from->setText(toQString(objects::timeText(filter.from.value_or(NAN))));
    m_until->setText(toQString(objects::timeText(filter.until.value_or(NAN))));
    m_lowest->setValue(roundToInt(filter.minConfidence * 100));
    m_highest->setValue(roundToInt(filter.maxConfidence * 100));
    if (hasHiddenTerms(filter)) m_showMore->setChecked(true);
}

void ObjectFilterBar::apply() {
    objects::Filter filter{.folder = chosenName(*m_folder),
                           .name = m_name->text().trimmed().toStdString(),
                           .minConfidence = m_lowest->value() / 100.0,
                           .maxConfidence = m_highest->value() / 100.0};
    if (m_class->currentIndex() > 0) filter.classes = {chosenName(*m_class)};
    QString complaint;
    const auto timeIn = [&](const QLineEdit* field) -> std::optional<double> {
        const QString text = field->text().trimmed();
        try {
            if (!text.isEmpty()) return objects::parseTime(text.toStdString(), field == m_until);
        } catch (const Refusal&) {
            complaint =
                tr("“%1” is not a time, and is left out. Write 2024-05-01 or 2024-05-01 08:30.").arg(text);
        }
        return std::nullopt;
    };
    filter.from = timeIn(m_from);
    filter.until = timeIn(m_until);
    const QScopedValueRollback applying(m_isApplying, true);
    m_feed.setFilter(std::move(filter));
    m_complaint->setText(complaint);
    m_complaint->setVisible(!complaint.isEmpty());
}

}  // namespace framemill::ui
