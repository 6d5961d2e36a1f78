#include "ui/models/model_intake.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QProgressBar>
#include <QScrollArea>
#include <algorithm>

#include "engine/models/library/checkpoint.h"
#include "engine/models/model_files.h"
#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/models/model_words.h"
#include "ui/shell/shell.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/label.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {
namespace {

constexpr int progressSteps = 1000;

QWidget* stackOf(std::initializer_list<QWidget*> widgets, int gap = spacing::medium) {
    auto* stack = new QWidget;
    auto* column = new QVBoxLayout(stack);
    column->setContentsMargins({});
    column->setSpacing(gap);
    for (QWidget* widget : widgets) column->addWidget(widget);
    return stack;
}

QLineEdit* namedEdit(const char* name, const QString& placeholder) {
    auto* edit = new QLineEdit;
    edit->setObjectName(name);
    edit->setPlaceholderText(placeholder);
    return edit;
}

std::string textOf(const QLineEdit* edit) {
    return edit->text().trimmed().toStdString();
}

}  // namespace

ModelIntake::ModelIntake(Shell& shell)
    : m_shell(shell),
      m_title((new Label({}, TextStyle::Section))->elided(Qt::ElideMiddle)),
      m_about((new Label)->wrapped()),
      m_notice(new Notice),
      m_repository(namedEdit("repository", tr("owner/name, or its address"))),
      m_repositoryFile(namedEdit("repositoryFile", tr("Only if there are several"))),
      m_repositoryFields(
          stackOf({labelled(tr("Repository"), m_repository), labelled(tr("ONNX file"), m_repositoryFile)})),
      m_id(namedEdit("modelId", {})),
      m_questions(stackOf({})),
      m_progress(new QProgressBar),
      m_status(captionLabel()),
      m_confirm(makeAction(this, {"confirmModel"}, [this] { confirm(false); })),
      m_cancel(makeAction(this, {"cancelModel", tr("Cancel")}, [this] { cancel(); })) {
    const QString idHelp =
        tr("Workflows name the model by this. For one trained on Roboflow, use project/version.");
    m_fields = stackOf(
        {stackOf({labelled(tr("Model ID"), m_id), captionLabel(idHelp)}, spacing::tiny), m_questions});
    m_notice->setObjectName("modelNotice");
    m_about->setObjectName("aboutModel");
    m_about->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_progress->setObjectName("modelProgress");
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setTextVisible(false);
    for (const QLineEdit* edit : {m_repository, m_repositoryFile, m_id})
        connect(edit, &QLineEdit::returnPressed, m_confirm, &QAction::trigger);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(new ActionButton(m_confirm));
    buttons->addWidget(new ActionButton(m_cancel, ButtonLook::Flat));
    buttons->addStretch();
    auto* form = new QWidget;
    QVBoxLayout* column = formColumn(form);
    for (QWidget* part : std::initializer_list<QWidget*>{m_title, m_about, m_notice, m_repositoryFields,
                                                         m_fields, m_progress, m_status})
        column->addWidget(part);
    column->addLayout(buttons);
    column->addStretch();
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(scrolling(form));
}

QString ModelIntake::fileFilter() {
    return tr("Models (%1)").arg(toQString(models::modelFilePatterns()));
}

bool ModelIntake::begin(Way way, const QString& title, const std::string& id, const QString& confirmation) {
    if (isBusy()) {
        m_notice->say(Tone::Info, {}, tr("One model at a time: wait for this one, or cancel it."));
        return false;
    }
    m_task.cancel();
    m_way = way;
    m_remote.reset();
    m_oldId.clear();
    m_answers.clear();
    m_asked.clear();
    qDeleteAll(m_questions->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    m_title->setText(title);
    m_id->setText(toQString(id));
    m_id->setPlaceholderText({});
    m_confirm->setText(confirmation);
    for (QWidget* part : std::initializer_list<QWidget*>{m_about, m_notice, m_repositoryFields, m_questions})
        part->hide();
    m_fields->show();
    showBusy({});
    return true;
}

void ModelIntake::offerFile(const std::filesystem::path& path, const std::string& id) {
    const models::ModelFileKind kind = models::modelFileKind(path);
    const bool isConverted = kind == models::ModelFileKind::Checkpoint;
    if (!begin(isConverted ? Way::Checkpoint : Way::File, fromPath(path.filename()), id,
               isConverted ? tr("Trust and convert") : tr("Add")))
        return;
    m_path = path;
    showBusy(tr("Reading the model…"));
    m_task.start(
        [path, kind, isConverted](const Caller&) {
            if (!isConverted && kind != models::ModelFileKind::Archive)
                return models::inspectModel(path, {}, models::GpuCheck::Skip);
            models::ModelReport report{.id = models::suggestedModelId(path)};
            // This throws for what cannot be converted, for which consent is not asked.
            if (const auto question = isConverted ? models::questionOnCheckpoint(path, {}) : std::nullopt)
                report.questions = {*question};
            return report;
        },
        [this, isConverted](const models::ModelReport& report) {
            showBusy({});
            m_id->setPlaceholderText(toQString(report.id));
            if (isConverted && !report.questions.empty()) ask(report.questions.front());
            if (isConverted)
                return m_notice->say(
                    Tone::Warning, tr("Convert only files that you trust"),
                    tr("Converting a PyTorch file runs any code in it, with your rights. The first "
                       "time, it also installs PyTorch, several gigabytes, into the data folder."));
            // The catalogue may know what such a file must have, so the library is asked before the user.
            if (report.questions.empty() || !report.isUsable()) return confirm(false);
            for (const models::SettingQuestion& question : report.questions) ask(question);
        },
        [this](const Trouble& trouble) {
            fail(trouble);
            disableBecause(m_confirm, tr("Choose another file."));
        });
}

void ModelIntake::offerDownload(const std::string& id) {
    if (begin(Way::Download, toQString(id), id, tr("Download"))) lookUp(id);
}

void ModelIntake::offerRepository() {
    if (!begin(Way::Download, tr("From Hugging Face"), {}, tr("Look up"))) return;
    m_about->setText(tr("You see the licence and the size before anything is downloaded."));
    m_about->show();
    m_fields->hide();
    m_repositoryFields->show();
    m_repository->setFocus();
}

void ModelIntake::offerChange(const models::ModelReport& model) {
    if (!begin(Way::Change, toQString(model.id), model.id, tr("Apply"))) return;
    m_path = model.file;
    m_oldId = model.id;
    for (const models::SettingQuestion& question : model.questions) ask(question);
    m_id->setFocus();
}

void ModelIntake::lookUp(const std::string& name) {
    const models::RepositoryChoice choice{.file =
                                              m_repositoryFields->isHidden() ? "" : textOf(m_repositoryFile)};
    showBusy(tr("Looking it up…"));
    m_task.start(
        [name, choice](const Caller& caller) { return models::findRemoteModel(name, choice, caller.stop()); },
        [this](const models::RemoteModel& model) { showOffer(model); },
        [this](const Trouble& trouble) { fail(trouble); });
}

void ModelIntake::showOffer(const models::RemoteModel& model) {
    m_remote = model;
    showBusy({});
    m_title->setText(toQString(model.id));
    m_id->setText(toQString(model.id));
    m_fields->setHidden(m_repositoryFields->isHidden());
    m_repositoryFields->hide();
    m_confirm->setText(tr("Download %1").arg(bytesText(model.bytes())));
    // A zero-width space lets the address break after each slash.
    const QString source = toQString(model.source).replace('/', "/\u200B");
    m_about->setText((toQString(model.description) + "\n\n" + tr("Published at %1").arg(source)).trimmed());
    m_about->show();
    if (model.licence.empty())
        return m_notice->say(Tone::Warning, ModelWords::licence({}),
                             tr("Ask its publisher how you may use it."));
    m_notice->say(Tone::Info, tr("Licence: %1").arg(toQString(model.licence)),
                  model.isFetchedOnFirstUse ? QString() : tr("Check that it allows what you mean to do."));
}

void ModelIntake::ask(const models::SettingQuestion& question) {
    m_fields->show();
    m_questions->show();
    if (!m_asked.insert(question.key).second) return;
    const auto answer = [this, key = question.key](const QString& text) {
        m_answers.erase(key);
        if (!text.trimmed().isEmpty()) m_answers[key] = text.trimmed().toStdString();
    };
    QWidget* control = nullptr;
    if (question.choices.empty()) {
        auto* edit = new QLineEdit;
        edit->setPlaceholderText(question.key == "class_names" ? tr("cat, dog") : toQString(question.form));
        connect(edit, &QLineEdit::textChanged, this, answer);
        control = edit;
    } else {
        QComboBox* box = narrowComboBox();
        box->addItem(question.isRequired ? tr("Choose…") : tr("As assumed"));
        for (const std::string& choice : question.choices)
            box->addItem(question.key == "task" ? ModelWords::task(choice) : toQString(choice),
                         toQString(choice));
        connect(box, &QComboBox::currentIndexChanged, this,
                [box, answer] { answer(box->currentData().toString()); });
        control = box;
    }
    control->setObjectName("answer_" + toQString(question.key));
    m_questions->layout()->addWidget(
        stackOf({labelled(ModelWords::label(question), control), captionLabel(ModelWords::reason(question))},
                spacing::tiny));
}

ModelIntake::Work ModelIntake::work() {
    switch (m_way) {
    case Way::Checkpoint:
        return [this, path = m_path](const models::ModelLibrary& library,
                                     const models::ModelAddition& addition, const Caller& caller) {
            const auto tell = [&](const std::string& stage) {
                caller.post([this, stage] { m_status->setText(toQString(stage)); });
            };
            return library.addCheckpoint(path, addition, {.progress = tell}, caller.stop());
        };
    case Way::Download:
        return [this, model = m_remote.value_or(models::RemoteModel())](const models::ModelLibrary& library,
                                                                        const models::ModelAddition& addition,
                                                                        const Caller& caller) {
            int64_t shownStep = -1;
            const auto tell = [&](int64_t bytes, int64_t total) {
                const int64_t step = bytes * progressSteps / std::max<int64_t>(total, 1);
                if (std::exchange(shownStep, step) != step)
                    caller.post([this, bytes, total] { showProgress(bytes, total); });
            };
            const auto tellOfConversion = [&](const std::string&) {
                caller.post([this] { showBusy(tr("Converting…"), true); });
            };
            return library.get(model, addition, tell, caller.stop(), {.progress = tellOfConversion});
        };
    case Way::File:
    case Way::Change: break;
    }
    return [path = m_path, oldId = m_oldId](const models::ModelLibrary& library,
                                            const models::ModelAddition& addition, const Caller&) {
        models::ModelReport report = library.add(path, addition);
        if (!oldId.empty() && oldId != report.id) library.remove(oldId);
        return report;
    };
}

void ModelIntake::confirm(bool replaces) {
    if (m_way == Way::Download && !m_remote) {
        if (textOf(m_repository).empty()) return m_repository->setFocus();
        return lookUp(textOf(m_repository));
    }
    const models::ModelAddition addition{textOf(m_id), m_answers,
                                         replaces || (!m_oldId.empty() && textOf(m_id) == m_oldId)};
    const std::string likelyId = addition.id.empty() ? m_id->placeholderText().toStdString() : addition.id;
    const bool isCopy = m_way == Way::File || m_way == Way::Change;
    if (m_way != Way::Download || replaces) m_notice->hide();
    showBusy(isCopy ? tr("Adding the model…") : m_remote ? tr("Connecting…") : tr("Converting…"), !isCopy);
    m_task.start(
        [work = work(), library = models::ModelLibrary(m_shell.dataFolder()), addition,
         likelyId](const Caller& caller) {
            if (!addition.replaces && !likelyId.empty() && library.contains(likelyId))
                return Outcome{.report = {.id = likelyId}, .isIdTaken = true};
            try {
                return Outcome{.report = work(library, addition, caller), .isAdded = true};
            } catch (const models::UnusableModel& unusable) {
                return Outcome{.report = unusable.report()};
            }
        },
        [this](const Outcome& outcome) { finish(outcome); },
        [this](const Trouble& trouble) { fail(trouble); });
}

void ModelIntake::finish(const Outcome& outcome) {
    showBusy({});
    const models::ModelReport& report = outcome.report;
    if (outcome.isAdded) {
        emit m_shell.modelsChanged();
        emit ended(report.id);
    } else if (outcome.isIdTaken) {
        m_fields->show();
        m_notice->say(Tone::Warning, {},
                      tr("The library has a model “%1” already. Choose another ID, or replace it.")
                          .arg(toQString(report.id)),
                      {{"replaceModel", tr("Replace it"), [this] { confirm(true); }}});
    } else if (report.questions.empty()) {
        m_notice->say(Tone::Danger, tr("This model cannot run"), toQString(report.problem));
    } else {
        m_notice->say(Tone::Info, {}, tr("The file leaves something open. Answer below to go on."));
        ask(report.questions.front());
    }
}

void ModelIntake::fail(const Trouble& trouble) {
    showBusy({});
    if (trouble.cause != Cause::DownloadFailed)
        return m_notice->say(Tone::Danger, tr("The model was not added"), trouble.message);
    m_notice->say(
        Tone::Danger, tr("The download failed"),
        tr("Check the connection, and try again. What has arrived is kept.") + '\n' + trouble.message);
}

void ModelIntake::cancel() {
    m_task.cancel();
    showBusy({});
    emit ended({});
}

void ModelIntake::showBusy(const QString& text, bool canStop) {
    m_status->setText(text);
    m_status->setHidden(text.isEmpty());
    m_progress->setHidden(text.isEmpty());
    m_progress->setRange(0, text.isEmpty() ? progressSteps : 0);
    m_fields->setEnabled(text.isEmpty());
    disableBecause(m_confirm, text);
    disableBecause(m_cancel, canStop ? QString() : text);
}

void ModelIntake::showProgress(int64_t bytes, int64_t total) {
    m_progress->setRange(0, progressSteps);
    m_progress->setValue(int(bytes * progressSteps / std::max<int64_t>(total, 1)));
    m_status->setText(bytes < total ? tr("%1 of %2").arg(bytesText(bytes), bytesText(total))
                                    : tr("Checking the model…"));
}

}  // namespace framemill::ui
