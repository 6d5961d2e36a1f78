#include "ui/workflows/graph_view.h"

#include <QAccessible>
#include <QApplication>
#include <QKeyEvent>
#include <algorithm>
#include <cmath>

#include "engine/blocks/blocks.h"
#include "engine/workflow/editing/graph_layout.h"
#include "engine/workflow/editing/json_values.h"
#include "ui/base/text.h"
#include "ui/theme/shapes.h"
#include "ui/workflows/graph_items.h"

namespace framemill::ui {

using Place = Problem::Place;

GraphView::GraphView() : m_draft(blocks::builtInBlocks()) {
    setObjectName("graph");
    setAccessibleName(tr("Graph of the Workflow"));
    setScene(new QGraphicsScene(this));
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    setFrameShape(NoFrame);
    setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    setViewportUpdateMode(FullViewportUpdate);
    setTransformationAnchor(AnchorViewCenter);
    setAcceptDrops(false);
    viewport()->setAcceptDrops(false);
    viewport()->setMouseTracking(true);
}

bool GraphView::showDraft(const WorkflowDraft& draft) {
    m_draft = draft;
    m_nodes.clear();
    m_edges.clear();
    m_drawn = nullptr;
    scene()->clear();
    const auto count = [&](Place place) { return draft.entries(place).size(); };
    if (count(Place::Input) + count(Place::Step) + count(Place::Output) > maxNodes) return false;
    addNodes();
    layOut();
    const int margin = scaled(12);
    setSceneRect(scene()->itemsBoundingRect().adjusted(-margin, -margin, margin, margin));
    if (m_isFitted) fit();
    showStates();
    describe();
    return true;
}

void GraphView::addNodes() {
    for (const Place place : {Place::Input, Place::Step, Place::Output})
        for (const Value& entry : m_draft.entries(place)) {
            if (place == Place::Input && isParameter(entry)) continue;
            m_nodes.push_back(new NodeItem(m_draft, {place, textMember(entry, "name")}));
            scene()->addItem(m_nodes.back());
        }
}

void GraphView::layOut() {
    const auto indexOf = [this](const EntryId& id) {
        return int(std::ranges::find(m_nodes, id, &NodeItem::id) - m_nodes.begin());
    };
    std::vector<std::pair<int, int>> ends;
    for (const Link& link : linksOf(m_draft)) {
        const std::pair both(indexOf(link.from), indexOf(link.to));
        if (std::max(both.first, both.second) == std::ssize(m_nodes)) continue;
        ends.push_back(both);
        m_edges.push_back({link, new LinkItem(link.isGate)});
        scene()->addItem(m_edges.back().item);
    }
    std::vector<double> widths(m_nodes.size());
    std::ranges::transform(m_nodes, widths.begin(),
                           [](const NodeItem* node) { return node->body().width(); });

    // Two steps side by side suit the view; a large graph may grow in both directions.
    const double rowWidth = scaled(450) * std::max(1.0, std::sqrt(double(widths.size())) / 4);
    const GraphLayout layout = layOutGraph(widths, ends, scaled(18), rowWidth);
    const auto pointOf = [](const GraphLayout::Position& position) {
        return QPointF(std::round(position.x), position.row * scaled(84));
    };
    for (size_t index = 0; index < m_nodes.size(); ++index)
        m_nodes[index]->setPos(pointOf(layout.nodes[index]));
    const QPointF halfRow(0, scaled(22));
    for (size_t index = 0; index < ends.size(); ++index) {
        QList<QPointF> route{m_nodes[size_t(ends[index].first)]->outlet()};
        for (const GraphLayout::Position& crossing : layout.crossings[index])
            route << pointOf(crossing) - halfRow << pointOf(crossing) + halfRow;
        m_edges[index].item->setRoute(route << m_nodes[size_t(ends[index].second)]->inlet());
    }
    std::ranges::sort(m_nodes, {}, [](const NodeItem* node) { return std::pair(node->y(), node->x()); });
}

void GraphView::showReview(const plan::Review& review) {
    for (NodeItem* node : m_nodes) node->setMark(WorkflowWords::markOf(review, node->id()));
    describe();
}

void GraphView::describe() {
    QStringList lines;
    for (const NodeItem* node : m_nodes) {
        QStringList sources;
        for (const Edge& edge : m_edges)
            if (edge.link.to == node->id()) sources << toQString(edge.link.from.name);
        lines << (sources.isEmpty() ? node->description()
                                    : tr("%1; follows %2").arg(node->description(), sources.join(", ")));
    }
    setAccessibleDescription(lines.join('\n'));
}

void GraphView::setCurrent(const EntryId& id) {
    m_current = id;
    showStates();
    if (const NodeItem* node = nodeOf(id)) ensureVisible(node, spacing::small, spacing::small);
}

void GraphView::showStates() {
    const auto current = m_showsFocus ? NodeItem::State::Focused : NodeItem::State::Current;
    for (NodeItem* node : m_nodes)
        node->setState(node->id() == m_current ? current : NodeItem::State::Normal);
    for (const auto& [link, item] : m_edges)
        item->setHighlighted(link.from == m_current || link.to == m_current);
}

void GraphView::fit() {
    m_isFitted = true;
    if (sceneRect().isEmpty()) return;
    constexpr double smallestLegible = 0.6;
    const QSize room = maximumViewportSize() - QSize(2, 2);
    const double scale =
        std::clamp(std::min(room.width() / sceneRect().width(), room.height() / sceneRect().height()),
                   smallestLegible, 1.0);
    setTransform(QTransform::fromScale(scale, scale));
    centerOn(sceneRect().center().x(), sceneRect().top());
    if (const NodeItem* node = nodeOf(m_current)) ensureVisible(node, spacing::small, spacing::small);
}

void GraphView::zoomBy(double factor) {
    m_isFitted = false;
    const double scale = std::clamp(transform().m11() * factor, 0.25, 2.0);
    setTransform(QTransform::fromScale(scale, scale));
}

QPoint GraphView::middleOf(const EntryId& id) const {
    const NodeItem* node = nodeOf(id);
    return node ? mapFromScene(node->pos()) : QPoint();
}

QPoint GraphView::outletOf(const EntryId& id) const {
    const NodeItem* node = nodeOf(id);
    return node ? mapFromScene(node->outlet()) : QPoint();
}

NodeItem* GraphView::nodeOf(const EntryId& id) const {
    const auto found = std::ranges::find(m_nodes, id, &NodeItem::id);
    return found == m_nodes.end() ? nullptr : *found;
}

NodeItem* GraphView::nodeAt(const QPointF& scenePoint) const {
    for (NodeItem* node : m_nodes)
        if (node->body().contains(scenePoint - node->pos()) || node->isOnOutlet(scenePoint)) return node;
    return nullptr;
}

void GraphView::drawBackground(QPainter* painter, const QRectF& rect) {
    painter->fillRect(rect, tintOf(Token::Window, 0.6));
    if (transform().m11() < 0.5) return;
    const int pitch = scaled(20);
    QPolygonF dots;
    for (int y = int(rect.top() / pitch) * pitch; y < rect.bottom(); y += pitch)
        for (int x = int(rect.left() / pitch) * pitch; x < rect.right(); x += pitch) dots << QPointF(x, y);
    painter->setPen(QPen(colorOf(Token::Divider), 2, Qt::SolidLine, Qt::RoundCap));
    painter->drawPoints(dots);
}

void GraphView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    if (m_isFitted) fit();
}

void GraphView::wheelEvent(QWheelEvent* event) {
    if (!event->modifiers().testFlag(Qt::ControlModifier)) return QGraphicsView::wheelEvent(event);
    zoomBy(std::pow(1.0015, event->angleDelta().y()));
}

void GraphView::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_Left:
    case Qt::Key_Right: return moveCurrent(event->key());
    case Qt::Key_Return:
    case Qt::Key_Enter: return emit opened();
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoomBy(1.2);
    case Qt::Key_Minus: return zoomBy(1 / 1.2);
    case Qt::Key_0: return fit();
    default: QGraphicsView::keyPressEvent(event);
    }
}

/// Left and right go through all nodes as one reads; up and down go to the nearest of the next row.
void GraphView::moveCurrent(int key) {
    if (m_nodes.empty()) return;
    const NodeItem* from = nodeOf(m_current);
    const int direction = key == Qt::Key_Down || key == Qt::Key_Right ? 1 : -1;
    const NodeItem* to = m_nodes.front();
    if (from && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        const auto index = std::ranges::find(m_nodes, from) - m_nodes.begin() + direction;
        to = m_nodes[size_t(std::clamp<ptrdiff_t>(index, 0, std::ssize(m_nodes) - 1))];
    } else if (from) {
        to = std::ranges::min(m_nodes, {}, [&](const NodeItem* node) {
            const double ahead = (node->y() - from->y()) * direction;
            return std::tuple(ahead <= 0, std::abs(ahead), std::abs(node->x() - from->x()));
        });
    }
    m_showsFocus = true;
    QAccessibleAnnouncementEvent announcement(this, to->description());
    QAccessible::updateAccessibility(&announcement);
    emit chosen(EntryId(to->id()));
}

void GraphView::focusInEvent(QFocusEvent* event) {
    QGraphicsView::focusInEvent(event);
    m_showsFocus = event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason;
    showStates();
    viewport()->update();
}

void GraphView::focusOutEvent(QFocusEvent* event) {
    QGraphicsView::focusOutEvent(event);
    m_showsFocus = false;
    showStates();
    viewport()->update();
}

void GraphView::drawForeground(QPainter* painter, const QRectF&) {
    if (!m_showsFocus || nodeOf(m_current)) return;
    painter->resetTransform();
    paintFocusRing(*painter, viewport()->rect());
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    const QPointF point = mapToScene(event->pos());
    const NodeItem* node = nodeAt(point);
    m_pressed = event->pos();
    if (!node) {
        setDragMode(ScrollHandDrag);
        return QGraphicsView::mousePressEvent(event);
    }
    if (!node->isOnOutlet(point)) return emit chosen(EntryId(node->id()));
    m_drawnFrom = node->id();
    m_drawn = new LinkItem(true);
    m_drawn->setHighlighted(true);
    m_drawn->setZValue(1);
    scene()->addItem(m_drawn);
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
    QGraphicsView::mouseMoveEvent(event);
    const QPointF point = mapToScene(event->pos());
    NodeItem* node = nodeAt(point);
    if (dragMode() == NoDrag)
        viewport()->setCursor(m_drawn || (node && node->isOnOutlet(point)) ? Qt::CrossCursor
                                                                           : Qt::ArrowCursor);
    if (!m_drawn) return;
    showStates();
    const bool isOver = node && node->id() != m_drawnFrom;
    const bool fits = isOver && !connectionsBetween(m_draft, m_drawnFrom, node->id()).empty();
    if (isOver) node->setState(fits ? NodeItem::State::Target : NodeItem::State::Dimmed);
    m_drawn->setRoute({nodeOf(m_drawnFrom)->outlet(), fits ? node->inlet() : point});
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    QGraphicsView::mouseReleaseEvent(event);
    const bool isClick = (event->pos() - m_pressed).manhattanLength() < QApplication::startDragDistance();
    if (dragMode() != NoDrag) {
        setDragMode(NoDrag);
        if (isClick) emit chosen({});
    }
    if (!m_drawn) return;
    delete std::exchange(m_drawn, nullptr);
    showStates();
    const NodeItem* node = nodeAt(mapToScene(event->pos()));
    if (node && node->id() == m_drawnFrom) return emit chosen(EntryId(m_drawnFrom));
    emit linkDrawn(EntryId(m_drawnFrom), node ? node->id() : EntryId(), event->globalPosition().toPoint());
}

}  // namespace framemill::ui
