#include "ui/workflows/review_notices.h"

#include <QBoxLayout>
#include <set>

#include "ui/base/text.h"
#include "ui/models/model_menu.h"
#include "ui/widgets/notice.h"
#include "ui/workflows/workflow_words.h"

namespace framemill::ui {

using Place = Problem::Place;

ReviewNotices::ReviewNotices(EntryId id) : m_id(std::move(id)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(spacing::small);
    hide();
}

void ReviewNotices::showReview(const plan::Review& review, const WorkflowDraft& draft) {
    // The graph marks the rest, and they move up as these are mended.
    constexpr size_t mostProblems = 12;
    m_used = 0;
    for (const Problem& problem : review.problems)
        if (concerns({problem.place, problem.name}) && m_used < mostProblems)
            showProblem(problem, false, draft);
    if (review.runHere && m_used > 0)
        nextNotice("mending")->say(Tone::Advice, tr("An inner Workflow asks for another server"),
                                   tr("It can run on this computer instead, as a part of this Workflow."),
                                   {{"runInnerWorkflowsHere", tr("Run it here"),
                                     [this, runHere = review.runHere] { emit editRequested(runHere); }}});
    if (review.unfold && m_id.is(Place::Document))
        nextNotice("mending")->say(
            Tone::Advice, tr("A step inside an inner Workflow has a problem"),
            tr("Unfolding copies the inner Workflows' steps into this one, where you can change, replace or "
               "remove them. Saved Workflows stay as they are."),
            {{"unfoldInnerWorkflows", tr("Unfold"),
              [this, unfold = review.unfold] { emit editRequested(unfold); }}});
    for (std::set<std::string> shown; const plan::MissingModel& model : review.missingModels)
        if (concerns({Place::Step, model.step}) && shown.insert(model.id).second) showMissing(model);
    for (const Problem& warning : review.warnings)
        if (concerns({warning.place, warning.name}) && m_used < mostProblems)
            showProblem(warning, true, draft);
    for (size_t index = m_used; index < m_notices.size(); ++index) m_notices[index]->hide();
    setVisible(m_used > 0);
}

bool ReviewNotices::concerns(const EntryId& id) const {
    return m_id.is(Place::Document) || id == m_id;
}

Notice* ReviewNotices::nextNotice(const char* name) {
    if (m_used == m_notices.size()) layout()->addWidget(m_notices.emplace_back(new Notice));
    m_notices[m_used]->setObjectName(name);
    return m_notices[m_used++];
}

void ReviewNotices::showProblem(const Problem& problem, bool isWarning, const WorkflowDraft& draft) {
    const EntryId id{problem.place, problem.name};
    const bool isRefused = id.is(Place::Step) && problem.field == "type";
    QStringList place{id == m_id ? QString() : toQString(id.name),
                      isRefused ? QString() : toQString(problem.field)};
    place.removeAll(QString());
    QString heading = place.join(" › ");
    if (isRefused && id == m_id) heading = tr("This block cannot run here");
    std::vector<Remedy> remedies;
    if (id != m_id && !draft.entry(id).isNull())
        remedies.push_back({"showEntry", tr("Show"), [this, id] { emit entryRequested(id); }});
    nextNotice(isWarning ? "warning" : "problem")
        ->say(isWarning ? Tone::Warning : Tone::Danger, heading, WorkflowWords::sentenceOf(problem),
              remedies);
    if (isRefused && id == m_id) offerMendings(draft);
}

void ReviewNotices::offerMendings(const WorkflowDraft& draft) {
    if (const BlockType* block = substituteFor(draft, m_id)) {
        const QString title = translated("block", block->info.title);
        offer("substituteStep", tr("Use “%1” instead").arg(title), tr("Replace"), draft,
              substituteRefusedStep);
    }
    offer("removeRefusedStep", tr("Go on without this step"), tr("Remove"), draft, removeRefusedStep);
}

void ReviewNotices::offer(const char* name, const QString& heading, const QString& command,
                          WorkflowDraft copy, Mending (*mend)(WorkflowDraft&, const EntryId&)) {
    const auto apply = [this, mend] {
        emit editRequested([mend, id = m_id](WorkflowDraft& draft) { mend(draft, id); });
    };
    nextNotice("mending")->say(Tone::Advice, heading, describe(mend(copy, m_id)), {{name, command, apply}});
}

QString ReviewNotices::describe(const Mending& mending) {
    QStringList lines;
    const auto add = [&lines](const QString& sentence, const std::vector<std::string>& names) {
        QStringList list;
        for (const std::string& name : names) list << toQString(name);
        if (!list.isEmpty()) lines << sentence.arg(list.join(", "));
    };
    add(tr("A step is put before it to find the objects: %1. Check its confidence on a few pictures."),
        mending.addedSteps);
    add(tr("You then need to fill in: %1."), mending.unsetFields);
    add(tr("These settings are dropped: %1."), mending.droppedFields);
    add(tr("These steps depend on it, and are removed: %1."), mending.removedSteps);
    add(tr("These outputs are removed: %1."), mending.removedOutputs);
    add(tr("What it took goes into the results instead, as: %1."), mending.addedOutputs);
    return lines.isEmpty() ? tr("Nothing else changes.") : lines.join('\n');
}

void ReviewNotices::showMissing(const plan::MissingModel& model) {
    const QString id = toQString(model.id);
    const Remedy locate{"locateModel", tr("Locate…"), [this, id = model.id] { emit locateRequested(id); }};
    const Remedy download{"downloadModel", tr("Get…"), [this, id = model.id] { emit downloadRequested(id); }};
    if (!model.standIns.empty()) {
        const auto use = [this, step = model.step](const std::string& chosen) {
            emit standInChosen(step, chosen);
        };
        Notice* offer = nextNotice("standIn");
        offer->say(Tone::Info, {}, tr("A model of yours can take the place of “%1”.").arg(id),
                   {standInRemedy(offer, model.standIns, use)});
    }
    if (model.offer)
        return nextNotice("missingModel")
            ->say(Tone::Info, {}, tr("The model “%1” is not downloaded yet.").arg(id), {download, locate});
    nextNotice("missingModel")
        ->say(Tone::Warning, tr("Model missing"),
              tr("“%1” is not on this computer. Locate its .onnx or .pt file.").arg(id), {locate});
}

}  // namespace framemill::ui
