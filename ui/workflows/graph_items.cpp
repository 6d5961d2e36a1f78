#include "ui/workflows/graph_items.h"

#include <QFontMetrics>
#include <QPainter>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"

namespace framemill::ui {
namespace {

using Place = Problem::Place;

constexpr int arrowLength = 6;

void paintIcon(QPainter& painter, const QString& name, Token color, const QPointF& middle) {
    const int side = scaled(16);
    iconOf(name, color).paint(&painter, int(middle.x()) - side / 2, int(middle.y()) - side / 2, side, side);
}

}  // namespace

NodeItem::NodeItem(const WorkflowDraft& draft, EntryId id)
    : m_id(std::move(id)),
      m_kind(WorkflowWords::kindOf(draft, m_id)),
      m_icon(WorkflowWords::iconOf(draft, m_id)) {
    const int nameWidth = QFontMetrics(fontOf(TextStyle::Strong)).horizontalAdvance(toQString(m_id.name));
    const int kindWidth = QFontMetrics(fontOf(TextStyle::Caption)).horizontalAdvance(m_kind);
    const auto even = [](int length) { return length / 2 * 2; };
    m_size =
        m_id.is(Place::Step)
            ? QSize(even(std::clamp(std::max(nameWidth, kindWidth) + scaled(58), scaled(180), scaled(224))),
                    even(scaled(48)))
            : QSize(even(std::min(nameWidth + scaled(44), scaled(190))), even(scaled(30)));
    setMark({});
}

bool NodeItem::isOnOutlet(const QPointF& scenePoint) const {
    return !m_id.is(Place::Output) && QLineF(scenePoint, outlet()).length() <= scaled(10);
}

QString NodeItem::description() const {
    QStringList parts{toQString(m_id.name), m_kind, m_mark.text};
    parts.removeAll(QString());
    return parts.join(", ");
}

void NodeItem::setState(State state) {
    m_state = state;
    setOpacity(state == State::Dimmed ? 0.4 : 1);
    update();
}

void NodeItem::setMark(ReviewMark mark) {
    m_mark = std::move(mark);
    setToolTip(plainToolTip(description()));
    update();
}

QRectF NodeItem::boundingRect() const {
    const int margin = scaled(11);
    return body().adjusted(-margin, -margin, margin, margin);
}

void NodeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) {
    const bool isChosen = m_state == State::Current || m_state == State::Focused || m_state == State::Target;
    const bool isAtFault = m_mark.color == Token::Danger;
    const double radius = m_id.is(Place::Step) ? cornerRadius + 2 : m_size.height() / 2;
    const QColor border = isAtFault  ? colorOf(Token::Danger)
                          : isChosen ? colorOf(Token::Accent)
                                     : tintOf(Token::Outline, 0.55);
    if (m_state == State::Focused) paintFocusRing(*painter, body().adjusted(-4, -4, 4, 4), radius + 4);
    paintPanel(*painter, body(), colorOf(isChosen ? Token::Selection : Token::Surface), border, radius,
               isChosen ? 2 : 1);
    paintWords(*painter);

    painter->setRenderHint(QPainter::Antialiasing);
    painter->setBrush(colorOf(Token::Surface));
    painter->setPen(QPen(colorOf(isChosen ? Token::Accent : Token::Outline), 1.5));
    if (!m_id.is(Place::Output)) painter->drawEllipse(outlet() - pos(), scaled(4), scaled(4));
    if (m_mark.icon.isEmpty()) return;
    const QPointF corner = body().topRight() + QPointF(-2, 2);
    painter->setPen(QPen(tintOf(m_mark.color, 0.35), 1));
    painter->drawEllipse(corner, scaled(11), scaled(11));
    paintIcon(*painter, m_mark.icon, m_mark.color, corner);
}

void NodeItem::paintWords(QPainter& painter) const {
    const QRect box = body().toRect();
    if (!m_id.is(Place::Step)) {
        paintIcon(painter, m_icon, m_id.is(Place::Output) ? Token::Success : Token::Muted,
                  {box.left() + double(scaled(18)), 0});
        paintText(painter, box.adjusted(scaled(32), 0, -scaled(6), 0), toQString(m_id.name));
        return;
    }
    const QRectF tile(box.left() + scaled(9), -scaled(15), scaled(30), scaled(30));
    paintPanel(painter, tile, tintOf(Token::Accent, 0.13));
    paintIcon(painter, m_icon, Token::Accent, tile.center());
    const QRect line(box.left() + scaled(48), -scaled(17), box.width() - scaled(56), scaled(17));
    paintText(painter, line, toQString(m_id.name), TextStyle::Strong);
    paintText(painter, line.translated(0, line.height()), m_kind, TextStyle::Caption, Token::Muted);
}

void LinkItem::setRoute(const QList<QPointF>& points) {
    prepareGeometryChange();
    m_path = QPainterPath(points.front());
    for (qsizetype index = 1; index < points.size(); ++index) {
        const QPointF from = m_path.currentPosition();
        const QPointF to = points[index] - QPointF(0, index + 1 == points.size() ? arrowLength : 0);
        const QPointF pull(0, std::abs(to.y() - from.y()) * 0.6);
        m_path.cubicTo(from + pull, to - pull, to);
    }
}

void LinkItem::setHighlighted(bool isHighlighted) {
    m_isHighlighted = isHighlighted;
    setZValue(isHighlighted ? -1 : -2);
    update();
}

QRectF LinkItem::boundingRect() const {
    return m_path.controlPointRect().adjusted(-arrowLength, -arrowLength, arrowLength, arrowLength + 1);
}

void LinkItem::paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) {
    const QColor color = colorOf(m_isHighlighted ? Token::Accent : Token::Outline);
    painter->setRenderHint(QPainter::Antialiasing);
    painter->strokePath(m_path,
                        QPen(color, m_isHighlighted ? 1.8 : 1.2, m_isDashed ? Qt::DashLine : Qt::SolidLine));
    const QPointF base = m_path.currentPosition();
    painter->setPen(Qt::NoPen);
    painter->setBrush(color);
    painter->drawPolygon(
        QPolygonF{base - QPointF(4, 0), base + QPointF(4, 0), base + QPointF(0, arrowLength)});
}

}  // namespace framemill::ui
