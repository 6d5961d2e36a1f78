#pragma once

#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>

#include "engine/plan/preview/outlook.h"
#include "engine/results/result_row.h"
#include "engine/workflow/editing/shapes.h"
#include "ui/base/background.h"

namespace framemill::ui {

class Shell;

/// What the sample found in one input; for a video, in the last frame that it saw.
struct Finding {
    /// Its place among the surveyed inputs.
    size_t input = 0;
    results::ResultRow row;
};

/// The job that the New Batch Job page edits, and all that is known about it. Each edit has it planned anew
/// in the background; until then the last outlook stands. The page's parts only read it and edit it.
class JobDraft : public QObject {
    Q_OBJECT
public:
    /// A copy of the draft that other threads can use.
    struct Snapshot {
        jobs::JobSettings settings;
        std::filesystem::path dataFolder;
        std::filesystem::path resultsFolder;
        /// Null until they are surveyed.
        std::shared_ptr<const plan::DraftInputs> inputs;

        /// With an output folder, which it looks for on the disk if the user has chosen none.
        jobs::JobSettings finished() const;
    };

    /// The shell owns it, so it outlives a page that is made anew in another language.
    static JobDraft& of(Shell& shell);

    /// As the user has them: an empty name or output stands for the proposed one.
    const jobs::JobSettings& settings() const { return m_settings; }
    const Outline& outline() const { return m_outline; }
    Snapshot snapshot() const;
    QString proposedName() const;
    const std::filesystem::path& proposedOutput() const { return m_proposedOutput; }

    void edit(jobs::JobSettings settings);
    template <class T>
    void set(T jobs::JobSettings::* setting, std::type_identity_t<T> value) {
        jobs::JobSettings next = m_settings;
        next.*setting = std::move(value);
        edit(std::move(next));
    }
    void editWorkflow(const std::function<void(Outline&)>& change);
    /// Starts over from a whole job, without its name, output or batch. `title` is what to call its Workflow.
    void reset(jobs::JobSettings settings, const QString& title);
    /// Starts over from a waiting job, which this one is to replace.
    void resetToEdit(const jobs::JobSettings& settings);
    /// As it is stored; nothing while the draft is of a new job.
    const std::optional<jobs::JobSettings>& editedJob() const { return m_editedJob; }
    /// Once the job is created. The main form stays, since the next job is often much like this one.
    void beginNextJob();
    /// Looks again at the inputs, the models and the machine.
    void refresh();

    /// `source` is a template's or a saved Workflow's name, or a file.
    void loadWorkflow(const std::string& source);
    /// With a Workflow that suits its task.
    void loadModel(const std::string& modelId);
    /// Empty if the Workflow came from no such place.
    const std::string& workflowSource() const { return m_workflow.source; }
    QString workflowTitle() const;
    /// The title of the Workflow that was last left with changes, such as drawn shapes; empty if none was.
    QString leftWorkflowTitle() const;
    /// Goes back to that one, with its changes.
    void returnToLeftWorkflow();
    /// Whether the job has a changed copy of its Workflow.
    bool hasOwnCopy() const { return m_settings.definition != m_workflow.definition; }
    void dropOwnCopy();
    /// Before the job changed it.
    const Outline& originalOutline() const { return m_originalOutline; }
    /// The Python code that the user has yet to allow; empty if there is none.
    std::string unallowedCode() const { return m_settings.allowPython ? "" : m_code; }
    const QString& workflowError() const { return m_workflowError; }
    const std::vector<std::string>& modelIds() const { return m_modelIds; }

    void setInput(const std::filesystem::path& path);
    void setBatch(const std::string& id);
    const std::string& batchId() const { return m_batchId; }
    bool hasInput() const { return !m_settings.input.empty() || !m_batchId.empty(); }
    /// Null until they are surveyed.
    const plan::DraftInputs* inputs() const { return m_inputs.get(); }
    /// During the survey, the number of files once that is known; otherwise 0.
    int64_t listedFiles() const { return m_listedFiles; }
    const QString& inputError() const { return m_inputError; }

    /// Null until the machine is examined.
    const plan::Host* host() const { return m_host.get(); }
    /// Never null.
    const std::shared_ptr<const plan::Outlook>& outlook() const { return m_outlook; }
    /// Null without a plan.
    const plan::Forecast* forecast() const { return m_outlook->plan ? &m_outlook->plan->forecast : nullptr; }
    /// Whether the outlook is that of the draft as it stands.
    bool isSettled() const;

    /// The input that the preview shows, and on which shapes are drawn.
    void show(size_t input);
    size_t shownIndex() const { return m_shown; }
    /// These two may be null.
    const plan::SurveyedInput* shownInput() const;
    const plan::ItemWork* shownWork() const;
    /// Of the shown input. They come a moment after a change.
    const SeenPictures& seenPictures() const { return m_seenPictures; }
    /// Those that can be drawn, as far as is known, and the others.
    std::vector<Shape> shapes() const;
    std::vector<Shape> undrawableShapes() const;
    void draw(const Shape& shape);
    /// Whether something was drawn that no job has yet.
    bool hasUnusedDrawing() const { return m_hasUnusedDrawing; }

    void startTrial(OnTrouble failed);
    void stopTrial();
    bool isTrying() const { return m_trying.isRunning(); }
    /// In the inputs' order. None once an edit would change them.
    std::span<const Finding> findings() const;

signals:
    /// Anything at all.
    void changed();

private:
    struct LoadedWorkflow {
        std::string source;
        /// For one without a source.
        QString title;
        std::string definition;

        QString shownTitle() const;
    };
    struct LeftWorkflow {
        LoadedWorkflow workflow;
        jobs::JobSettings settings;
    };

    explicit JobDraft(Shell& shell);

    void rememberChanges();
    void takeWorkflow(LoadedWorkflow workflow, const std::string& parameters);
    void failWorkflow(LoadedWorkflow workflow, const Trouble& trouble);
    void reloadWorkflow();
    void withdrawConsentIfCodeChanged();
    void listModels();
    void survey();
    void showFirstVideoForShapes();
    void forgetTrial();
    void findSeenPictures();
    void planSoon();
    void startPlanning();

    Shell& m_shell;
    jobs::JobSettings m_settings;
    std::optional<jobs::JobSettings> m_editedJob;
    Outline m_outline;
    std::filesystem::path m_proposedOutput;

    LoadedWorkflow m_workflow;
    std::vector<LeftWorkflow> m_leftWorkflows;
    Outline m_originalOutline;
    QString m_workflowError;
    std::string m_code;
    std::vector<std::string> m_modelIds;

    std::string m_batchId;
    std::shared_ptr<const plan::DraftInputs> m_inputs;
    int64_t m_listedFiles = 0;
    QString m_inputError;
    size_t m_shown = 0;
    SeenPictures m_seenPictures;
    bool m_hasUnusedDrawing = false;

    std::shared_ptr<const plan::Host> m_host;
    std::shared_ptr<const plan::Outlook> m_outlook = std::make_shared<plan::Outlook>();

    std::shared_ptr<const plan::Trial> m_trial;
    jobs::JobSettings m_triedSettings;
    std::vector<Finding> m_findings;

    QTimer m_pause;
    BackgroundTask m_loading, m_listingModels, m_surveying, m_placing, m_examining, m_planning, m_trying;
};

}  // namespace framemill::ui
