#pragma once

#include <QWidget>
#include <functional>
#include <map>

#include "engine/jobs/job_option.h"

namespace framemill::ui {

/// These three are in the user's language.
QString optionLabel(const jobs::JobOption& option);
QString optionHelp(const jobs::JobOption& option);
QString optionValueText(const jobs::JobOption& option, const jobs::JobSettings& settings);

/// Whether the window lets the user set it. Any other option can only be seen and cleared.
bool isOffered(const jobs::JobOption& option);

/// Makes the controls for a job's options from their declarations, and keeps them in step with its settings.
class JobControls : public QObject {
    Q_OBJECT
public:
    /// The form lays it out and owns it. Its objectName is the option's stored name.
    QWidget* make(const jobs::JobOption& option);
    /// One that was made.
    template <class Widget = QWidget>
    Widget* of(const jobs::JobOption::Member& member) const {
        return static_cast<Widget*>(m_controls.at(&jobs::optionFor(member)).widget);
    }

    /// Emits nothing, and leaves a control alone if its value is the same, so that typing is not disturbed.
    void show(const jobs::JobSettings& settings);
    /// As they were last shown, with the user's edits since.
    const jobs::JobSettings& settings() const { return m_settings; }

signals:
    void edited(const framemill::jobs::JobSettings& settings);

private:
    struct Control {
        QWidget* widget = nullptr;
        std::function<void()> refresh;
    };

    Control makeSwitch(const jobs::JobOption& option);
    Control makeChoice(const jobs::JobOption& option);
    Control makeNumber(const jobs::JobOption& option);
    Control makeText(const jobs::JobOption& option);
    Control makeClearable(const jobs::JobOption& option);
    void takeNumber(const jobs::JobOption& option, double number);

    jobs::JobSettings m_settings;
    std::map<const jobs::JobOption*, Control> m_controls;
};

}  // namespace framemill::ui
