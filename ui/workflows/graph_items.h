#pragma once

#include <QGraphicsItem>
#include <QPainterPath>

#include "ui/workflows/workflow_words.h"

namespace framemill::ui {

/// An input, a step or an output, centred on its position.
class NodeItem : public QGraphicsItem {
public:
    NodeItem(const WorkflowDraft& draft, EntryId id);

    const EntryId& id() const { return m_id; }
    QRectF body() const {
        return {-m_size.width() / 2, -m_size.height() / 2, m_size.width(), m_size.height()};
    }
    /// Where links arrive and leave, in the scene.
    QPointF inlet() const { return pos() - QPointF(0, m_size.height() / 2); }
    QPointF outlet() const { return pos() + QPointF(0, m_size.height() / 2); }
    bool isOnOutlet(const QPointF& scenePoint) const;
    /// Its name, its kind and its mark.
    QString description() const;

    enum class State { Normal, Current, Focused, Target, Dimmed };
    void setState(State state);
    void setMark(ReviewMark mark);

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void paintWords(QPainter& painter) const;

    EntryId m_id;
    QString m_kind;
    QString m_icon;
    QSizeF m_size;
    ReviewMark m_mark;
    State m_state = State::Normal;
};

/// An arrow downwards.
class LinkItem : public QGraphicsItem {
public:
    explicit LinkItem(bool isDashed) : m_isDashed(isDashed) { setZValue(-2); }

    /// It leaves and meets each point vertically.
    void setRoute(const QList<QPointF>& points);
    void setHighlighted(bool isHighlighted);

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    QPainterPath m_path;
    bool m_isDashed;
    bool m_isHighlighted = false;
};

}  // namespace framemill::ui
