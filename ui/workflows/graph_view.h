#pragma once

#include <QGraphicsView>
#include <vector>

#include "engine/plan/review.h"
#include "engine/workflow/editing/wiring.h"

namespace framemill::ui {

class LinkItem;
class NodeItem;

/// A Workflow's inputs, steps and outputs, laid out from top to bottom. Parameters are left to the forms.
/// Its accessible description says the same in words.
class GraphView : public QGraphicsView {
    Q_OBJECT
public:
    /// More could be neither read nor laid out without a pause.
    static constexpr size_t maxNodes = 250;

    GraphView();

    /// False, and shows nothing, if it has too many nodes.
    bool showDraft(const WorkflowDraft& draft);
    void showReview(const plan::Review& review);
    /// Emits nothing.
    void setCurrent(const EntryId& id);
    /// Has the zoom follow the size of the graph again.
    void fit();

    /// In the viewport: the middle of a node, and the handle from which a link is drawn.
    QPoint middleOf(const EntryId& id) const;
    QPoint outletOf(const EntryId& id) const;

signals:
    /// The default id stands for the background.
    void chosen(const framemill::EntryId& id);
    /// By Enter.
    void opened();
    /// `to` is the default id if the line ended on the background.
    void linkDrawn(const framemill::EntryId& from, const framemill::EntryId& to, const QPoint& globalPlace);

protected:
    void drawBackground(QPainter* painter, const QRectF& rect) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Edge {
        Link link;
        LinkItem* item;
    };

    void addNodes();
    void layOut();
    void describe();
    void showStates();
    void zoomBy(double factor);
    void moveCurrent(int key);
    NodeItem* nodeOf(const EntryId& id) const;
    NodeItem* nodeAt(const QPointF& scenePoint) const;

    WorkflowDraft m_draft;
    /// In reading order.
    std::vector<NodeItem*> m_nodes;
    std::vector<Edge> m_edges;
    EntryId m_current;
    bool m_isFitted = true;
    bool m_showsFocus = false;
    QPoint m_pressed;
    /// While a link is being drawn.
    LinkItem* m_drawn = nullptr;
    EntryId m_drawnFrom;
};

}  // namespace framemill::ui
