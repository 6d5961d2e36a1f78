#pragma once

#include <QSlider>
#include <cstdint>
#include <vector>

#include "ui/theme/theme.h"

namespace framemill::ui {

/// A slider beneath a bar chart of its range.
class BarSlider : public QSlider {
    Q_OBJECT
public:
    enum class Kind {
        /// The handle stands under a bar. What has been played is accented.
        Timeline,
        /// The handle stands between two bars, and what reaches it is accented. Heights are logarithmic,
        /// since
        /// the few doubtful results are those to see.
        Threshold
    };

    explicit BarSlider(Kind kind);

    /// They divide the range evenly. Where there are too many for the width, the highest of some stands in.
    void setBars(std::vector<int64_t> bars);
    const std::vector<int64_t>& bars() const { return m_bars; }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QRectF chartRect() const;
    /// The stretch over which the handle moves.
    QRectF trackRect() const;
    double handleX() const;
    void paintBars(QPainter& painter) const;
    Token colorAt(double x) const;

    Kind m_kind;
    std::vector<int64_t> m_bars;
};

}  // namespace framemill::ui
