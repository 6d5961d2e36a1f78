#pragma once

#include "ui/widgets/containers.h"

class QGridLayout;

namespace framemill::ui {

class JobDraft;

/// What the job will cost: slices, inferences, time and memory. Hidden while there is no plan.
class ForecastCard : public Card {
    Q_OBJECT
public:
    explicit ForecastCard(JobDraft& draft);

private:
    struct Figure {
        Label* title;
        Label* value;
        Label* note;

        void show(const QString& heading, const QString& figure, const QString& detail) const;
    };

    Figure addFigure(const char* name, int row, int column);
    void refresh();
    void showSlices();
    void showInferences();
    void showTime();
    void showMemory();
    void showRequests();

    JobDraft& m_draft;
    QGridLayout* m_grid;
    Figure m_slices, m_inferences, m_time, m_memory;
    Label* m_requests;
};

}  // namespace framemill::ui
