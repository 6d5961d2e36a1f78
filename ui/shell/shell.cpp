#include "ui/shell/shell.h"

#include "engine/jobs/jobs.h"
#include "engine/jobs/staging.h"
#include "ui/base/background.h"

namespace framemill::ui {

Shell::Shell(std::filesystem::path dataFolder, Dialogs& dialogs)
    : m_dataFolder(std::move(dataFolder)),
      m_dialogs(dialogs),
      m_preferences(Preferences::load(m_dataFolder)),
      m_jobs(m_dataFolder) {
    applyLanguage(m_preferences.language);
    applyTheme(m_preferences.appearance);
    // After a reboot nothing else would. If the store cannot be read, the list of jobs says so.
    const auto catchUp = [folder = m_dataFolder] {
        jobs::JobStore store(folder);
        jobs::startQueue(store);
        jobs::catchUp(store);
    };
    runInBackground(this, catchUp, [] {}, [](const Trouble&) {});
}

bool Shell::setPreferences(Preferences preferences) {
    const Preferences before = std::exchange(m_preferences, std::move(preferences));
    if (before.appearance != m_preferences.appearance) applyTheme(m_preferences.appearance);
    if (before.modelFolders != m_preferences.modelFolders) emit modelsChanged();
    if (before.language != m_preferences.language) {
        applyLanguage(m_preferences.language);
        emit languageChanged();
    }
    return m_preferences.save(m_dataFolder);
}

}  // namespace framemill::ui
