#include "ui/summary/figure_row.h"

#include <QAbstractButton>
#include <QLocale>
#include <QPainter>
#include <algorithm>
#include <numeric>

#include "ui/base/text.h"
#include "ui/objects/object_words.h"
#include "ui/theme/shapes.h"

namespace framemill::ui {

class FigureButton : public QAbstractButton {
public:
    explicit FigureButton(QWidget* parent) : QAbstractButton(parent) { setAttribute(Qt::WA_Hover); }

    void setFigure(const FigureRow::Figure& figure, bool isMain) {
        m_figure = figure;
        m_isMain = isMain;
        setAccessibleName(figure.caption + ": " + figure.number);
        setToolTip(plainToolTip(accessibleName()));
        setCursor(figure.choice.set ? Qt::PointingHandCursor : Qt::ArrowCursor);
        update();
    }

    QSize sizeHint() const override {
        const int number = QFontMetrics(numberFont()).horizontalAdvance(m_figure.number);
        const int caption =
            std::min(fontMetrics().horizontalAdvance(m_figure.caption) + scaled(18), scaled(200));
        return {std::max({number, caption, scaled(56)}) + 2 * spacing::medium, scaled(64)};
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        if (underMouse() && m_figure.choice.set) paintPanel(painter, rect(), tintOf(Token::Text, 0.06));
        if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
            paintFocusRing(painter, rect());
        const QRect room = rect().adjusted(spacing::medium, spacing::tiny, -spacing::medium, -spacing::tiny);
        QRect caption(room.left(), room.bottom() - scaled(20), room.width(), scaled(20));
        painter.setFont(numberFont());
        painter.setPen(colorOf(m_isMain ? Token::Accent : Token::Text));
        painter.drawText(room.left(), caption.top() - scaled(5), m_figure.number);
        if (m_figure.color.isValid()) {
            const QRect swatch(caption.left(), caption.center().y() - scaled(4), scaled(10), scaled(10));
            paintPanel(painter, swatch, m_figure.color, m_figure.color.darker(130), 3);
            caption.setLeft(swatch.right() + scaled(6));
        }
        paintText(painter, caption, m_figure.caption, TextStyle::Body, Token::Muted);
    }

private:
    QFont numberFont() const {
        QFont font = fontOf(TextStyle::Title);
        if (m_isMain) font.setPointSizeF(font.pointSizeF() * 1.35);
        return font;
    }

    FigureRow::Figure m_figure;
    bool m_isMain = false;
};

namespace {

constexpr size_t mostFigures = 9;

ObjectChoice choiceOfSpeeds(const SharedCounts& counts, const QString& title) {
    return {
        title, counts->set, [counts] {
            std::vector<objects::ObjectIndex> found = objects::selectObjects(*counts->set, counts->filter);
            std::erase_if(found, [&](auto index) { return std::isnan(counts->set->objects[index].speed); });
            return found;
        }};
}

}  // namespace

FigureRow::FigureRow() {
    setFixedHeight(scaled(64));
    for (size_t place = 0; place < mostFigures; ++place) {
        auto* button = m_buttons.emplace_back(new FigureButton(this));
        button->setObjectName("figure" + QString::number(place));
        button->hide();
        connect(button, &QAbstractButton::clicked, this, [this, place] {
            if (m_figures[place].choice.set) emit chosen(ObjectChoice(m_figures[place].choice));
        });
    }
}

std::vector<FigureRow::Figure> FigureRow::figuresOf(const SharedCounts& counts) {
    const objects::Totals& totals = counts->totals;
    const SummedTable &byClass = counts->byClass, &byLine = counts->byLine;
    const objects::Unit unit = byClass.unit;
    const ObjectChoice all = choiceBehind(counts, byClass, {}, {});
    const bool isOneClass = byClass.rows.size() == 1 && unit == objects::Unit::Objects;
    const QString what = isOneClass ? toQString(byClass.rows[0].label) : ObjectWords::unit(unit);
    const Figure count{countText(totals.of(unit)), ObjectWords::withBound(what, byClass.bound), all};
    std::vector<Figure> figures{count};
    if (counts->leadsWithPassages) {
        const QString title = ObjectWords::counts(byLine);
        figures = {{countText(byLine.total), ObjectWords::withBound(title, byLine.bound),
                    choiceBehind(counts, byLine, {}, {})}};
    }

    if (unit != objects::Unit::Objects) {
        const auto other = unit == objects::Unit::Events ? objects::Unit::Individuals : objects::Unit::Events;
        const objects::Bound bound = objects::boundOf(*counts->set, counts->filter, other);
        figures.push_back(
            {countText(totals.of(other)), ObjectWords::withBound(ObjectWords::unit(other), bound), all});
        if (counts->daysOfEffort > 0)
            figures.push_back({countText(counts->daysOfEffort), tr("Days of effort")});
    }
    if (const auto& speeds = totals.speeds) {
        const auto speedText = [](double speed) {
            return tr("%1 km/h").arg(QLocale().toString(speed, 'f', 0));
        };
        const ObjectChoice timed = choiceOfSpeeds(counts, tr("With a speed"));
        figures.push_back({speedText(speeds->mean), tr("Mean speed"), timed});
        figures.push_back({speedText(speeds->percentile85), tr("85% are slower"), timed});
    }
    // The way that nothing takes, as against a lane's traffic, would crowd out the next lane.
    for (size_t row = 0; row < byLine.rows.size() && figures.size() < mostFigures; ++row)
        if (byLine.rowTotals[row] > 0 || byLine.total == 0)
            figures.push_back({countText(byLine.rowTotals[row]),
                               ObjectWords::withBound(toQString(byLine.rows[row].label), byLine.bound),
                               choiceBehind(counts, byLine, row, {})});
    if (counts->leadsWithPassages && figures.size() < mostFigures)
        figures.push_back({count.number, ObjectWords::withBound(tr("All tracks"), byClass.bound), all});
    // Only a map gives areas that are worth adding up.
    if (totals.placed > 0 && totals.placed == totals.objects && !counts->set->inputs.front()->ground.pose)
        figures.push_back({tr("%1 m²").arg(QLocale().toString(totals.area, 'f', totals.area < 100 ? 1 : 0)),
                           ObjectWords::withBound(tr("Their area"), byClass.bound), all});

    // Beside the crossings, the tracks of a class would be taken for those that crossed.
    std::vector<size_t> classes(isOneClass || counts->leadsWithPassages ? 0 : byClass.rows.size());
    std::iota(classes.begin(), classes.end(), 0);
    std::ranges::stable_sort(classes, std::greater(), [&](size_t row) { return byClass.rowTotals[row]; });
    for (const size_t row : classes) {
        if (figures.size() >= mostFigures) break;
        const QString name = toQString(byClass.rows[row].label);
        figures.push_back({countText(byClass.rowTotals[row]), ObjectWords::withBound(name, byClass.bound),
                           choiceBehind(counts, byClass, row, {}), classColor(name)});
    }
    return figures;
}

void FigureRow::showCounts(const SharedCounts& counts) {
    m_figures = figuresOf(counts);
    placeButtons();
}

void FigureRow::resizeEvent(QResizeEvent*) {
    placeButtons();
}

/// As many as there is room for. The table has the rest.
void FigureRow::placeButtons() {
    int left = 0;
    for (size_t place = 0; place < m_buttons.size(); ++place) {
        FigureButton* button = m_buttons[place];
        const bool isUsed = place < m_figures.size();
        if (isUsed) button->setFigure(m_figures[place], place == 0);
        button->setGeometry(QRect({left, 0}, button->sizeHint()));
        button->setVisible(isUsed && (place == 0 || button->geometry().right() < width()));
        left += button->width() + (place == 0 ? spacing::large : spacing::tiny);
    }
}

}  // namespace framemill::ui
