#pragma once

#include "ui/new_job/job_draft.h"
#include "ui/shell/page.h"

namespace framemill::ui {

class ComparePanel;
class ParameterForm;
class PreviewPanel;

/// A form for a job, beside a preview of what it will do and cost.
class NewJobPage : public Page {
    Q_OBJECT
public:
    explicit NewJobPage(Shell& shell);

    void prepare(const NewJobRequest& request);
    const JobDraft& draft() const { return m_draft; }

    void goBack() override;
    bool takeDropped(const std::filesystem::path& path) override;

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void addColumns();
    void addButtons();
    void take(const NewJobRequest& request);
    void refresh();
    void showOutputNotice();
    /// Empty if nothing keeps the job from starting.
    QString whyNotReady() const;
    /// Takes what is being typed. False if that is no value, which it then says.
    bool finishTyping();

    void copyCommand();
    void toggleTrial();
    void replaceResults();
    void create(jobs::IfOutputExists existing);
    void sayNotCreated(const Trouble& trouble);

    JobDraft& m_draft;
    bool m_isCreating = false;
    ParameterForm* m_parameters = nullptr;
    PreviewPanel* m_preview = nullptr;
    ComparePanel* m_comparison = nullptr;
    Notice* m_outputNotice = nullptr;
    /// The output folder that was found to hold other work, and what the engine said of that.
    std::filesystem::path m_refusedOutput;
    QString m_otherWork;
    QAction *m_copy = nullptr, *m_compare = nullptr, *m_try = nullptr, *m_create = nullptr;
    BackgroundTask m_copying;
};

}  // namespace framemill::ui
