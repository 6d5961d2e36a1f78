#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include "engine/results/browse/selection.h"
#include "ui/results/serial_task.h"

namespace framemill::ui {

class BarSlider;
class Label;

/// Chooses one of a video's rows, by hand or by playing them, over a chart of how much each found.
class VideoControls : public QWidget {
    Q_OBJECT
public:
    VideoControls();

    /// Stays at its row, and goes on playing, if the video has the name of the last one.
    void setVideo(const std::shared_ptr<const results::Selection>& selection,
                  std::shared_ptr<const results::IndexedInput> video);
    void clear();
    int row() const;
    /// Says where the row that is on the screen is in the video.
    void showPosition(int64_t frame, double seconds);

    void step(int rows);
    void togglePlaying() { setPlaying(!m_ticks.isActive()); }

signals:
    void rowChanged();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void setPlaying(bool isPlaying);
    void advance();
    double secondsPerRow() const;

    std::shared_ptr<const results::IndexedInput> m_video;
    QAction* m_play;
    BarSlider* m_slider;
    Label* m_time;
    Label* m_frame;

    QTimer m_ticks;
    QElapsedTimer m_played;
    int m_firstPlayedRow = 0;
    SerialTask m_counting;
};

}  // namespace framemill::ui
