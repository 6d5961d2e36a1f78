#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/plan/comparison.h"
#include "ui/base/background.h"
#include "ui/widgets/containers.h"

class QGridLayout;
class QRadioButton;

namespace framemill::plan {
struct DraftInputs;
}

namespace framemill::ui {

class ActionButton;
class ComparedView;
class JobDraft;
class Notice;
class Shell;

/// Compare settings: what several slice sizes or frame rates find in a sample of the draft's data, beside
/// what they cost. One click takes a choice. It is hidden until it is opened.
class ComparePanel : public Card {
    Q_OBJECT
public:
    ComparePanel(Shell& shell, JobDraft& draft);

    /// Shows the panel, and compares unless the last comparison still holds.
    void open();
    /// Shows the panel, and compares around the draft as it now stands.
    void compare();
    /// Stops, and hides the panel. What it has found still informs the advice.
    void dismiss();
    /// Empty if the draft has settings to compare.
    QString whyNotPossible() const;
    bool isComparing() const { return m_comparing.isRunning(); }
    /// What has been found so far; null unless the draft has one of its settings, and its data.
    const plan::Comparison* comparison() const { return m_current ? m_comparison.get() : nullptr; }

    /// "47 of 51 lost, 2 new".
    static QString textOf(const plan::Difference& difference);

signals:
    void comparisonChanged();
    void openedOrClosed(bool isOpen);

private:
    struct Row {
        QRadioButton* name;
        Label* found;
        Label* difference;
        Label* time;
        Label* inferences;
        ActionButton* use;
        QAction* useAction;
    };

    void addHeader();
    void addFooter();
    void setOpen(bool isOpen);
    void stop();
    void chooseLabels();
    void take(std::shared_ptr<const plan::Comparison> comparison);
    void use(size_t outcome);

    void refresh();
    void addRow();
    void showRow(size_t index);
    void showPicture();
    static QString nameOf(const plan::Change& change);
    QString statusText() const;
    QString foundText(const plan::Outcome& outcome) const;

    Shell& m_shell;
    JobDraft& m_draft;
    ComparedView* m_view;
    Label* m_status;
    Label* m_file;
    QWidget* m_table;
    QGridLayout* m_grid;
    Notice* m_notice;
    std::vector<Row> m_rows;
    QAction *m_again = nullptr, *m_next = nullptr;

    std::filesystem::path m_labels;
    /// Those that were compared.
    std::shared_ptr<const plan::DraftInputs> m_inputs;
    std::shared_ptr<const plan::Comparison> m_comparison;
    /// The outcome that the draft has.
    std::optional<size_t> m_current;
    size_t m_shownOutcome = 0;
    size_t m_shownInput = 0;
    BackgroundTask m_comparing;
};

}  // namespace framemill::ui
