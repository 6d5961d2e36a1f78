#pragma once

#include <QWidget>

#include "ui/summary/summary_counts.h"

namespace framemill::ui {

/// A bar for each interval in which something was observed. The arrow keys and the mouse choose one.
class TimeChart : public QWidget {
    Q_OBJECT
public:
    TimeChart();
    /// They must have an interval.
    void showCounts(SharedCounts counts);

signals:
    /// Of the chosen bar; empty while none is.
    void described(const QString& words);
    void chosen(const framemill::ui::ObjectChoice& choice);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    const SummedTable& series() const { return m_counts->overTime; }
    QRect plot() const;
    /// Of the plot's whole height.
    QRectF columnOf(int bar) const;
    int barAt(double x) const;
    QString timeOf(int bar) const;
    void point(int bar);
    bool takeKey(int key);
    void paintTimes(QPainter& painter) const;

    SharedCounts m_counts;
    int m_pointed = -1;
};

}  // namespace framemill::ui
