#pragma once

#include <QWidget>

#include "ui/summary/summary_counts.h"

class QComboBox;

namespace framemill::ui {

class Card;
class CountingForm;
class CountTable;
class FigureRow;
class Label;
class MapView;
class Notice;
class ShapeView;
class TimeChart;
class TrackView;

/// A job's answer: its totals, a table, a chart over time, and its tracks or its map. Beside them it can
/// show how the job is counted.
class SummaryView : public QWidget {
    Q_OBJECT
public:
    /// `feed` must outlive it.
    explicit SummaryView(ObjectFeed& feed);

    /// What is on the screen; null until there is something.
    const SharedCounts& counts() const { return m_counts; }
    /// Whether that follows all that was asked for.
    bool isSettled() const;
    /// Ends a drawing, or else closes the form. False if there was neither.
    bool goBack();

signals:
    void chosen(const framemill::ui::ObjectChoice& choice);
    void sampleWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeContent();
    QWidget* makeFigures();
    QWidget* makeScene();
    QWidget* makeChart();
    void forget();
    void count();
    void showCounts(SharedCounts counts);
    void showCaveats();
    void showScene();
    void showHint();
    void arrange();
    /// Null if the job has neither tracks nor places.
    ShapeView* sceneView() const;

    ObjectFeed& m_feed;
    SharedCounts m_counts;
    int64_t m_asked = 0;
    int64_t m_shown = 0;

    QAction* m_editing;
    Notice* m_caveats;
    FigureRow* m_figures;
    TrackView* m_tracks;
    MapView* m_map;
    CountTable* m_table;
    TimeChart* m_chart;
    CountingForm* m_form;
    Card* m_formCard;
    QWidget* m_content = nullptr;
    QWidget* m_trust = nullptr;
    QWidget* m_scene = nullptr;
    QWidget* m_chartCard = nullptr;
    QComboBox* m_videos = nullptr;
    Label* m_hint = nullptr;
    Label* m_checked = nullptr;
    Label* m_estimates = nullptr;
    Label* m_chartTitle = nullptr;
    SerialTask m_counting;
};

}  // namespace framemill::ui
