#include "ui/review/correction_bar.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

#include "engine/base/errors.h"
#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/results/scene_view.h"
#include "ui/theme/icons.h"
#include "ui/widgets/actions.h"

namespace framemill::ui {
namespace {

/// The viewer draws rows, which do not name their sightings.
objects::SightingRef sightingWithBox(const objects::ObjectSet& set, objects::PictureRef picture,
                                     const Box& box) {
    std::optional<objects::SightingRef> best;
    double bestOverlap = 0.9;
    for (const objects::SightingRef ref : objects::sightingsIn(set, picture)) {
        const double overlap = intersectionOverUnion(set.sighting(ref).box(), box);
        if (set.sighting(ref).verdict == results::Verdict::Wrong || overlap <= bestOverlap) continue;
        best = ref;
        bestOverlap = overlap;
    }
    if (!best) throw Refusal(CorrectionBar::tr("That box is no longer in its picture.").toStdString());
    return *best;
}

}  // namespace

CorrectionBar::CorrectionBar(ObjectFeed& feed, SceneView& view)
    : m_feed(feed),
      m_view(view),
      m_class(narrowComboBox()),
      m_add(makeAction(this, {"addBox", tr("Add a box"), "plus", Qt::Key_A}, [this] { beginBox(); })),
      m_delete(makeAction(this, {"deleteBox", tr("Delete the box"), "delete", QKeySequence::Delete},
                          [this] { deleteBox(); })),
      m_checked(makeAction(this, {"markChecked", tr("Checked"), {}, Qt::Key_C},
                           [this] { markChecked(m_checked->isChecked()); })),
      m_undo(makeAction(this, {"undoCorrection", tr("Undo"), "undo", QKeySequence::Undo}, [this] {
          setBox({});
          m_feed.undo();
      })) {
    m_checked->setCheckable(true);
    m_class->setObjectName("newBoxClass");
    m_class->setAccessibleName(tr("Class of a new box"));
    m_class->setToolTip(plainToolTip(m_class->accessibleName()));
    m_class->setEditable(true);
    m_class->lineEdit()->setPlaceholderText(tr("Class"));
    m_class->setMinimumWidth(scaled(120));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(spacing::tiny);
    row->addWidget(new ActionButton(m_add));
    row->addWidget(m_class);
    row->addWidget(new ActionButton(m_delete, ButtonLook::IconOnly));
    row->addWidget(new ActionButton(m_undo, ButtonLook::IconOnly));
    row->addStretch(1);
    row->addWidget(new ActionButton(m_checked));

    connect(&view.editor(), &ShapeEditor::edited, this, &CorrectionBar::takeEdit);
    connect(m_class, &QComboBox::currentTextChanged, this, &CorrectionBar::refreshActions);
    connect(&feed, &ObjectFeed::opened, m_class, &QComboBox::clear);
    connect(&feed, &ObjectFeed::changed, this, &CorrectionBar::showClasses);
    refreshActions();
}

void CorrectionBar::showClasses() {
    if (const SharedObjects& set = m_feed.set())
        for (const objects::Sightings::Class& each : set->classes)
            if (m_class->findText(toQString(each.name)) < 0) m_class->addItem(toQString(each.name));
    refreshActions();
}

void CorrectionBar::followScene() {
    const Scene* scene = m_view.scene();
    const Place place = scene ? Place(scene->row.input, scene->row.frame) : Place();
    if (std::exchange(m_place, place) != place || !whyLocked().isEmpty()) setBox({});
    m_checked->setChecked(scene && scene->row.isChecked);
    refreshActions();
}

void CorrectionBar::choose(int prediction) {
    const bool isEditable = prediction >= 0 && whyLocked().isEmpty();
    setBox(isEditable ? m_view.scene()->predictions.at(prediction).box : std::nullopt);
}

void CorrectionBar::setBox(const std::optional<Box>& box) {
    m_box = box;
    std::vector<Shape> shapes;
    if (box)
        shapes.push_back(m_view.shapeOf(Shape::Kind::Crop, "", {{box->x1, box->y1}, {box->x2, box->y2}}));
    m_view.editor().setShapes(std::move(shapes));
    refreshActions();
}

void CorrectionBar::beginBox() {
    setBox({});
    m_view.setChosen(-1);
    m_view.editor().setShapes({m_view.shapeOf(Shape::Kind::Crop, "", {})});
    m_view.editor().beginDrawing(0);
    m_view.setFocus();
}

bool CorrectionBar::cancelDrawing() {
    if (!m_view.editor().isBusy()) return false;
    m_view.editor().cancel();
    setBox(m_box);
    return true;
}

void CorrectionBar::takeEdit(const Shape& shape) {
    const PointF first = shape.points.front(), second = shape.points.back();
    const Box box{std::min(first.x, second.x), std::min(first.y, second.y), std::max(first.x, second.x),
                  std::max(first.y, second.y)};
    m_feed.correct(
        [place = m_place, before = m_box, box,
         className = m_class->currentText().trimmed().toStdString()](const objects::ObjectSet& set) {
            const objects::PictureRef picture = objects::findPicture(set, place.first, place.second);
            return before ? objects::moveBox(set, sightingWithBox(set, picture, *before), box)
                          : objects::addBox(set, picture, box, className);
        });
    setBox(box);
}

void CorrectionBar::deleteBox() {
    if (!m_box) return;
    m_feed.correct([place = m_place, box = *m_box](const objects::ObjectSet& set) {
        return objects::deleteBox(
            set, sightingWithBox(set, objects::findPicture(set, place.first, place.second), box));
    });
    m_view.setFocus();
    setBox({});
}

void CorrectionBar::markChecked(bool isChecked) {
    m_feed.correct([place = m_place, isChecked](const objects::ObjectSet& set) {
        return objects::markChecked(set, objects::findPicture(set, place.first, place.second), isChecked);
    });
    refreshActions();
}

QString CorrectionBar::whyLocked() const {
    const Scene* scene = m_view.scene();
    if (!scene || !m_feed.set()) return tr("The results are being read.");
    if (!scene->showsInput || !scene->unplacedMessage.isEmpty())
        return tr("Corrections need the original picture under its boxes.");
    if (scene->output != m_feed.set()->setup.output)
        return tr("Corrections are made in the output that is counted, “%1”.")
            .arg(toQString(m_feed.set()->setup.output));
    return {};
}

void CorrectionBar::refreshActions() {
    const QString locked = whyLocked();
    const auto offer = [&](QAction* action, bool isReady, const QString& reason) {
        disableBecause(action, !locked.isEmpty() || isReady ? locked : reason);
    };
    offer(m_add, !m_class->currentText().trimmed().isEmpty(), tr("Type the new box's class first."));
    offer(m_delete, m_box.has_value(), tr("Click a box first."));
    offer(m_checked, true, {});
    m_checked->setText(m_checked->isChecked() ? tr("Checked") : tr("Mark as checked"));
    m_checked->setIcon(m_checked->isChecked() ? iconOf("done", Token::Success) : iconOf("check"));
    disableBecause(m_undo, m_feed.canUndo() ? QString() : tr("There is nothing to undo."));
}

}  // namespace framemill::ui
