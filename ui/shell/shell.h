#pragma once

#include <QObject>
#include <filesystem>
#include <optional>
#include <string>

#include "engine/jobs/job_settings.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/job_list_model.h"
#include "ui/shell/preferences.h"

namespace framemill::ui {

/// What a new job starts from. An empty member leaves the form's own value.
struct NewJobRequest {
    /// A file or a folder, or else a batch of Data Staging.
    std::filesystem::path input;
    std::string batchId;
    /// A template's or saved Workflow's name, or a file.
    std::string workflow;
    /// A model to try, with the template that suits its task.
    std::string modelId;
    /// A job to start again from its beginning, which fills in the whole form.
    std::optional<jobs::JobSettings> settings;
    /// That job is waiting, and the form is to change it.
    bool replacesJob = false;
};

enum class JobTab { Summary, Pictures, Review, Job };

/// What the pages share, and their only way to one another: they emit these signals, and the main window
/// shows the page. For the window's thread.
class Shell : public QObject {
    Q_OBJECT
public:
    /// `dialogs` must outlive it.
    Shell(std::filesystem::path dataFolder, Dialogs& dialogs);

    const std::filesystem::path& dataFolder() const { return m_dataFolder; }
    Dialogs& dialogs() const { return m_dialogs; }
    JobListModel& jobs() { return m_jobs; }

    const Preferences& preferences() const { return m_preferences; }
    /// Applies them, and tells whether they could also be saved.
    bool setPreferences(Preferences preferences);

signals:
    void newJobRequested(const framemill::ui::NewJobRequest& request);
    void jobRequested(const std::string& jobId, framemill::ui::JobTab tab = JobTab::Job);
    /// `definition` is JSON; `step`, which may be empty, is the one to select.
    void workflowRequested(const QString& title, const std::string& definition, const std::string& step);
    /// For the page before this one.
    void backRequested();

    /// The user comes back from workflowRequested(), and has changed the definition `before`.
    void workflowEdited(const std::string& before, const std::string& after);
    /// A Workflow was saved or deleted.
    void workflowsChanged();
    /// The library or the model folders have changed.
    void modelsChanged();
    /// The window must be built anew.
    void languageChanged();

private:
    std::filesystem::path m_dataFolder;
    Dialogs& m_dialogs;
    Preferences m_preferences;
    JobListModel m_jobs;
};

}  // namespace framemill::ui
