#pragma once

#include <QWidget>

#include "ui/summary/summary_counts.h"

class QComboBox;
class QDoubleSpinBox;

namespace framemill::ui {

class ClockFields;
class MapView;
class TrackView;

/// How a job is counted. Each change is stored and counted at once.
class CountingForm : public QWidget {
    Q_OBJECT
public:
    /// All three must outlive it.
    CountingForm(ObjectFeed& feed, TrackView& tracks, MapView& map);

    /// Offers what suits the job.
    void showCounts(const SummaryCounts& counts);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeArea(MapView& map);
    QWidget* makeRules();
    QWidget* makeClocks();
    void showSetup();

    ObjectFeed& m_feed;
    QWidget* m_road;
    QWidget* m_area = nullptr;
    QAction* m_removeArea = nullptr;
    ClockFields* m_clocks = nullptr;
    QComboBox* m_unit = nullptr;
    QComboBox* m_output = nullptr;
    QDoubleSpinBox* m_gap = nullptr;
    QDoubleSpinBox* m_confidence = nullptr;
};

}  // namespace framemill::ui
