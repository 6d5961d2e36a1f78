#include "ui/summary/counting_form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QShowEvent>

#include "engine/results/result_set.h"
#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/forms/value_controls.h"
#include "ui/objects/object_words.h"
#include "ui/results/clock_fields.h"
#include "ui/summary/class_merger.h"
#include "ui/summary/map_view.h"
#include "ui/summary/road_form.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

QVBoxLayout* sectionColumn(QWidget* section, const QString& title) {
    auto* column = new QVBoxLayout(section);
    column->setContentsMargins({});
    column->setSpacing(spacing::small);
    column->addWidget(new Label(title, TextStyle::Strong));
    return column;
}

}  // namespace

CountingForm::CountingForm(ObjectFeed& feed, TrackView& tracks, MapView& map)
    : m_feed(feed), m_road(new RoadForm(feed, tracks)) {
    QVBoxLayout* column = formColumn(this);
    column->setSpacing(spacing::page);
    column->addWidget(m_road);
    column->addWidget(m_area = makeArea(map));
    column->addWidget(makeRules());
    column->addWidget(makeClocks());
    column->addWidget(new ClassMerger(feed));
    column->addStretch(1);
    connect(&feed, &ObjectFeed::setupChanged, this, &CountingForm::showSetup);
}

QWidget* CountingForm::makeArea(MapView& map) {
    auto* section = new QWidget;
    QVBoxLayout* column = sectionColumn(section, tr("Area of interest"));
    column->addWidget(captionLabel(tr("Only what lies inside it is counted.")));
    m_removeArea = makeAction(this, {"removeArea", tr("Remove")}, [this] {
        m_feed.changeSetup([](objects::Setup& setup) { setup.area.clear(); });
    });
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(spacing::small);
    buttons->addWidget(
        new ActionButton(makeAction(this, {"drawArea", tr("Draw"), "edit"}, [&map] { map.drawArea(); })));
    buttons->addWidget(new ActionButton(m_removeArea));
    buttons->addStretch(1);
    column->addLayout(buttons);
    return section;
}

QWidget* CountingForm::makeRules() {
    auto* section = new QWidget;
    QVBoxLayout* column = sectionColumn(section, tr("What counts"));
    const auto addChoice = [&](const char* name, const QString& label, auto put) {
        QComboBox* box = narrowComboBox();
        box->setObjectName(name);
        connect(box, &QComboBox::activated, this, [this, box, put] {
            m_feed.changeSetup(
                [put, value = box->currentData()](objects::Setup& setup) { put(setup, value); });
        });
        column->addWidget(labelled(label, box));
        return box;
    };
    const auto addNumber = [&](const char* name, const QString& label, double most, auto put) {
        QDoubleSpinBox* box = makeNumberBox();
        box->setObjectName(name);
        box->setRange(0, most);
        box->setKeyboardTracking(false);
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, put](double value) {
            m_feed.changeSetup([put, value](objects::Setup& setup) { put(setup, value); });
        });
        column->addWidget(labelled(label, box));
        return box;
    };
    m_unit = addChoice("countedUnit", tr("Count"), [](objects::Setup& setup, const QVariant& unit) {
        setup.unit = objects::Unit(unit.toInt());
    });
    for (const auto& [name, unit] : objects::unitNames()) m_unit->addItem(ObjectWords::unit(unit), int(unit));
    m_gap = addNumber("eventGap", tr("Minutes between events"), 100'000,
                      [](objects::Setup& setup, double minutes) {
                          setup.eventGapSeconds = minutes * 60;
                          // With another gap, the files might no longer look like a camera trap's.
                          if (!setup.unit) setup.unit = objects::Unit::Events;
                      });
    m_confidence =
        addNumber("countedConfidence", tr("Lowest confidence, in percent"), 100,
                  [](objects::Setup& setup, double percent) { setup.minConfidence = percent / 100; });
    m_output = addChoice("countedOutput", tr("Output"), [](objects::Setup& setup, const QVariant& name) {
        setup.output = name.toString().toStdString();
    });
    return section;
}

QWidget* CountingForm::makeClocks() {
    auto* section = new QWidget;
    sectionColumn(section, tr("Cameras' clocks"))->addWidget(m_clocks = new ClockFields(Qt::Vertical));
    connect(m_clocks, &ClockFields::edited, this, [this] {
        m_clocks->check([this, job = m_feed.set()](const ClockFields::Clocks& clocks) {
            // Another job may have been opened meanwhile.
            if (m_feed.set() && job && m_feed.set()->results->outputFolder() == job->results->outputFolder())
                m_feed.changeSetup([clocks](objects::Setup& setup) { setup.clocks = clocks; });
        });
    });
    return section;
}

void CountingForm::showEvent(QShowEvent* event) {
    if (!event->spontaneous() && m_feed.set()) m_clocks->load(m_feed.set()->results);
}

void CountingForm::showCounts(const SummaryCounts& counts) {
    const objects::ObjectSet& set = *counts.set;
    m_clocks->offer(set.results->outputFolder(), set.inputs.size(),
                    [&](size_t input) -> std::string_view { return set.inputs[input]->name; });
    m_road->setVisible(counts.hasTracks);
    m_area->setVisible(counts.hasGround || !counts.set->setup.area.empty());
}

void CountingForm::showSetup() {
    const objects::Setup& setup = m_feed.setup();
    const auto showNumber = [](QDoubleSpinBox* box, double value) {
        const QSignalBlocker blocker(box);
        if (!box->hasFocus()) box->setValue(std::round(value * 1e4) / 1e4);
    };
    showNumber(m_gap, setup.eventGapSeconds / 60);
    showNumber(m_confidence, setup.minConfidence * 100);
    m_removeArea->setVisible(!setup.area.empty());
    m_unit->setCurrentIndex(m_unit->findData(int(setup.unit.value_or(objects::Unit::Objects))));
    m_gap->parentWidget()->setVisible(setup.unit != objects::Unit::Objects);

    const auto& outputs = m_feed.set()->outputs;
    while (m_output->count() > std::ssize(outputs)) m_output->removeItem(m_output->count() - 1);
    for (int place = 0; const objects::Sightings::Output& output : outputs) {
        if (place == m_output->count()) m_output->addItem({});
        m_output->setItemText(place, toQString(output.name));
        m_output->setItemData(place++, toQString(output.name));
    }
    m_output->setCurrentIndex(m_output->findData(toQString(setup.output)));
    m_output->parentWidget()->setVisible(outputs.size() > 1);
}

}  // namespace framemill::ui
