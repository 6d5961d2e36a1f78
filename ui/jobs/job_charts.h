#pragma once

// The painted parts of a job's page. Each gives a screen reader the same in words.

#include <QWidget>
#include <vector>

#include "ui/jobs/job_details.h"
#include "ui/theme/theme.h"

namespace framemill::ui {

/// A name, a bar, and a figure beside it.
struct BarRow {
    QString name;
    double share = 0;
    QString figure;
    Token color = Token::Outline;
};

class BarRows : public QWidget {
    Q_OBJECT
public:
    /// The widths of the names and the figures, before scaling.
    BarRows(int nameWidth, int figureWidth);
    void setRows(std::vector<BarRow> rows);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int m_nameWidth;
    int m_figureWidth;
    std::vector<BarRow> m_rows;
};

/// A cell for each chunk, or for each few where there are more than fit. The arrow keys and the mouse choose
/// one.
class ChunkMap : public QWidget {
    Q_OBJECT
public:
    ChunkMap();
    void setChunks(std::vector<jobs::Chunk> chunks, bool isRunning);

signals:
    /// Of the chosen cell, or of all while none is.
    void described(const QString& words);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    int cellCount() const;
    /// The cell's chunks as one.
    jobs::Chunk chunkAt(int cell) const;
    void choose(int cell);

    std::vector<jobs::Chunk> m_chunks;
    bool m_isRunning = false;
    int m_chosen = -1;
};

/// Rows a second over the job's machine time.
class ThroughputPlot : public QWidget {
    Q_OBJECT
public:
    ThroughputPlot();
    void setSamples(const std::vector<jobs::ThroughputSample>& samples);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Machine seconds and rows a second.
    QList<QPointF> m_rates;
    double m_top = 1;
};

/// The least of 1, 2, 5, 10, 20... that is no less than `value`.
double axisTop(double value);
/// Three rules across `area`, from 0 to `top`, with their values at its left.
void paintValueAxis(QPainter& painter, const QRect& area, double top);

/// "0.42", "12.5", "1,250".
QString rateText(double rate);

}  // namespace framemill::ui
