#pragma once

#include <functional>

#include "ui/shell/page.h"

class QListWidget;

namespace framemill::ui {

class Card;

/// The preferences. Each change applies at once.
class SettingsPage : public Page {
    Q_OBJECT
public:
    explicit SettingsPage(Shell& shell);

private:
    Card* makeWindowCard();
    Card* makeFoldersCard();
    Card* makeModelFoldersCard();
    void change(const std::function<void(Preferences&)>& edit);
    void showFolders();

    Label* m_resultsFolder;
    QListWidget* m_modelFolders;
    QAction* m_removeFolder = nullptr;
};

}  // namespace framemill::ui
