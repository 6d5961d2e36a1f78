#include "ui/results/video_controls.h"

#include <QBoxLayout>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/results/bar_slider.h"
#include "ui/results/scene.h"
#include "ui/theme/icons.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

QString timeText(double seconds, double allSeconds) {
    return playTimeText(seconds) + " / " + playTimeText(allSeconds);
}

QString frameText(int64_t frame) {
    return VideoControls::tr("Frame %1").arg(countText(frame));
}

}  // namespace

VideoControls::VideoControls()
    : m_play(makeAction(this, {"play", tr("Play"), "play"}, [this] { togglePlaying(); })),
      m_slider(new BarSlider(BarSlider::Kind::Timeline)),
      m_time(new Label),
      m_frame(new Label({}, TextStyle::Caption, Token::Muted)) {
    m_slider->setObjectName("scrubber");
    m_slider->setAccessibleName(tr("Processed frame"));
    connect(m_slider, &QSlider::valueChanged, this, &VideoControls::rowChanged);
    connect(m_slider, &QSlider::actionTriggered, this, [this] { setPlaying(false); });
    m_ticks.setTimerType(Qt::PreciseTimer);
    m_ticks.setInterval(10);
    connect(&m_ticks, &QTimer::timeout, this, &VideoControls::advance);

    auto* position = new QVBoxLayout;
    position->setSpacing(0);
    position->setAlignment(Qt::AlignVCenter);
    for (Label* label : {m_time, m_frame}) {
        label->setAlignment(Qt::AlignRight);
        position->addWidget(label);
    }
    auto* layout = new QHBoxLayout(this);
    layout->addWidget(new ActionButton(m_play, ButtonLook::IconOnly));
    layout->addWidget(m_slider, 1);
    layout->addLayout(position);
}

void VideoControls::setVideo(const std::shared_ptr<const results::Selection>& selection,
                             std::shared_ptr<const results::IndexedInput> video) {
    if (m_video && m_video->name() != video->name()) clear();
    m_video = std::move(video);
    const QSignalBlocker blocker(m_slider);
    m_slider->setRange(0, pluralOf(m_video->rowCount() - 1));
    m_slider->setPageStep(std::max(m_slider->maximum() / 20, 1));
    // The labels take the room of their longest text, so that the slider stays still under the pointer.
    const auto makeRoom = [](Label* label, const QString& text) {
        label->setMinimumWidth(label->fontMetrics().horizontalAdvance(text) + 2);
    };
    makeRoom(m_time, timeText(m_video->seconds(), m_video->seconds()));
    makeRoom(m_frame, frameText(m_video->row(m_slider->maximum()).frame));
    m_counting.request(
        [selection, video = m_video](const std::stop_token&) {
            return selection->countsOverTime(*video, 1024);
        },
        [this](std::vector<int64_t> counts) {
            m_slider->setAccessibleDescription(
                tr("Up to %Ln detection(s) in a frame.", nullptr, pluralOf(std::ranges::max(counts))));
            m_slider->setBars(std::move(counts));
        },
        [this](const Trouble&) { m_slider->setBars({}); });
}

void VideoControls::clear() {
    const QSignalBlocker blocker(m_slider);
    setPlaying(false);
    m_counting.cancel();
    m_slider->setRange(0, 0);
    m_slider->setBars({});
    m_video.reset();
}

int VideoControls::row() const {
    return m_slider->value();
}

void VideoControls::showPosition(int64_t frame, double seconds) {
    if (!m_video) return;
    m_time->setText(timeText(seconds, m_video->seconds()));
    m_frame->setText(frameText(frame));
}

void VideoControls::step(int rows) {
    setPlaying(false);
    m_slider->setValue(row() + rows);
}

void VideoControls::setPlaying(bool isPlaying) {
    m_play->setText(isPlaying ? tr("Pause") : tr("Play"));
    m_play->setIcon(iconOf(isPlaying ? "pause" : "play"));
    if (!isPlaying) return m_ticks.stop();
    if (row() == m_slider->maximum()) m_slider->setValue(0);
    m_firstPlayedRow = row();
    m_played.start();
    m_ticks.start();
}

double VideoControls::secondsPerRow() const {
    // A video that was sampled sparsely plays faster than life.
    return std::clamp(m_video->seconds() / std::max(m_slider->maximum(), 1), 1.0 / 240, 0.25);
}

void VideoControls::advance() {
    // By the clock, so that a slow machine leaves frames out and does not slow down.
    if (m_video)
        m_slider->setValue(m_firstPlayedRow + int(double(m_played.elapsed()) / 1000 / secondsPerRow()));
    if (row() == m_slider->maximum()) setPlaying(false);
}

void VideoControls::hideEvent(QHideEvent*) {
    setPlaying(false);
}

}  // namespace framemill::ui
