#include "ui/settings/settings_page.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QListWidget>
#include <QScrollArea>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/forms/value_controls.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/label.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {
namespace {

const QStringList languageCodes{"", "en", "ko"};

void addRow(Card* card, const QString& title, Label* help, QWidget* control) {
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(new Label(title));
    words->addWidget(help);
    auto* row = new QHBoxLayout;
    row->addLayout(words, 1);
    row->addWidget(control);
    card->body()->addLayout(row);
}

Label* helpOf(const QString& text) {
    return (new Label(text, TextStyle::Caption, Token::Muted))->wrapped();
}

}  // namespace

SettingsPage::SettingsPage(Shell& shell)
    : Page(shell, tr("Settings")), m_resultsFolder(helpOf({})), m_modelFolders(new QListWidget) {
    auto* cards = new QWidget;
    cards->setMaximumWidth(scaled(760));
    auto* column = new QVBoxLayout(cards);
    column->setSpacing(spacing::medium);
    column->addWidget(makeWindowCard());
    column->addWidget(makeFoldersCard());
    column->addWidget(makeModelFoldersCard());
    column->addWidget(helpOf(
        tr("Framemill %1 is free software under the Apache License 2.0. It is not affiliated with Roboflow.")
            .arg(QCoreApplication::applicationVersion())
            .simplified()));
    column->addStretch(1);
    body()->addWidget(scrolling(cards), 1);
    showFolders();
}

Card* SettingsPage::makeWindowCard() {
    auto* card = new Card(tr("Window"));
    const auto addChoice = [&](const char* name, const QString& title, const QString& help,
                               const QStringList& choices, int current, void (*set)(Preferences&, int)) {
        auto* box = new QComboBox;
        box->setObjectName(name);
        box->setAccessibleName(title);
        box->setFixedWidth(scaled(220));
        box->addItems(choices);
        ignoreWheelUnlessFocused(box);
        box->setCurrentIndex(std::max(current, 0));
        connect(box, &QComboBox::currentIndexChanged, this,
                [this, set](int index) { change([&](Preferences& edited) { set(edited, index); }); });
        addRow(card, title, helpOf(help), box);
    };
    const Preferences& now = shell().preferences();
    addChoice("appearance", tr("Appearance"), tr("System follows the desktop's light or dark theme."),
              {tr("System"), tr("Light"), tr("Dark")}, int(now.appearance),
              [](Preferences& edited, int index) { edited.appearance = Appearance(index); });
    addChoice("language", tr("Language"),
              tr("The command line, logs, and CSV and JSON files stay in English."),
              {tr("System"), "English", "한국어"}, int(languageCodes.indexOf(now.language)),
              [](Preferences& edited, int index) { edited.language = languageCodes[index]; });
    addChoice("onClosing", tr("When the window closes"),
              tr("What becomes of jobs that are running or queued."),
              {tr("Ask"), tr("Keep them running"), tr("Pause them")}, int(now.onClosing),
              [](Preferences& edited, int index) { edited.onClosing = OnClosing(index); });
    return card;
}

Card* SettingsPage::makeFoldersCard() {
    QAction* choose = makeAction(this, {"chooseResultsFolder", tr("Change…")}, [this] {
        if (const auto folder = shell().dialogs().chooseFolder(tr("Where should results go?"),
                                                               shell().preferences().resultsFolder))
            change([&](Preferences& edited) { edited.resultsFolder = *folder; });
    });
    QAction* open = makeAction(this, {"openDataFolder", tr("Open")},
                               [this] { shell().dialogs().reveal(shell().dataFolder()); });
    auto* card = new Card(tr("Folders"));
    addRow(card, tr("Results of new jobs"), m_resultsFolder, new ActionButton(choose));
    addRow(card, tr("Job records, saved Workflows and models"), helpOf(displayPath(shell().dataFolder())),
           new ActionButton(open));
    return card;
}

Card* SettingsPage::makeModelFoldersCard() {
    QAction* add = makeAction(this, {"addModelFolder", tr("Add folder…"), "plus"}, [this] {
        if (const auto folder = shell().dialogs().chooseFolder(tr("Choose a folder of ONNX models")))
            change([&](Preferences& edited) {
                std::erase(edited.modelFolders, *folder);
                edited.modelFolders.push_back(*folder);
            });
    });
    m_removeFolder = makeAction(this, {"removeModelFolder", tr("Remove"), "minus"}, [this] {
        change([this](Preferences& edited) {
            edited.modelFolders.erase(edited.modelFolders.begin() + m_modelFolders->currentRow());
        });
    });
    m_modelFolders->setObjectName("modelFolders");
    m_modelFolders->setAccessibleName(tr("Model folders"));
    m_modelFolders->setFixedHeight(scaled(96));

    auto* card = new Card(tr("Model folders"));
    card->header()->addWidget(new ActionButton(m_removeFolder));
    card->header()->addWidget(new ActionButton(add));
    card->body()->addWidget(
        helpOf(tr("A job looks for its models in these folders first, then in the library.")));
    card->body()->addWidget(m_modelFolders);
    return card;
}

void SettingsPage::change(const std::function<void(Preferences&)>& edit) {
    Preferences edited = shell().preferences();
    edit(edited);
    if (!shell().setPreferences(edited))
        notice()->say(Tone::Danger, tr("The settings could not be saved"),
                      tr("They hold until the window closes. Check that %1 can be written to.")
                          .arg(displayPath(shell().dataFolder())));
    showFolders();
}

void SettingsPage::showFolders() {
    const Preferences& now = shell().preferences();
    m_resultsFolder->setText(displayPath(now.resultsFolder));
    m_modelFolders->clear();
    for (const std::filesystem::path& folder : now.modelFolders) m_modelFolders->addItem(displayPath(folder));
    m_modelFolders->setCurrentRow(m_modelFolders->count() - 1);
    m_modelFolders->setHidden(now.modelFolders.empty());
    m_removeFolder->setVisible(!now.modelFolders.empty());
}

}  // namespace framemill::ui
