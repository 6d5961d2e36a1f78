#include "ui/theme/shapes.h"

#include <QPainter>
#include <QPainterStateGuard>

namespace framemill::ui {

void paintPanel(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& border,
                double radius, double borderWidth) {
    const QPainterStateGuard guard(&painter);
    const double inset = border.alpha() > 0 ? borderWidth / 2 : 0;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(border.alpha() > 0 ? QPen(border, borderWidth) : QPen(Qt::NoPen));
    painter.setBrush(fill);
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius - inset, radius - inset);
}

void paintFocusRing(QPainter& painter, const QRectF& rect, double radius) {
    paintPanel(painter, rect, Qt::transparent, colorOf(Token::Accent), radius, 2);
}

void paintBar(QPainter& painter, const QRectF& rect, double share, Token fill) {
    const double height = scaled(6);
    QRectF bar(rect.left(), std::round(rect.center().y() - height / 2), rect.width(), height);
    paintPanel(painter, bar, colorOf(Token::Divider), Qt::transparent, height / 2);
    if (!(share > 0)) return;
    bar.setWidth(std::max(height, bar.width() * std::min(share, 1.0)));
    paintPanel(painter, bar, colorOf(fill), Qt::transparent, height / 2);
}

int paintText(QPainter& painter, const QRect& rect, const QString& text, TextStyle style, Token color,
              Qt::Alignment alignment) {
    const QPainterStateGuard guard(&painter);
    painter.setFont(fontOf(style));
    painter.setPen(colorOf(color));
    const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideRight, rect.width());
    painter.drawText(rect, int(alignment | Qt::AlignVCenter) | Qt::TextSingleLine, shown);
    return painter.fontMetrics().horizontalAdvance(shown);
}

}  // namespace framemill::ui
