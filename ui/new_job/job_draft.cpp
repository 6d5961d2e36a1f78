#include "ui/new_job/job_draft.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/blocks/blocks.h"
#include "engine/blocks/templates.h"
#include "engine/jobs/job_option.h"
#include "engine/plan/edits.h"
#include "engine/results/row_reader.h"
#include "engine/workflow/custom_code.h"
#include "engine/workflow/json.h"
#include "ui/base/text.h"
#include "ui/shell/shell.h"
#include "ui/workflows/workflow_words.h"

namespace fs = std::filesystem;

namespace framemill::ui {
namespace {

constexpr int sampledItems = 8;
/// Long enough for the next digit of a number.
constexpr std::chrono::milliseconds typingPause(150);

QString titleOfSource(const std::string& source) {
    for (const TemplateWords& words : WorkflowWords::templates())
        if (words.name == source) return words.title;
    return source.find('/') == std::string::npos ? toQString(source) : fromPath(fs::path(source).stem());
}

bool liesBelow(const fs::path& path, const fs::path& folder) {
    return !folder.empty() && path.native().starts_with((folder / "").native());
}

std::vector<Finding> findingsOf(const plan::Sample& sample, const plan::InputSurvey& survey) {
    results::RowReader reader;
    std::map<std::string, results::ResultRow> rows;
    for (const std::string& line : split(sample.rows, '\n')) {
        if (line.empty()) continue;
        const results::ResultRow row = reader.read(line);
        rows[row.input] = row;
    }
    std::vector<Finding> findings;
    for (size_t i = 0; i < survey.inputs.size(); ++i) {
        const auto row = rows.find(survey.inputs[i].input.path);
        if (row == rows.end()) continue;
        for (results::ResultOutput& output : row->second.outputs) reader.fit(output, survey.inputs[i].size);
        findings.push_back({i, std::move(row->second)});
    }
    return findings;
}

}  // namespace

jobs::JobSettings JobDraft::Snapshot::finished() const {
    jobs::JobSettings job = settings;
    if (job.output.empty()) job.output = plan::unusedFolder(resultsFolder, job.name);
    return job;
}

QString JobDraft::LoadedWorkflow::shownTitle() const {
    return source.empty() ? title : titleOfSource(source);
}

JobDraft& JobDraft::of(Shell& shell) {
    auto* draft = shell.findChild<JobDraft*>(Qt::FindDirectChildrenOnly);
    return draft ? *draft : *new JobDraft(shell);
}

JobDraft::JobDraft(Shell& shell) : QObject(&shell), m_shell(shell) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(typingPause);
    connect(&m_pause, &QTimer::timeout, this, &JobDraft::startPlanning);
    connect(&shell, &Shell::workflowsChanged, this, &JobDraft::reloadWorkflow);
    connect(&shell, &Shell::modelsChanged, this, [this] {
        forgetTrial();
        listModels();
        planSoon();
    });
}

JobDraft::Snapshot JobDraft::snapshot() const {
    Snapshot copy{m_settings, m_shell.dataFolder(), m_shell.preferences().resultsFolder, m_inputs};
    jobs::JobSettings& job = copy.settings;
    if (job.name.empty()) job.name = proposedName().toStdString();
    for (const fs::path& folder : m_shell.preferences().modelFolders)
        if (std::ranges::count(job.modelFolders, folder) == 0) job.modelFolders.push_back(folder);
    if (m_inputs && !m_batchId.empty()) {
        job.input = m_inputs->list;
        job.inputIsList = true;
    }
    return copy;
}

QString JobDraft::proposedName() const {
    const QString data = m_batchId.empty() ? fromPath(m_settings.input.filename()) : toQString(m_batchId);
    return data.isEmpty() ? workflowTitle() : QString("%1 (%2)").arg(data, workflowTitle());
}

void JobDraft::edit(jobs::JobSettings settings) {
    // A job leaves its own output out of its input.
    const bool changesInputs =
        settings.output != m_settings.output &&
        (liesBelow(settings.output, settings.input) || liesBelow(m_settings.output, settings.input));
    const bool changesModels = settings.modelFiles != m_settings.modelFiles;
    m_settings = std::move(settings);
    withdrawConsentIfCodeChanged();
    m_outline = plan::outlineOf(m_settings);
    if (changesModels) listModels();
    if (changesInputs) survey();
    planSoon();
}

void JobDraft::editWorkflow(const std::function<void(Outline&)>& change) {
    edit(plan::edited(m_settings, change));
}

void JobDraft::reset(jobs::JobSettings settings, const QString& title) {
    rememberChanges();
    m_editedJob.reset();
    m_batchId.clear();
    if (settings.inputIsList) settings.input.clear();
    settings.inputIsList = false;
    if (settings.backend == jobs::Backend::External) settings.backend = jobs::Backend::Local;
    settings.id.clear();
    settings.name.clear();
    settings.output.clear();
    settings.labels.clear();
    m_settings = settings;
    m_shown = 0;
    survey();
    takeWorkflow({"", title, settings.definition}, settings.parameters);
}

void JobDraft::resetToEdit(const jobs::JobSettings& settings) {
    reset(settings, tr("As before"));
    m_editedJob = settings;
    jobs::JobSettings named = m_settings;
    named.name = settings.name;
    named.output = settings.output;
    edit(std::move(named));
}

void JobDraft::beginNextJob() {
    using enum jobs::JobOption::Place;
    m_editedJob.reset();
    m_leftWorkflows.clear();
    m_hasUnusedDrawing = false;
    jobs::JobSettings next = m_settings;
    next.name.clear();
    next.output.clear();
    for (const jobs::JobOption& option : jobs::jobOptions())
        if (option.form.place == Advanced || option.form.place == Rare) option.copy({}, next);
    edit(std::move(next));
}

void JobDraft::refresh() {
    m_examining.start([folder = m_shell.dataFolder()](
                          const Caller& caller) { return plan::examineHost(folder, caller.stop()); },
                      [this](plan::Host host) {
                          m_host = std::make_shared<plan::Host>(std::move(host));
                          planSoon();
                      },
                      [this](const Trouble& trouble) {
                          m_outlook = std::make_shared<plan::Outlook>(
                              plan::Outlook{.refusal = trouble.message.toStdString()});
                          emit changed();
                      });
    listModels();
    if (!m_surveying.isRunning()) survey();
    planSoon();
}

void JobDraft::loadWorkflow(const std::string& source) {
    m_loading.start([source, folder = m_shell.dataFolder()](
                        const Caller&) { return plan::loadDraftDefinition(source, folder); },
                    [this, source](const std::string& definition) {
                        rememberChanges();
                        takeWorkflow({source, {}, definition}, "{}");
                    },
                    [this, source](const Trouble& trouble) { failWorkflow({source}, trouble); });
}

void JobDraft::loadModel(const std::string& modelId) {
    const QString title = toQString(modelId);
    m_loading.start(
        [modelId, draft = snapshot()](const Caller&) {
            return plan::definitionForModel(modelId, draft.settings, draft.dataFolder);
        },
        [this, modelId, title](const std::string& definition) {
            rememberChanges();
            takeWorkflow({"", title, definition}, toJson(blocks::parametersFor(definition, modelId)));
        },
        [this, title](const Trouble& trouble) { failWorkflow({"", title}, trouble); });
}

QString JobDraft::workflowTitle() const {
    return m_workflow.shownTitle();
}

void JobDraft::dropOwnCopy() {
    rememberChanges();
    set(&jobs::JobSettings::definition, m_workflow.definition);
}

void JobDraft::rememberChanges() {
    if (hasOwnCopy() || m_settings.parameters != "{}") m_leftWorkflows.push_back({m_workflow, m_settings});
}

QString JobDraft::leftWorkflowTitle() const {
    return m_leftWorkflows.empty() ? QString() : m_leftWorkflows.back().workflow.shownTitle();
}

void JobDraft::returnToLeftWorkflow() {
    if (m_leftWorkflows.empty()) return;
    const LeftWorkflow left = std::move(m_leftWorkflows.back());
    m_leftWorkflows.pop_back();
    // What is given up now goes to the far end, so that going back again and again comes round to it.
    const size_t earlier = m_leftWorkflows.size();
    rememberChanges();
    std::ranges::rotate(m_leftWorkflows, m_leftWorkflows.begin() + std::ptrdiff_t(earlier));
    takeWorkflow(left.workflow, left.settings.parameters);
    jobs::JobSettings next = m_settings;
    next.definition = left.settings.definition;
    next.imageOutputsToSave = left.settings.imageOutputsToSave;
    next.metadataMapping = left.settings.metadataMapping;
    edit(std::move(next));
}

void JobDraft::reloadWorkflow() {
    if (m_workflow.source.empty() || hasOwnCopy() || m_loading.isRunning()) return;
    m_loading.start(
        [source = m_workflow.source, folder = m_shell.dataFolder()](const Caller&) {
            return plan::loadDraftDefinition(source, folder);
        },
        [this](const std::string& definition) {
            if (definition == m_workflow.definition) return;
            takeWorkflow({m_workflow.source, m_workflow.title, definition}, m_settings.parameters);
        },
        // It was deleted, and the draft goes on with what it has.
        [](const Trouble&) {});
}

void JobDraft::takeWorkflow(LoadedWorkflow workflow, const std::string& parameters) {
    m_loading.cancel();
    forgetTrial();
    if (workflow.definition != m_settings.definition) {
        m_settings.imageOutputsToSave.clear();
        m_settings.metadataMapping.clear();
        m_settings.allowNetwork = false;  // Another Workflow may send the pictures elsewhere.
    }
    m_workflow = std::move(workflow);
    m_workflowError.clear();
    m_seenPictures = {};
    m_outlook = std::make_shared<plan::Outlook>();
    m_settings.definition = m_workflow.definition;
    m_settings.parameters = parameters;
    withdrawConsentIfCodeChanged();
    m_outline = m_originalOutline = plan::outlineOf(m_settings);
    showFirstVideoForShapes();
    planSoon();
}

/// Consent is for the code that was shown, and for no other.
void JobDraft::withdrawConsentIfCodeChanged() {
    std::string code = codeToAllow(blocks::builtInBlocks(), m_settings.definition);
    if (code != m_code) m_settings.allowPython = false;
    m_code = std::move(code);
}

void JobDraft::failWorkflow(LoadedWorkflow workflow, const Trouble& trouble) {
    rememberChanges();
    takeWorkflow(std::move(workflow), "{}");
    m_workflowError = trouble.message;
    emit changed();
}

void JobDraft::listModels() {
    const auto take = [this](std::vector<std::string> ids) {
        m_modelIds = std::move(ids);
        emit changed();
    };
    m_listingModels.start(
        [draft = snapshot()](const Caller&) {
            return plan::modelIdsAtHand(draft.settings, draft.dataFolder);
        },
        take, [take](const Trouble&) { take({}); });
}

void JobDraft::setInput(const fs::path& path) {
    m_settings.input = path.has_filename() ? path : path.parent_path();
    m_batchId.clear();
    m_shown = 0;
    survey();
    planSoon();
}

void JobDraft::setBatch(const std::string& id) {
    m_settings.input.clear();
    m_batchId = id;
    m_shown = 0;
    survey();
    planSoon();
}

void JobDraft::survey() {
    forgetTrial();
    m_surveying.cancel();
    m_inputs.reset();
    m_listedFiles = 0;
    m_inputError.clear();
    m_outlook = std::make_shared<plan::Outlook>();
    if (!hasInput()) return;
    const auto work = [this, draft = snapshot(), batch = m_batchId](const Caller& caller) {
        const auto listed = [&](int64_t files) {
            caller.post([this, files] {
                m_listedFiles = files;
                emit changed();
            });
        };
        return std::make_shared<const plan::DraftInputs>(
            plan::surveyDraft(draft.settings, batch, draft.dataFolder, listed, caller.stop()));
    };
    m_surveying.start(
        work,
        [this](std::shared_ptr<const plan::DraftInputs> inputs) {
            m_inputs = std::move(inputs);
            m_listedFiles = 0;
            if (!shownInput()) m_shown = 0;
            showFirstVideoForShapes();
            planSoon();
        },
        [this](const Trouble& trouble) {
            m_inputError = trouble.message;
            emit changed();
        });
}

/// Lines and zones are about things that move.
void JobDraft::showFirstVideoForShapes() {
    const auto isVideo = [](const plan::SurveyedInput& file) {
        return file.input.kind == media::MediaKind::Video;
    };
    const auto isCrop = [](const Shape& shape) { return shape.kind == Shape::Kind::Crop; };
    if (!shownInput() || isVideo(*shownInput()) || std::ranges::all_of(shapes(), isCrop)) return;
    const std::vector<plan::SurveyedInput>& files = m_inputs->survey.inputs;
    if (const auto video = std::ranges::find_if(files, isVideo); video != files.end())
        m_shown = video - files.begin();
}

void JobDraft::findSeenPictures() {
    if (!shownInput()) {
        m_placing.cancel();
        m_seenPictures = {};
        return;
    }
    m_placing.start([outline = m_outline, size = shownInput()->size](
                        const Caller& caller) { return SeenPictures(outline, size, caller.stop()); },
                    [this](SeenPictures pictures) {
                        m_seenPictures = std::move(pictures);
                        emit changed();
                    },
                    // Planning runs the same steps, and tells the trouble.
                    [this](const Trouble&) {
                        m_seenPictures = {};
                        emit changed();
                    });
}

void JobDraft::planSoon() {
    findSeenPictures();
    m_planning.cancel();
    m_pause.start();
    emit changed();
}

void JobDraft::startPlanning() {
    if (!m_host || m_settings.definition.empty()) return;
    const auto work = [draft = snapshot(), host = m_host, trial = m_trial](const Caller& caller) {
        const jobs::JobSettings job = draft.finished();
        return std::pair(plan::unusedFolder(draft.resultsFolder, job.name),
                         std::make_shared<const plan::Outlook>(plan::outlookOf(
                             job, draft.dataFolder, *host, draft.inputs.get(), trial.get(), caller.stop())));
    };
    m_planning.start(
        work,
        [this](std::pair<fs::path, std::shared_ptr<const plan::Outlook>> result) {
            std::tie(m_proposedOutput, m_outlook) = std::move(result);
            emit changed();
        },
        [this](const Trouble& trouble) {
            m_outlook =
                std::make_shared<plan::Outlook>(plan::Outlook{.refusal = trouble.message.toStdString()});
            emit changed();
        });
}

bool JobDraft::isSettled() const {
    return !m_pause.isActive() && !m_loading.isRunning() && !m_surveying.isRunning() &&
           !m_placing.isRunning() && !m_examining.isRunning() && !m_planning.isRunning();
}

void JobDraft::show(size_t input) {
    m_shown = input;
    findSeenPictures();
    emit changed();
}

const plan::SurveyedInput* JobDraft::shownInput() const {
    return m_inputs && m_shown < m_inputs->survey.inputs.size() ? &m_inputs->survey.inputs[m_shown] : nullptr;
}

const plan::ItemWork* JobDraft::shownWork() const {
    const plan::SurveyedInput* shown = shownInput();
    if (!shown || !forecast()) return nullptr;
    for (const plan::SizeGroup& group : forecast()->groups)
        if (group.kind == shown->input.kind && group.size == shown->size) return &group.work;
    return nullptr;
}

std::vector<Shape> JobDraft::shapes() const {
    std::vector<Shape> shapes = shapesOf(m_outline, m_seenPictures);
    std::erase_if(shapes, [](const Shape& shape) { return !shape.on.toInput.isKnown(); });
    return shapes;
}

std::vector<Shape> JobDraft::undrawableShapes() const {
    std::vector<Shape> shapes = shapesOf(m_outline, m_seenPictures);
    std::erase_if(shapes, [](const Shape& shape) { return shape.on.toInput.isKnown(); });
    return shapes;
}

void JobDraft::draw(const Shape& shape) {
    m_hasUnusedDrawing = true;
    editWorkflow([&](Outline& outline) { setShape(outline, shape); });
}

void JobDraft::startTrial(OnTrouble failed) {
    using Result = std::pair<std::shared_ptr<const plan::Trial>, std::vector<Finding>>;
    const auto work = [draft = snapshot()](const Caller& caller) {
        const auto trial = std::make_shared<const plan::Trial>(
            plan::runTrial(draft.settings, draft.dataFolder, sampledItems, caller.stop()));
        return Result(trial, findingsOf(trial->sample, draft.inputs->survey));
    };
    m_trying.start(
        work,
        [this, tried = m_settings](Result result) {
            std::tie(m_trial, m_findings) = std::move(result);
            m_triedSettings = tried;
            if (!findings().empty() && std::ranges::count(m_findings, m_shown, &Finding::input) == 0)
                m_shown = m_findings.front().input;
            planSoon();
        },
        [this, failed = std::move(failed)](const Trouble& trouble) {
            failed(trouble);
            emit changed();
        });
    emit changed();
}

void JobDraft::stopTrial() {
    m_trying.cancel();
    emit changed();
}

void JobDraft::forgetTrial() {
    m_trying.cancel();
    m_trial.reset();
    m_findings.clear();
}

std::span<const Finding> JobDraft::findings() const {
    const auto decisive = [](const jobs::JobSettings& job) {
        return std::tie(job.definition, job.parameters, job.modelFiles, job.maxVideoFps, job.bands);
    };
    if (decisive(m_settings) != decisive(m_triedSettings)) return {};
    return m_findings;
}

}  // namespace framemill::ui
