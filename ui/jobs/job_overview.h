#pragma once

#include <QWidget>
#include <vector>

namespace framemill::ui {

class BarRows;
class Card;
class ChunkMap;
class Label;
class ThroughputPlot;
struct JobDetails;

/// How far a job has come, what it has found, and where its time goes.
class JobOverview : public QWidget {
    Q_OBJECT
public:
    JobOverview();
    void showDetails(const JobDetails& details);

private:
    Card* makeProgressCard();
    void showStages(const JobDetails& details);
    void showFigures(const JobDetails& details);
    static QString stepTitle(const std::string& name);
    void showSteps(const JobDetails& details);

    std::vector<Label*> m_figures;
    BarRows* m_stages;
    ChunkMap* m_chunks;
    Label* m_budgetWarning;
    Label* m_rateUnit;
    ThroughputPlot* m_plot;
    BarRows* m_steps;
};

}  // namespace framemill::ui
