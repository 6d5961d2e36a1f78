#pragma once

#include <QWidget>
#include <array>
#include <string>
#include <vector>

class QSpinBox;

namespace framemill::ui {

class JobDraft;

/// The size and the overlap of one slicing step's slices.
class SliceForm : public QWidget {
    Q_OBJECT
public:
    /// `isNamed` shows the step's name, to tell it from others.
    SliceForm(JobDraft& draft, std::string step, bool isNamed);

    void refresh();
    /// Those that it edits.
    std::vector<std::string> parameters() const;

private:
    void write(size_t index, int number);

    JobDraft& m_draft;
    std::string m_step;
    std::array<QSpinBox*, 4> m_boxes{};
};

}  // namespace framemill::ui
