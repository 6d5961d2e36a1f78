#include "ui/results/bar_slider.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "ui/theme/shapes.h"

namespace framemill::ui {
namespace {

double handleRadius() {
    return scaled(7);
}

}  // namespace

BarSlider::BarSlider(Kind kind) : QSlider(Qt::Horizontal), m_kind(kind) {
    setFocusPolicy(Qt::StrongFocus);
}

void BarSlider::setBars(std::vector<int64_t> bars) {
    m_bars = std::move(bars);
    update();
}

QSize BarSlider::sizeHint() const {
    return {scaled(120), scaled(m_kind == Kind::Timeline ? 44 : 64)};
}

QRectF BarSlider::chartRect() const {
    const double margin = handleRadius() + 1;
    return QRectF(rect()).adjusted(margin, spacing::tiny, -margin, -margin);
}

QRectF BarSlider::trackRect() const {
    const double halfBar = m_kind == Kind::Timeline ? chartRect().width() / (maximum() + 1.0) / 2 : 0;
    return chartRect().adjusted(halfBar, 0, -halfBar, 0);
}

double BarSlider::handleX() const {
    const double share = double(value() - minimum()) / std::max(maximum() - minimum(), 1);
    return trackRect().left() + trackRect().width() * share;
}

Token BarSlider::colorAt(double x) const {
    const bool isAccented = m_kind == Kind::Timeline ? x <= handleX() + 1 : x > handleX();
    return isAccented ? Token::Accent : Token::Outline;
}

void BarSlider::paintBars(QPainter& painter) const {
    const QRectF chart = chartRect().adjusted(0, 0, 0, -spacing::tiny);
    const auto all = std::ssize(m_bars), shown = std::min(all, std::ptrdiff_t(chart.width() / 3));
    if (shown <= 0) return;
    const auto sizeOf = [this](int64_t count) {
        return m_kind == Kind::Threshold ? std::log1p(count) : double(count);
    };
    const double highest = sizeOf(std::ranges::max(m_bars));
    const auto edge = [&](int64_t bar) {
        return std::round(chart.left() + chart.width() * double(bar) / double(shown));
    };
    for (int64_t bar = 0; bar < shown; ++bar) {
        const int64_t count =
            *std::max_element(m_bars.begin() + bar * all / shown, m_bars.begin() + (bar + 1) * all / shown);
        if (count == 0) continue;
        const double height = std::max(std::round(chart.height() * sizeOf(count) / highest), 2.0);
        const QRectF place(edge(bar), chart.bottom() - height, edge(bar + 1) - edge(bar) - 1, height);
        const Token color = colorAt(place.center().x());
        painter.fillRect(place, tintOf(color, color == Token::Accent ? 0.6 : 0.4));
    }
}

void BarSlider::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    paintBars(painter);
    const QRectF chart = chartRect();
    const QPointF handle(handleX(), chart.bottom());
    for (const auto& [from, to] : {std::pair(chart.left(), handle.x()), {handle.x(), chart.right()}}) {
        const bool isAccented = colorAt((from + to) / 2) == Token::Accent;
        painter.fillRect(QRectF(from, handle.y() - 1, to - from, 2),
                         isAccented ? colorOf(Token::Accent) : tintOf(Token::Outline, 0.5));
    }
    const double radius = handleRadius();
    paintPanel(painter, {handle - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)},
               colorOf(Token::Surface), colorOf(Token::Accent), radius, 2);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) paintFocusRing(painter, rect());
}

void BarSlider::mousePressEvent(QMouseEvent* event) {
    setSliderDown(event->button() == Qt::LeftButton);
    mouseMoveEvent(event);
}

void BarSlider::mouseMoveEvent(QMouseEvent* event) {
    if (!isSliderDown()) return;
    const double share = std::clamp(
        (event->position().x() - trackRect().left()) / std::max(trackRect().width(), 1.0), 0.0, 1.0);
    setSliderPosition(minimum() + int(std::lround(share * (maximum() - minimum()))));
}

void BarSlider::mouseReleaseEvent(QMouseEvent*) {
    setSliderDown(false);
}

}  // namespace framemill::ui
