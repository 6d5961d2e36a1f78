#pragma once

// The few shapes that the style and the painted views share.

#include <QColor>
#include <QRectF>

#include "ui/theme/theme.h"

class QPainter;

namespace framemill::ui {

/// A rounded rectangle whose border lies inside `rect`.
void paintPanel(QPainter& painter, const QRectF& rect, const QColor& fill,
                const QColor& border = Qt::transparent, double radius = cornerRadius, double borderWidth = 1);
void paintFocusRing(QPainter& painter, const QRectF& rect, double radius = cornerRadius);
/// A thin bar across the middle of `rect`, filled to `share`.
void paintBar(QPainter& painter, const QRectF& rect, double share, Token fill);
/// One line, elided if it does not fit. Gives the width that it took.
int paintText(QPainter& painter, const QRect& rect, const QString& text, TextStyle style = TextStyle::Body,
              Token color = Token::Text, Qt::Alignment alignment = Qt::AlignLeft);

}  // namespace framemill::ui
