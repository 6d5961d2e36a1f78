#include "ui/new_job/forecast_card.h"

#include <QGridLayout>
#include <algorithm>
#include <array>
#include <cmath>

#include "ui/base/text.h"
#include "ui/new_job/form_row.h"
#include "ui/new_job/job_draft.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

void ForecastCard::Figure::show(const QString& heading, const QString& figure, const QString& detail) const {
    title->setText(heading);
    value->setText(figure);
    note->setText(detail);
}

ForecastCard::ForecastCard(JobDraft& draft)
    : m_draft(draft),
      m_grid(new QGridLayout),
      m_slices(addFigure("slicesPerFrame", 0, 0)),
      m_inferences(addFigure("inferences", 0, 1)),
      m_time(addFigure("time", 1, 0)),
      m_memory(addFigure("memory", 1, 1)),
      m_requests((new Label({}, TextStyle::Caption))->wrapped()) {
    setObjectName("forecast");
    setAccessibleName(tr("What the job will cost"));
    m_grid->setSpacing(spacing::medium);
    body()->addLayout(m_grid);
    m_requests->setObjectName("requests");
    body()->addWidget(m_requests);
    connect(&draft, &JobDraft::changed, this, &ForecastCard::refresh);
}

ForecastCard::Figure ForecastCard::addFigure(const char* name, int row, int column) {
    const Figure figure{(new Label({}, TextStyle::Caption, Token::Muted))->elided(),
                        (new Label({}, TextStyle::Section))->elided(),
                        (new Label({}, TextStyle::Caption, Token::Muted))->wrapped()};
    figure.value->setObjectName(name);
    auto* lines = new QVBoxLayout;
    lines->setSpacing(0);
    for (Label* line : {figure.title, figure.value, figure.note}) lines->addWidget(line);
    lines->addStretch();
    m_grid->addLayout(lines, row, column);
    m_grid->setColumnStretch(column, 1);
    return figure;
}

void ForecastCard::refresh() {
    setVisible(m_draft.forecast() != nullptr);
    if (!m_draft.forecast()) return;
    showSlices();
    showInferences();
    showTime();
    showMemory();
    showRequests();
}

void ForecastCard::showSlices() {
    const plan::ItemWork* work = m_draft.shownWork();
    const std::vector<plan::UsedModel>& models = m_draft.outlook()->models;
    if (work && !work->grids.empty()) {
        const plan::SliceGrid& grid = work->grids.front();
        QString count = countText(std::llround(work->slices));
        QString layout = tr("%1 across, %2 down").arg(grid.counts.width).arg(grid.counts.height);
        if (grid.overviews > 0) {
            count += " + " + countText(grid.overviews);
            layout = tr("%1 across, %2 down, and the whole").arg(grid.counts.width).arg(grid.counts.height);
        }
        return m_slices.show(tr("Slices per frame"), count, layout);
    }
    const Outline::Step* step = models.empty() ? nullptr : m_draft.outline().find(models.front().step);
    if (!step) return m_slices.show(tr("Slices per frame"), countText(0), tr("Pictures are not sliced"));

    const Size input = models.front().inputSize;
    const Box seen = m_draft.seenPictures().of(*step).room;
    const double scale =
        seen.area() > 0 ? std::min(input.width / seen.width(), input.height / seen.height()) : 1;
    m_slices.show(tr("Model input"), sizeText(input.width, input.height),
                  scale < 1 ? tr("Not sliced, and shrunk to %1").arg(percentText(scale))
                            : tr("Pictures are not sliced"));
}

void ForecastCard::showInferences() {
    const plan::Plan& plan = *m_draft.outlook()->plan;
    int64_t items = 0;
    for (const plan::SizeGroup& group : plan.forecast.groups) items += group.items;
    QString note = plan.videos == 0   ? tr("On %Ln image(s)", nullptr, pluralOf(items))
                   : plan.images == 0 ? tr("On %Ln frame(s)", nullptr, pluralOf(items))
                                      : tr("On %1 images and frames").arg(countText(items));
    if (!plan.forecast.contentDependentSteps.empty())
        note = plan.forecast.basis == plan::Basis::Sample ? tr("Going by the sample")
                                                          : tr("Plus some for each object found");
    m_inferences.show(tr("Inferences"), countText(plan.forecast.totals.inferences), note);
}

void ForecastCard::showTime() {
    const plan::Forecast& forecast = *m_draft.forecast();
    // In the order of Basis.
    const std::array bases{tr("Rough, from typical speeds"), tr("Rough, from past jobs"),
                           tr("Rough, from past jobs with these models"), tr("Measured on a sample")};
    m_time.show(tr("Time"),
                tr("%1 – %2").arg(durationText(forecast.leastSeconds), durationText(forecast.mostSeconds)),
                bases.at(size_t(forecast.basis)));
}

void ForecastCard::showMemory() {
    const plan::Outlook& outlook = *m_draft.outlook();
    const plan::Forecast& forecast = outlook.plan->forecast;
    const QString free = bytesText(forecast.freeMemory);
    QString note = forecast.basis == plan::Basis::Sample ? tr("Measured; %1 is free").arg(free)
                                                         : tr("Rough; %1 is free").arg(free);
    if (forecast.usesGpu)
        note +=
            '\n' + tr("On the GPU about %1 of %2")
                       .arg(bytesText(forecast.totals.gpuMemory), bytesText(m_draft.host()->freeGpuMemory));
    m_memory.show(tr("Memory"),
                  tr("%1 – %2").arg(bytesText(outlook.leastMemory), bytesText(outlook.mostMemory)), note);
}

void ForecastCard::showRequests() {
    QStringList lines;
    for (const plan::Requests& requests : m_draft.forecast()->requests) {
        const QString host = toQString(requests.host), count = countText(requests.count);
        lines << tr("Step “%1” sends its pictures and texts to: %2")
                     .arg(toQString(requests.step),
                          requests.isThisComputer ? tr("%1 (this computer)").arg(host) : host);
        if (!requests.forEachPartOf.empty())
            lines << tr("Requests: one for each part that step “%1” makes. The time leaves them out.")
                         .arg(toQString(requests.forEachPartOf));
        else
            lines << (requests.isExact ? tr("Requests: %1") : tr("Requests: up to %1")).arg(count);
    }
    m_requests->setText(lines.join('\n'));
    m_requests->setHidden(lines.isEmpty());
}

}  // namespace framemill::ui
