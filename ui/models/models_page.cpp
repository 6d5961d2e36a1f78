#include "ui/models/models_page.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScrollArea>
#include <QStackedWidget>
#include <algorithm>

#include "engine/models/model_files.h"
#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/models/model_details.h"
#include "ui/models/model_intake.h"
#include "ui/models/model_words.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/grouped_list.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {
namespace {

constexpr QLatin1StringView libraryPrefix("library:");
constexpr QLatin1StringView cataloguePrefix("catalogue:");

ListRow rowOf(const QString& key, const models::ModelReport& model) {
    ListRow row{.key = key, .title = toQString(model.id), .note = ModelWords::machines(model)};
    if (!model.isUsable()) {
        row.detail = model.questions.empty() ? translatedMessage(toQString(model.problem))
                                             : ModelWords::reason(model.questions.front());
        row.icon = "failed";
        row.iconColor = Token::Danger;
        return row;
    }
    QStringList facts{ModelWords::task(model.task)};
    if (model.networks.empty()) facts << ModelWords::inputSize(model) << ModelWords::classes(model);
    facts << ModelWords::licence(model.licence);
    row.detail = facts.join("  ·  ");
    row.icon = ModelWords::taskIcon(model.task);
    row.iconColor = Token::Accent;
    return row;
}

ListRow rowOf(const models::RemoteModel& model) {
    return {.key = cataloguePrefix + toQString(model.id),
            .title = toQString(model.id),
            .detail = ModelWords::task(model.task) + "  ·  " + ModelWords::licence(model.licence),
            .icon = "download",
            .note = bytesText(model.bytes()),
            .help = toQString(model.description)};
}

}  // namespace

ModelsPage::ModelsPage(Shell& shell)
    : Page(shell, tr("Models")),
      m_list(new GroupedList("modelList", tr("Models"))),
      m_side(new QStackedWidget),
      m_details(scrolling(new QWidget)),
      m_intake(new ModelIntake(shell)) {
    addCommands();
    m_dropHint = new EmptyState(
        "model", tr("Drop an .onnx file, a .pt file or a Roboflow model folder here, or choose "
                    "a model to download."));
    m_dropHint->setObjectName("dropModelHint");
    m_side->addWidget(m_dropHint);
    m_side->addWidget(m_details);
    m_side->addWidget(m_intake);
    m_side->setFixedWidth(sidePanelWidth() + scaled(32));
    auto* sideCard = new Card;
    sideCard->body()->setContentsMargins(1, 1, 1, 1);
    sideCard->body()->setSpacing(0);
    sideCard->body()->addWidget(m_side);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(spacing::medium);
    columns->addWidget(Card::around(m_list), 1);
    columns->addWidget(sideCard);
    body()->addLayout(columns, 1);

    connect(m_list, &GroupedList::keyChosen, this, &ModelsPage::showCurrent);
    connect(&shell, &Shell::modelsChanged, this, [this] {
        if (isVisible()) refresh();
    });
    connect(m_intake, &ModelIntake::ended, this, [this](const std::string& id) {
        if (!id.empty()) m_wantedKey = libraryPrefix + toQString(id);
        if (!id.empty() || !current()) m_list->setCurrentKey({});
        showCurrent();
    });
}

void ModelsPage::addCommands() {
    buttons()->addWidget(
        new ActionButton(makeAction(this, {"addRepository", tr("From Hugging Face"), "download"},
                                    [this] { intake()->offerRepository(); })));
    buttons()->addWidget(
        new ActionButton(makeAction(this, {"addModelFolder", tr("Add folder…"), "folder"}, [this] {
            if (const auto folder = shell().dialogs().chooseFolder(
                    tr("Choose the folder of a Roboflow or transformers model")))
                intake()->offerFile(*folder);
        })));
    QAction* add = makeAction(this, {"addModel", tr("Add model…"), "plus", QKeySequence::Open}, [this] {
        if (const auto file = shell().dialogs().chooseFile(tr("Add a model"), ModelIntake::fileFilter()))
            intake()->offerFile(*file);
    });
    buttons()->addWidget(new ActionButton(add, ButtonLook::Primary));

    const auto command = [this](const ActionSpec& spec,
                                const std::function<void(const models::ModelReport&)>& apply) {
        return makeAction(this, spec, [this, apply] {
            if (const Listed* listed = current()) apply(models::ModelReport(listed->report));
        });
    };
    m_try = command(
        {"tryModel", tr("Try"), "play", Qt::CTRL | Qt::Key_Return},
        [this](const models::ModelReport& model) { emit shell().newJobRequested({.modelId = model.id}); });
    m_copyId = command(
        {"copyModelId", tr("Copy the model ID"), "copy"},
        [](const models::ModelReport& model) { QGuiApplication::clipboard()->setText(toQString(model.id)); });
    m_change = command({"changeModel", tr("Change the ID or settings"), "edit"},
                       [this](const models::ModelReport& model) {
                           m_side->setCurrentWidget(m_intake);
                           m_intake->offerChange(model);
                       });
    m_reveal = command({"revealModel", tr("Show the file"), "folder"},
                       [this](const models::ModelReport& model) { shell().dialogs().reveal(model.file); });
    m_remove = command({"removeModel", tr("Remove…"), "delete", QKeySequence::Delete},
                       [this](const models::ModelReport& model) { remove(model.id); });
}

bool ModelsPage::takeDropped(const std::filesystem::path& path) {
    if (models::modelFileKind(path) == models::ModelFileKind::Other) return false;
    intake()->offerFile(path);
    return true;
}

void ModelsPage::showEvent(QShowEvent*) {
    refresh();
}

ModelsPage::Listing ModelsPage::listModels(const std::filesystem::path& dataFolder,
                                           const std::vector<std::filesystem::path>& folders) {
    Listing listing{.catalogue = models::modelCatalogue()};
    for (models::ModelReport& report : models::ModelLibrary(dataFolder).list(models::GpuCheck::Skip))
        listing.models.push_back({libraryPrefix + toQString(report.id), {}, std::move(report)});
    for (const std::filesystem::path& folder : folders)
        for (const auto& [id, file] : models::listModelFiles(folder)) {
            listing.models.push_back(
                {"file:" + fromPath(file), folder, models::inspectModel(file, {}, models::GpuCheck::Skip)});
            listing.models.back().report.id = id;
        }
    std::erase_if(listing.catalogue, [&](const models::RemoteModel& offer) {
        return std::ranges::any_of(listing.models,
                                   [&](const Listed& each) { return each.report.id == offer.id; });
    });
    return listing;
}

/// The list comes first. Whether each model can use the GPU takes longer, and is remembered.
void ModelsPage::refresh() {
    m_reading.start(
        [this, dataFolder = shell().dataFolder(), folders = shell().preferences().modelFolders,
         known = m_listing.models](const Caller& caller) {
            Listing listing = listModels(dataFolder, folders);
            for (Listed& each : listing.models)
                if (const auto old = std::ranges::find(known, each.key, &Listed::key);
                    old != known.end() && old->report.bytes == each.report.bytes &&
                    old->report.source == each.report.source)
                    each.report.gpuObstacle = old->report.gpuObstacle;
            caller.post([this, listing] { showListing(listing); });
            for (const Listed& each : listing.models)
                if (each.report.isUsable() && !each.report.gpuObstacle && !caller.stop().stop_requested())
                    caller.post([this, key = each.key,
                                 obstacle = models::inspectModel(each.report.file).gpuObstacle] {
                        showGpuObstacle(key, obstacle);
                    });
        },
        [] {}, notice()->troubleHandler(tr("The models could not be listed")));
}

void ModelsPage::showListing(Listing listing) {
    m_listing = std::move(listing);
    showRows();
    const bool isAdding = m_side->currentWidget() == m_intake;
    if (!isAdding && m_list->rowOf(m_wantedKey) >= 0) m_list->setCurrentKey(std::exchange(m_wantedKey, {}));
    if (!isAdding && !current() && !m_listing.models.empty())
        m_list->setCurrentKey(m_listing.models.front().key);
    if (!isAdding) showCurrent();
}

void ModelsPage::showGpuObstacle(const QString& key, const std::optional<std::string>& obstacle) {
    std::ranges::find(m_listing.models, key, &Listed::key)->report.gpuObstacle = obstacle;
    showRows();
    if (m_side->currentWidget() == m_details && m_list->currentKey() == key) showCurrent();
}

void ModelsPage::showRows() {
    std::vector<ListRow> rows;
    for (const std::filesystem::path* folder = nullptr; const Listed& each : m_listing.models) {
        if (!folder || *folder != each.folder)
            rows.push_back({.title = each.folder.empty() ? tr("In the library")
                                                         : tr("In %1").arg(displayPath(each.folder))});
        folder = &each.folder;
        rows.push_back(rowOf(each.key, each.report));
    }
    if (!m_listing.catalogue.empty()) rows.push_back({.title = tr("Available to download")});
    for (const models::RemoteModel& offer : m_listing.catalogue) rows.push_back(rowOf(offer));
    m_list->setRows(std::move(rows));
}

void ModelsPage::showCurrent() {
    if (m_intake->isBusy()) return;
    const QString key = m_list->currentKey();
    if (key.startsWith(cataloguePrefix)) {
        m_side->setCurrentWidget(m_intake);
        return m_intake->offerDownload(key.mid(cataloguePrefix.size()).toStdString());
    }
    const Listed* listed = current();
    m_side->setCurrentWidget(listed ? m_details : m_dropHint);
    if (!listed) return;
    const QString foreign =
        listed->folder.empty() ? QString() : tr("Framemill changes nothing in your own model folders.");
    disableBecause(m_try, listed->report.isUsable() ? QString() : tr("This model cannot run"));
    disableBecause(m_change, foreign);
    disableBecause(m_remove, foreign);
    QWidget* old = m_details->takeWidget();
    old->setParent(this);
    old->deleteLater();  // One of its buttons may be waiting for a dialog.
    m_details->setWidget(new ModelDetails(listed->report, {m_try, m_copyId, m_change, m_reveal, m_remove}));
    m_details->widget()->setAutoFillBackground(false);
}

const ModelsPage::Listed* ModelsPage::current() const {
    const auto found = std::ranges::find(m_listing.models, m_list->currentKey(), &Listed::key);
    return found == m_listing.models.end() ? nullptr : &*found;
}

bool ModelsPage::mayClose() {
    return !m_intake->isBusy() ||
           shell().dialogs().ask(
               tr("Stop adding the model?"),
               tr("A download goes on from here when you start it again. A conversion begins anew."),
               {tr("Stop")});
}

ModelIntake* ModelsPage::intake() {
    m_list->setCurrentKey({});
    m_side->setCurrentWidget(m_intake);
    return m_intake;
}

void ModelsPage::remove(const std::string& id) {
    if (!shell().dialogs().ask(
            tr("Remove the model “%1”?").arg(toQString(id)),
            tr("Only the library's copy is deleted. Unfinished jobs that use it will stop until you "
               "add it again."),
            {tr("Remove")}))
        return;
    runInBackground(
        this, [library = models::ModelLibrary(shell().dataFolder()), id] { library.remove(id); },
        [this] { emit shell().modelsChanged(); },
        notice()->troubleHandler(tr("The model could not be removed")));
}

}  // namespace framemill::ui
