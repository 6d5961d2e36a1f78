#include "ui/jobs/job_charts.h"

#include <QKeyEvent>
#include <QLocale>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "ui/base/text.h"
#include "ui/theme/shapes.h"

namespace framemill::ui {
namespace {

int rowHeight() {
    return scaled(26);
}

}  // namespace

double axisTop(double value) {
    const double power = std::pow(10, std::floor(std::log10(value)));
    for (const double step : {1, 2, 5})
        if (step * power >= value) return step * power;
    return 10 * power;
}

void paintValueAxis(QPainter& painter, const QRect& area, double top) {
    const int line = scaled(16);
    for (const double share : {0.0, 0.5, 1.0}) {
        const int y = area.bottom() - int(share * area.height());
        painter.fillRect(area.left(), y, area.width(), 1, colorOf(Token::Divider));
        paintText(painter, QRect(0, y - line / 2, area.left() - spacing::small, line),
                  QLocale().toString(share * top, 'g', 7), TextStyle::Caption, Token::Muted, Qt::AlignRight);
    }
}

QString rateText(double rate) {
    return QLocale().toString(rate, 'f', rate >= 100 ? 0 : rate >= 1 ? 1 : 2);
}

BarRows::BarRows(int nameWidth, int figureWidth)
    : m_nameWidth(scaled(nameWidth)), m_figureWidth(scaled(figureWidth)) {}

void BarRows::setRows(std::vector<BarRow> rows) {
    m_rows = std::move(rows);
    QStringList words;
    for (const BarRow& row : m_rows) words << row.name + ": " + row.figure;
    setAccessibleName(words.join(", "));
    setFixedHeight(int(m_rows.size()) * rowHeight());
    update();
}

void BarRows::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    QRect line(0, 0, width(), rowHeight());
    for (const BarRow& row : m_rows) {
        paintText(painter, QRect(0, line.top(), m_nameWidth - spacing::small, line.height()), row.name);
        paintBar(painter, line.adjusted(m_nameWidth, 0, -m_figureWidth, 0), row.share, row.color);
        paintText(painter, line.adjusted(width() - m_figureWidth + spacing::small, 0, 0, 0), row.figure,
                  TextStyle::Body, row.color == Token::Warning ? Token::Warning : Token::Muted,
                  Qt::AlignRight);
        line.translate(0, rowHeight());
    }
}

ChunkMap::ChunkMap() {
    setObjectName("chunkMap");
    setAccessibleName(tr("Chunks"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setFixedHeight(scaled(20));
}

void ChunkMap::setChunks(std::vector<jobs::Chunk> chunks, bool isRunning) {
    m_chunks = std::move(chunks);
    m_isRunning = isRunning;
    choose(m_chosen);
}

int ChunkMap::cellCount() const {
    return int(std::min<size_t>(m_chunks.size(), std::max(1, width() / scaled(8))));
}

jobs::Chunk ChunkMap::chunkAt(int cell) const {
    const size_t first = cell * m_chunks.size() / cellCount(),
                 end = (cell + 1) * m_chunks.size() / cellCount();
    jobs::Chunk all{.firstPath = m_chunks.at(first).firstPath};
    for (size_t index = first; index < end; ++index) {
        all.inputs += m_chunks[index].inputs;
        all.finished += m_chunks[index].finished;
        all.failed += m_chunks[index].failed;
        all.progress += m_chunks[index].progress / double(end - first);
    }
    return all;
}

void ChunkMap::choose(int cell) {
    m_chosen = std::min(cell, cellCount() - 1);
    QString words;
    if (m_chosen >= 0) {
        const jobs::Chunk chunk = chunkAt(m_chosen);
        words = tr("From %1: %2 of %3 done, %4 failed")
                    .arg(toQString(chunk.firstPath), countText(chunk.finished), countText(chunk.inputs),
                         countText(chunk.failed));
    } else {
        const auto finished = std::ranges::count_if(
            m_chunks, [](const jobs::Chunk& chunk) { return chunk.finished == chunk.inputs; });
        words = tr("%1 of %Ln chunk(s) done", nullptr, int(m_chunks.size())).arg(countText(finished));
    }
    setAccessibleDescription(words);
    emit described(words);
    update();
}

bool ChunkMap::event(QEvent* event) {
    if (event->type() == QEvent::MouseMove)
        choose(std::max(0, static_cast<QMouseEvent*>(event)->pos().x() * cellCount() / width()));
    if (event->type() == QEvent::FocusIn) choose(std::max(m_chosen, 0));
    if (event->type() == QEvent::FocusOut || (event->type() == QEvent::Leave && !hasFocus())) choose(-1);
    if (event->type() == QEvent::Resize) choose(m_chosen);
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Left || key == Qt::Key_Right) {
            choose(std::max(0, m_chosen + (key == Qt::Key_Left ? -1 : 1)));
            return true;
        }
    }
    return QWidget::event(event);
}

void ChunkMap::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const int cells = cellCount();
    for (int cell = 0; cell < cells; ++cell) {
        const jobs::Chunk chunk = chunkAt(cell);
        const int left = cell * (width() + 2) / cells, right = (cell + 1) * (width() + 2) / cells - 2;
        const QRectF whole(left, 0, right - left, height());
        const bool isFinished = chunk.finished == chunk.inputs;
        const QColor fill =
            isFinished ? tintOf(Token::Success, 0.6) : colorOf(m_isRunning ? Token::Accent : Token::Outline);
        paintPanel(painter, whole, colorOf(Token::Divider), Qt::transparent, 2);
        paintPanel(painter, QRectF(left, 0, whole.width() * (isFinished ? 1 : chunk.progress), height()),
                   fill, Qt::transparent, 2);
        // A band of its own, so that a failure does not show by colour alone.
        if (chunk.failed > 0)
            paintPanel(painter, whole.adjusted(0, height() * 0.65, 0, 0), colorOf(Token::Danger),
                       Qt::transparent, 2);
        if (cell == m_chosen) paintFocusRing(painter, whole, 2);
    }
}

ThroughputPlot::ThroughputPlot() {
    setMinimumHeight(scaled(112));
}

void ThroughputPlot::setSamples(const std::vector<jobs::ThroughputSample>& samples) {
    // Rows are recorded in bursts, which wider intervals even out.
    constexpr int mostPoints = 60;
    const double shortest = samples.empty() ? 0 : std::max(0.5, samples.back().machineSeconds / mostPoints);
    m_rates.clear();
    jobs::ThroughputSample last;
    double peak = 0;
    for (const jobs::ThroughputSample& sample : samples) {
        const double seconds = sample.machineSeconds - last.machineSeconds;
        if (seconds < shortest) continue;
        m_rates << QPointF(sample.machineSeconds, std::max(0.0, double(sample.rows - last.rows) / seconds));
        peak = std::max(peak, m_rates.back().y());
        last = sample;
    }
    m_top = peak > 0 ? axisTop(peak * 1.05) : 1;
    setAccessibleName(
        m_rates.isEmpty()
            ? QString()
            : tr("Lately %1 a second, at most %2").arg(rateText(m_rates.back().y()), rateText(peak)));
    update();
}

void ThroughputPlot::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    if (m_rates.size() < 2) {
        paintText(painter, rect(), tr("The plot begins after a few seconds of work."), TextStyle::Body,
                  Token::Muted, Qt::AlignHCenter);
        return;
    }
    const int line = scaled(16);
    const QRect area = rect().adjusted(scaled(48), line / 2, -2, -line - spacing::tiny);
    paintValueAxis(painter, area, m_top);
    const QRect axis(area.left(), height() - line, area.width(), line);
    paintText(painter, axis, durationText(m_rates.front().x()), TextStyle::Caption, Token::Muted);
    paintText(painter, axis, durationText(m_rates.back().x()), TextStyle::Caption, Token::Muted,
              Qt::AlignRight);

    QPolygonF curve;
    const double start = m_rates.front().x(), span = m_rates.back().x() - start;
    for (const QPointF& rate : m_rates)
        curve << QPointF(area.left() + (rate.x() - start) / span * area.width(),
                         area.bottom() - rate.y() / m_top * area.height());
    QColor wash = colorOf(Token::Accent);
    wash.setAlphaF(0.12F);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(wash);
    painter.drawPolygon(QPolygonF(curve) << QPointF(curve.back().x(), area.bottom()) << area.bottomLeft());
    painter.setPen(QPen(colorOf(Token::Accent), 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(curve);
}

}  // namespace framemill::ui
