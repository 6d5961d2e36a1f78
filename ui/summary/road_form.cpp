#include "ui/summary/road_form.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/forms/value_controls.h"
#include "ui/summary/track_view.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

QHBoxLayout* rowOfButtons(std::initializer_list<QAction*> actions) {
    auto* row = new QHBoxLayout;
    row->setSpacing(spacing::small);
    for (QAction* action : actions) row->addWidget(new ActionButton(action));
    row->addStretch(1);
    return row;
}

}  // namespace

RoadForm::RoadForm(ObjectFeed& feed, TrackView& view) : m_feed(feed), m_view(view), m_rows(new QVBoxLayout) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(spacing::small);
    m_rows->setSpacing(spacing::medium);
    column->addWidget(new Label(tr("Lines and zones"), TextStyle::Strong));
    column->addLayout(m_rows);
    column->addLayout(rowOfButtons(
        {makeAction(this, {"addCountingLine", tr("Line"), "plus"}, [this] { m_view.drawLine(); }),
         makeAction(this, {"addCountingZone", tr("Zone"), "plus"}, [this] { m_view.drawZone(); })}));
    column->addSpacing(spacing::small);
    column->addWidget(new Label(tr("Speeds"), TextStyle::Strong));
    column->addWidget(
        captionLabel(tr("Click four points around a flat stretch of road, and give the distances "
                        "between them.")));
    m_removeRoad = makeAction(this, {"removeRoad", tr("Remove")}, [this] { m_view.removeRoad(); });
    column->addLayout(rowOfButtons(
        {makeAction(this, {"drawRoad", tr("Mark points"), "edit"}, [this] { m_view.drawRoad(); }),
         m_removeRoad}));
    column->addWidget(m_distances = makeDistances());
    connect(&feed, &ObjectFeed::setupChanged, this, &RoadForm::showShapes);
    connect(&view, &TrackView::roadChanged, this, &RoadForm::showShapes);
    connect(&view, &TrackView::roadChanged, this, &RoadForm::showRoad);
    showRoad();
}

QWidget* RoadForm::makeDistances() {
    auto* distances = new QWidget;
    auto* grid = new QGridLayout(distances);
    grid->setContentsMargins({});
    grid->setSpacing(spacing::small);
    m_isRectangle = narrowCheckBox(tr("They form a rectangle"));
    m_isRectangle->setObjectName("isRectangle");
    m_isRectangle->setChecked(true);
    grid->addWidget(m_isRectangle, 0, 0, 1, 2);
    for (int place = 0; const QString ends : {"AB", "BC", "CD", "DA", "AC"}) {
        auto* box = m_metres.at(place) = makeNumberBox();
        box->setObjectName("metres" + ends);
        box->setRange(0, 9999);
        box->setSuffix(" m");
        box->setSpecialValueText("?");
        box->setKeyboardTracking(false);
        connect(box, &QDoubleSpinBox::valueChanged, this, &RoadForm::storeDistances);
        QWidget* field = labelled(tr("%1 to %2").arg(ends[0]).arg(ends[1]), box);
        grid->addWidget(field, 1 + place / 2, place % 2);
        if (place++ < 2) continue;
        field->hide();
        connect(m_isRectangle, &QCheckBox::toggled, field, &QWidget::setHidden);
    }
    connect(m_isRectangle, &QCheckBox::clicked, this, &RoadForm::storeDistances);
    return distances;
}

void RoadForm::showShapes() {
    objects::Setup setup = m_feed.setup();
    if (!setup.lines || !setup.zones) return;
    std::vector<std::pair<bool, size_t>> shapes;
    for (size_t part = 0; part < setup.lines->size(); ++part)
        if ((*setup.lines)[part].shape.isFor(m_view.video())) shapes.emplace_back(true, part);
    for (size_t part = 0; part < setup.zones->size(); ++part)
        if ((*setup.zones)[part].shape.isFor(m_view.video())) shapes.emplace_back(false, part);
    if (std::exchange(m_shown, shapes) != shapes) {
        m_fillers.clear();
        while (const QLayoutItem* item = m_rows->takeAt(0)) {
            // Its name field must not take the loss of the focus for an edit.
            for (QLineEdit* field : item->widget()->findChildren<QLineEdit*>()) field->setModified(false);
            item->widget()->hide();
            item->widget()->deleteLater();
            delete item;
        }
        for (const auto& [isLine, part] : shapes) addShapeRow(isLine, part);
    }
    for (const auto& fill : m_fillers) fill(setup);
}

void RoadForm::addShapeRow(bool isLine, size_t part) {
    auto* row = new QWidget;
    auto* grid = new QGridLayout(row);
    grid->setContentsMargins({});
    grid->setSpacing(spacing::tiny);
    const NameIn name = [isLine, part](objects::Setup& setup) -> std::string& {
        return isLine ? setup.lines->at(part).name : setup.zones->at(part).name;
    };
    grid->addWidget(
        makeNameField("shapeName", isLine ? tr("Name of the line") : tr("Name of the zone"), name), 0, 0, 1,
        2);
    const auto remove = [isLine, part](objects::Setup& setup) {
        const auto removeFrom = [part](auto& all) {
            if (part < all.size()) all.erase(all.begin() + ptrdiff_t(part));
        };
        isLine ? removeFrom(*setup.lines) : removeFrom(*setup.zones);
    };
    QAction* removal = makeAction(row, {"removeShape", tr("Remove"), "delete"}, [this, remove] {
        setFocus();
        m_feed.changeSetup(remove);
    });
    grid->addWidget(new ActionButton(removal, ButtonLook::IconOnly), 0, 2);
    if (isLine) {
        const auto way = [part](std::string objects::Line::* member) -> NameIn {
            return [=](objects::Setup& setup) -> std::string& { return setup.lines->at(part).*member; };
        };
        grid->addWidget(makeNameField("inName", tr("The arrow's direction"), way(&objects::Line::inName)), 1,
                        0);
        grid->addWidget(makeNameField("outName", tr("The other direction"), way(&objects::Line::outName)), 1,
                        1);
    }
    m_rows->addWidget(row);
}

QWidget* RoadForm::makeNameField(const char* name, const QString& label, const NameIn& nameIn) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(label);
    field->setToolTip(plainToolTip(label));
    m_fillers.emplace_back([field, nameIn](objects::Setup& setup) {
        if (const QString text = toQString(nameIn(setup)); !field->isModified() && field->text() != text)
            field->setText(text);
    });
    connect(field, &QLineEdit::editingFinished, this, [this, field, nameIn] {
        const std::string text = field->text().trimmed().toStdString();
        if (!field->isModified()) return;
        field->setModified(false);
        if (!text.empty()) m_feed.changeSetup([=](objects::Setup& setup) { nameIn(setup) = text; });
        showShapes();
    });
    return field;
}

void RoadForm::showRoad() {
    const std::optional<objects::Calibration> road = m_view.road();
    m_distances->setVisible(road.has_value());
    m_removeRoad->setVisible(road.has_value());
    // The distances that are typed so far stay.
    if (!road || m_isStoring) return;
    m_isRectangle->setChecked(road->metres.size() != m_metres.size());
    for (size_t place = 0; place < m_metres.size(); ++place) {
        const QSignalBlocker blocker(m_metres.at(place));
        m_metres.at(place)->setValue(place < road->metres.size() ? road->metres[place] : 0);
    }
}

void RoadForm::storeDistances() {
    std::vector<double> metres(m_isRectangle->isChecked() ? 2 : m_metres.size());
    for (size_t place = 0; place < metres.size(); ++place) metres[place] = m_metres.at(place)->value();
    if (std::ranges::min(metres) <= 0) metres.clear();
    const QScopedValueRollback storing(m_isStoring, true);
    m_view.setRoadMetres(std::move(metres));
}

}  // namespace framemill::ui
