#include "ui/shell/machine_meters.h"

#include <QPainter>

#include "engine/base/os/usage.h"
#include "ui/base/text.h"
#include "ui/shell/shell.h"
#include "ui/theme/shapes.h"

namespace framemill::ui {
namespace {

int meterHeight() {
    return scaled(38);
}

}  // namespace

MachineMeters::MachineMeters(Shell& shell) : m_shell(shell) {
    startTimer(std::chrono::seconds(2));
    measure();
}

void MachineMeters::timerEvent(QTimerEvent*) {
    // A share that does not answer must not collect a thread for each tick.
    if (!m_measuring.isRunning()) measure();
}

void MachineMeters::measure() {
    const auto read = [folder = m_shell.preferences().resultsFolder](const Caller&) {
        std::vector<Meter> meters;
        const auto add = [&](const QString& name, const Usage& usage) {
            if (usage.total > 0)
                meters.push_back(
                    {name, tr("%1 free").arg(bytesText(usage.free)), 1 - double(usage.free) / usage.total});
        };
        for (const GpuUsage& gpu : gpuUsage()) add(tr("GPU"), gpu.memory);
        add(tr("Memory"), memoryUsage());
        add(tr("Disk"), diskUsage(folder));
        return meters;
    };
    m_measuring.start(
        read, [this](std::vector<Meter> meters) { showMeters(std::move(meters)); },
        [this](const Trouble&) { showMeters({}); });
}

void MachineMeters::showMeters(std::vector<Meter> meters) {
    m_meters = std::move(meters);
    QStringList words;
    for (const Meter& meter : m_meters) words << meter.name + ": " + meter.figures;
    setAccessibleName(words.join(", "));
    setFixedHeight(int(m_meters.size()) * meterHeight());
    update();
}

void MachineMeters::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    QRect line(spacing::small, spacing::small, width() - 2 * spacing::small, scaled(20));
    for (const Meter& meter : m_meters) {
        paintText(painter, line, meter.name, TextStyle::Caption);
        paintText(painter, line, meter.figures, TextStyle::Caption, Token::Muted, Qt::AlignRight);
        paintBar(painter, QRect(line.bottomLeft(), QSize(line.width(), scaled(10))), meter.share,
                 meter.share > 0.95 ? Token::Warning : Token::Outline);
        line.translate(0, meterHeight());
    }
}

}  // namespace framemill::ui
