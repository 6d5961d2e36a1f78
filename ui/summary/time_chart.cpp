#include "ui/summary/time_chart.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/jobs/job_charts.h"
#include "ui/theme/shapes.h"

namespace framemill::ui {

TimeChart::TimeChart() {
    setObjectName("timeChart");
    setAccessibleName(tr("Counts over time"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setFixedHeight(scaled(96));
}

void TimeChart::showCounts(SharedCounts counts) {
    m_counts = std::move(counts);
    point(m_pointed);
}

QRect TimeChart::plot() const {
    return rect().adjusted(scaled(48), scaled(8), -2, -scaled(20));
}

QRectF TimeChart::columnOf(int bar) const {
    const auto& rows = series().rows;
    const int64_t length = series().request.intervalSeconds;
    const auto slotOf = [&](const objects::Heading& row) {
        return double(row.key - rows.front().key) / double(length);
    };
    const double width = plot().width() / (slotOf(rows.back()) + 1);
    return {plot().left() + slotOf(rows[bar]) * width, double(plot().top()), width, plot().height() - 1.0};
}

int TimeChart::barAt(double x) const {
    for (int bar = 0; bar < std::ssize(series().rows); ++bar)
        if (const QRectF column = columnOf(bar); x >= column.left() && x < column.right()) return bar;
    return -1;
}

/// Without the parts that all intervals have as zero.
QString TimeChart::timeOf(int bar) const {
    const objects::Heading& row = series().rows[bar];
    const int64_t length = series().request.intervalSeconds;
    QString text = toQString(row.label);
    if (!objects::hasDate(double(row.key))) return text;
    return text.chopped(length % 86400 == 0 ? 9 : length % 60 == 0 ? 3 : 0);
}

void TimeChart::point(int bar) {
    m_pointed = std::min(bar, int(series().rows.size()) - 1);
    const QString words =
        m_pointed < 0 ? QString() : timeOf(m_pointed) + " · " + countText(series().rowTotals[m_pointed]);
    setAccessibleDescription(words);
    setCursor(m_pointed < 0 ? Qt::ArrowCursor : Qt::PointingHandCursor);
    emit described(words);
    update();
}

bool TimeChart::takeKey(int key) {
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        point(std::max(0, m_pointed + (key == Qt::Key_Left ? -1 : 1)));
    else if (m_pointed >= 0 && (key == Qt::Key_Return || key == Qt::Key_Enter))
        emit chosen(choiceBehind(m_counts, series(), m_pointed, {}));
    else
        return false;
    return true;
}

bool TimeChart::event(QEvent* event) {
    if (!m_counts) return QWidget::event(event);
    const QEvent::Type type = event->type();
    if (type == QEvent::MouseMove || type == QEvent::MouseButtonRelease)
        point(barAt(static_cast<QMouseEvent*>(event)->position().x()));
    if (type == QEvent::MouseButtonRelease) return takeKey(Qt::Key_Enter);
    if (type == QEvent::FocusIn) point(std::max(m_pointed, 0));
    if (type == QEvent::FocusOut || (type == QEvent::Leave && !hasFocus())) point(-1);
    if (type == QEvent::KeyPress && takeKey(static_cast<QKeyEvent*>(event)->key())) return true;
    return QWidget::event(event);
}

void TimeChart::paintEvent(QPaintEvent*) {
    if (!m_counts) return;
    QPainter painter(this);
    // The middle of the axis is a whole number too.
    const double least = axisTop(std::max(double(series().largestCell), 2.0)), top = least == 5 ? 6 : least;
    paintValueAxis(painter, plot(), top);
    for (int bar = 0; bar < std::ssize(series().rows); ++bar) {
        const QRectF column = columnOf(bar);
        if (bar == m_pointed) paintPanel(painter, column, colorOf(Token::Selection), Qt::transparent, 2);
        const double margin = std::max(column.width() * 0.14, (column.width() - scaled(56)) / 2);
        QRectF shape = column.adjusted(margin, 0, -margin, 0);
        // A stub tells that nothing was found from that nothing was observed.
        const int64_t count = series().rowTotals[bar];
        shape.setTop(shape.bottom() - std::max(double(count) / top * column.height(), 2.0));
        paintPanel(painter, shape, colorOf(count > 0 ? Token::Accent : Token::Outline), Qt::transparent, 1.5);
    }
    paintTimes(painter);
}

void TimeChart::paintTimes(QPainter& painter) const {
    const QFontMetrics metrics(fontOf(TextStyle::Caption));
    QString day;
    for (int bar = 0, free = 0; bar < std::ssize(series().rows); ++bar) {
        // A date is written where it changes.
        const QString time = timeOf(bar), text = time.startsWith(day + ' ') ? time.section(' ', 1) : time;
        QRect place(0, height() - scaled(16), metrics.horizontalAdvance(text) + 2, scaled(16));
        place.moveLeft(std::max(
            std::min(int(columnOf(bar).center().x()) - place.width() / 2, width() - place.width()), 0));
        if (place.left() < free) continue;
        day = time.section(' ', 0, 0);
        paintText(painter, place, text, TextStyle::Caption, Token::Muted);
        free = place.right() + scaled(40);
    }
}

}  // namespace framemill::ui
