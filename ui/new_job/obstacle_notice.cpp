#include "ui/new_job/obstacle_notice.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <algorithm>

#include "engine/jobs/substitutes.h"
#include "engine/models/library/model_library.h"
#include "ui/base/text.h"
#include "ui/models/model_menu.h"
#include "ui/new_job/job_draft.h"
#include "ui/shell/shell.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {
namespace {

/// The model that the user located for the step with the problem; empty if that is not the matter.
std::string locatedModelOf(const Problem& problem, const JobDraft& draft) {
    const Outline::Step* step = draft.outline().find(problem.name);
    const FieldInfo* field = step ? step->type->field(FieldRole::ModelId) : nullptr;
    if (!field || field->name != problem.field) return "";
    const auto id = draft.outline().settingOf(*step, FieldRole::ModelId);
    const bool isLocated =
        id && id->value.is(Value::Type::String) && draft.settings().modelFiles.contains(id->value.asString());
    return isLocated ? id->value.asString() : "";
}

/// A line for each step that lacks the user's consent to send something.
QStringList unallowedSendingIn(const JobDraft& draft) {
    QStringList lines;
    for (const Problem& problem : draft.outlook()->problems)
        if (const Outline::Step* step = draft.outline().find(problem.name);
            step && step->type->info.usesNetwork && problem.field.empty() && !draft.settings().allowNetwork)
            lines << toQString(problem.text());
    return lines;
}

}  // namespace

ObstacleNotice::ObstacleNotice(Shell& shell, JobDraft& draft)
    : m_shell(shell), m_draft(draft), m_notice(new Notice), m_progress(new QProgressBar) {
    m_notice->setObjectName("obstacle");
    m_progress->setObjectName("downloadProgress");
    m_progress->setAccessibleName(tr("Download"));
    m_progress->setTextVisible(false);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_notice);
    layout->addWidget(m_progress);
    connect(&draft, &JobDraft::changed, this, &ObstacleNotice::refresh);
}

void ObstacleNotice::refresh() {
    const plan::Outlook& outlook = *m_draft.outlook();
    m_progress->hide();
    if (!m_draft.workflowError().isEmpty())
        m_notice->say(Tone::Danger, tr("The Workflow cannot be read"), m_draft.workflowError());
    else if (!m_draft.inputError().isEmpty())
        m_notice->say(Tone::Danger, tr("The data cannot be used"), m_draft.inputError());
    else if (!m_draft.unallowedCode().empty())
        sayUnallowedCode();
    else if (!outlook.missingModels.empty())
        sayMissing(outlook.missingModels.front());
    else if (const QStringList sending = unallowedSendingIn(m_draft); !sending.isEmpty())
        m_notice->say(Tone::Warning, tr("This Workflow uses the network"), sending.join('\n'),
                      {{"allowNetwork", tr("Allow the network"),
                        [this] { m_draft.set(&jobs::JobSettings::allowNetwork, true); }}});
    else if (!outlook.problems.empty())
        sayProblems(outlook.problems);
    else if (!outlook.refusal.empty())
        m_notice->say(Tone::Danger, tr("The job cannot run like this"), toQString(outlook.refusal));
    else if (!outlook.unknownClasses.empty())
        sayUnknownClasses(outlook.unknownClasses);
    else
        m_notice->hide();
    setHidden(m_notice->isHidden());
}

void ObstacleNotice::sayUnallowedCode() {
    const auto ask = [this] {
        // The Workflow may be loaded anew while the question is open.
        const std::string shown = m_draft.unallowedCode();
        if (m_shell.dialogs().allowCode(toQString(shown)) && shown == m_draft.unallowedCode())
            m_draft.set(&jobs::JobSettings::allowPython, true);
    };
    m_notice->say(Tone::Warning, tr("This Workflow has Python code of its own"),
                  tr("None of it runs until you have seen it and allowed it."),
                  {{"reviewCode", tr("See the code…"), ask}});
}

void ObstacleNotice::sayMissing(const plan::MissingModel& model) {
    const QString id = toQString(model.id);
    const Remedy locating{"locateModel", tr("Locate…"), [this, name = model.id] { locate(name); }};
    const QString heading = tr("The model %1 is not on this computer").arg(id);
    const auto withStandIns = [&](std::vector<Remedy> remedies) {
        const auto use = [this, step = model.step](const std::string& chosen) {
            m_draft.editWorkflow([&](Outline& outline) { outline.set(step, FieldRole::ModelId, chosen); });
        };
        if (!model.standIns.empty())
            remedies.insert(remedies.begin(), standInRemedy(m_notice, model.standIns, use));
        return remedies;
    };
    if (!model.offer)
        return m_notice->say(Tone::Warning, heading,
                             tr("Step “%1” needs it. Locate its ONNX file, or add it on the Models page.")
                                 .arg(toQString(model.step)),
                             withStandIns({locating}));

    const models::RemoteModel& offer = *model.offer;
    const QString terms = tr("Licence: %1. Publisher: %2")
                              .arg(offer.licence.empty() ? tr("none stated") : toQString(offer.licence),
                                   toQString(offer.source));
    const Remedy downloading{"downloadModel", tr("Download %1").arg(bytesText(offer.bytes())),
                             [this, offer] { download(offer); }};
    const bool isLatest = model.id == m_downloadedId;
    if (isLatest && m_downloading.isRunning()) {
        const auto stop = [this] {
            m_downloading.cancel();
            refresh();
        };
        m_notice->say(Tone::Info, tr("Downloading %1").arg(id), terms, {{"stopDownload", tr("Stop"), stop}});
        m_progress->show();
    } else if (isLatest && !m_downloadError.isEmpty()) {
        m_notice->say(Tone::Danger, tr("%1 could not be downloaded").arg(id), m_downloadError,
                      withStandIns({{downloading.name, tr("Retry"), downloading.apply}, locating}));
    } else if (!model.standIns.empty()) {
        m_notice->say(Tone::Info, tr("Choose a model"),
                      tr("Use one that you have, or download %1.").arg(id) + '\n' + terms,
                      withStandIns({downloading}));
    } else if (!offer.architecture.empty()) {
        m_notice->say(
            Tone::Warning, heading,
            tr("Download it once. It is then converted, which needs Python 3 and takes about a minute.") +
                '\n' + terms,
            {downloading});
    } else {
        m_notice->say(Tone::Warning, heading,
                      tr("Download it once, or locate an ONNX file to use in its place.") + '\n' + terms,
                      {downloading, locating});
    }
}

void ObstacleNotice::sayProblems(const std::vector<Problem>& problems) {
    constexpr size_t mostLines = 4;
    QStringList lines;
    for (const Problem& problem : std::span(problems).first(std::min(problems.size(), mostLines)))
        lines << toQString(problem.text());
    if (problems.size() > mostLines)
        lines << tr("And %Ln more problem(s).", nullptr, int(problems.size() - mostLines));

    const auto inStep = std::ranges::find(problems, Problem::Place::Step, &Problem::place);
    const std::string step = inStep == problems.end() ? "" : inStep->name;
    std::vector<Remedy> remedies{
        {"showStep", step.empty() ? tr("Show Workflow") : tr("Show step"), [this, step] {
             emit m_shell.workflowRequested(m_draft.workflowTitle(), m_draft.settings().definition, step);
         }}};
    if (const std::string id = step.empty() ? "" : locatedModelOf(*inStep, m_draft); !id.empty())
        remedies.push_back({"locateModel", tr("Locate…"), [this, id] { locate(id); }});
    m_notice->say(Tone::Danger, tr("The Workflow is refused"), lines.join('\n'), remedies);
}

void ObstacleNotice::sayUnknownClasses(const std::vector<plan::UnknownClass>& classes) {
    const plan::UnknownClass& first = classes.front();
    QStringList nearest, lines;
    for (const std::string& name : first.nearest) nearest << toQString(name);
    lines << (nearest.isEmpty() ? tr("Step “%1” would never find it. Choose from the model's classes.")
                                      .arg(toQString(first.step))
                                : tr("Step “%1” would never find it. The nearest names: %2")
                                      .arg(toQString(first.step), nearest.mid(0, 5).join(", ")));
    if (classes.size() > 1) lines << tr("And %Ln more problem(s).", nullptr, int(classes.size() - 1));
    std::vector<Remedy> remedies;
    if (nearest.size() == 1)
        remedies.push_back(
            {"respellClass", tr("Use “%1”").arg(nearest.front()), [this, first] { respell(first); }});
    m_notice->say(Tone::Warning, tr("The model has no class “%1”").arg(toQString(first.name)),
                  lines.join('\n'), remedies);
}

void ObstacleNotice::respell(const plan::UnknownClass& unknown) {
    m_draft.editWorkflow([&](Outline& outline) {
        const Outline::Step* step = outline.find(unknown.step);
        const auto filter = step ? outline.settingOf(*step, FieldRole::ClassFilter) : std::nullopt;
        if (!filter || !filter->value.is(Value::Type::List)) return;
        Value::List names = filter->value.asList();
        for (Value& name : names)
            if (name.is(Value::Type::String) && name.asString() == unknown.name)
                name = unknown.nearest.front();
        outline.set(unknown.step, FieldRole::ClassFilter, names);
    });
}

void ObstacleNotice::locate(const std::string& modelId) {
    const auto file =
        m_shell.dialogs().chooseFile(tr("Locate %1").arg(toQString(modelId)), tr("ONNX models (*.onnx)"));
    if (!file) return;
    m_draft.edit(jobs::withSubstitute(m_draft.settings(), modelId, *file));
}

void ObstacleNotice::download(const models::RemoteModel& model) {
    const auto work = [this, model, folder = m_shell.dataFolder()](const Caller& caller) {
        int shown = 0;
        const auto progress = [&](int64_t bytes, int64_t all) {
            const int percent = int(100 * bytes / std::max<int64_t>(all, 1));
            if (std::exchange(shown, percent) != percent)
                caller.post([this, percent] { m_progress->setValue(percent); });
        };
        const auto showConversion = [&](const std::string&) {
            caller.post([this] { m_progress->setMaximum(0); });
        };
        models::ModelLibrary(folder).get(model, {}, progress, caller.stop(), {.progress = showConversion});
    };
    m_downloadedId = model.id;
    m_downloadError.clear();
    m_progress->setMaximum(100);
    m_progress->setValue(0);
    m_downloading.start(
        work, [this] { emit m_shell.modelsChanged(); },
        [this](const Trouble& trouble) {
            m_downloadError = trouble.message;
            refresh();
        });
    refresh();
}

}  // namespace framemill::ui
