#pragma once

#include <QWidget>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>

#include "engine/models/library/model_library.h"
#include "ui/base/background.h"

class QLineEdit;
class QProgressBar;

namespace framemill::ui {

class Label;
class Notice;
class Shell;

/// A side panel that brings one model into the library, asking only for what it must: a setting that the file
/// leaves open, consent, or whether to replace. It emits Shell::modelsChanged().
class ModelIntake : public QWidget {
    Q_OBJECT
public:
    explicit ModelIntake(Shell& shell);

    /// For a file chooser.
    static QString fileFilter();

    /// While it is busy, these only say so. An empty `id` is made of the file's name.
    void offerFile(const std::filesystem::path& path, const std::string& id = {});
    /// An id of the catalogue.
    void offerDownload(const std::string& id);
    void offerRepository();
    /// Changes the id of one of the library's models, or answers what it left open.
    void offerChange(const models::ModelReport& model);

    /// A mere look-up is not counted: the next offer replaces it.
    bool isBusy() const { return m_task.isRunning() && (m_way != Way::Download || m_remote); }

signals:
    /// `id` is that of the model that is now in the library; empty if the user gave up.
    void ended(const std::string& id);

private:
    enum class Way { File, Checkpoint, Download, Change };
    /// A model that is in, or else why not yet.
    struct Outcome {
        models::ModelReport report;
        bool isAdded = false;
        bool isIdTaken = false;
    };
    using Work = std::function<models::ModelReport(const models::ModelLibrary&, const models::ModelAddition&,
                                                   const Caller&)>;

    /// False if it is busy.
    bool begin(Way way, const QString& title, const std::string& id, const QString& confirmation);
    void lookUp(const std::string& name);
    void showOffer(const models::RemoteModel& model);
    void ask(const models::SettingQuestion& question);

    void confirm(bool replaces);
    Work work();
    void finish(const Outcome& outcome);
    void fail(const Trouble& trouble);
    void cancel();
    /// An empty text ends it.
    void showBusy(const QString& text, bool canStop = true);
    void showProgress(int64_t bytes, int64_t total);

    Shell& m_shell;
    Way m_way = Way::File;
    std::filesystem::path m_path;
    std::optional<models::RemoteModel> m_remote;
    /// The id that the model has in the library already.
    std::string m_oldId;
    models::SettingValues m_answers;
    std::set<std::string> m_asked;

    Label* m_title;
    Label* m_about;
    Notice* m_notice;
    QLineEdit* m_repository;
    QLineEdit* m_repositoryFile;
    QWidget* m_repositoryFields;
    QLineEdit* m_id;
    QWidget* m_fields = nullptr;
    QWidget* m_questions;
    QProgressBar* m_progress;
    Label* m_status;
    QAction* m_confirm;
    QAction* m_cancel;
    BackgroundTask m_task;
};

}  // namespace framemill::ui
