#pragma once

#include <QWidget>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "ui/results/serial_task.h"

class QComboBox;
class QLineEdit;

namespace framemill::results {
class ResultSet;
}  // namespace framemill::results

namespace framemill::ui {

class Label;

/// Asks for cameras' starts or shifts: one folder or file at a time, while it lists all that are set. They
/// are those of the output folder's setup.
class ClockFields : public QWidget {
    Q_OBJECT
public:
    using Clocks = std::map<std::string, std::string>;

    explicit ClockFields(Qt::Orientation orientation);

    /// Offers the folders of that job's inputs.
    void offer(const std::filesystem::path& outputFolder, size_t inputs,
               const std::function<std::string_view(size_t)>& nameOf);
    /// Forgets what was typed, and shows what is stored.
    void load(std::shared_ptr<const results::ResultSet> rows);
    /// Calls `then` once what was typed is stored, unless it is refused, which is shown.
    void store(const std::function<void()>& then);
    /// The same, but `then` does the storing.
    void check(const std::function<void(const Clocks&)>& then);

signals:
    void edited();
    /// By store().
    void stored();

private:
    void submit(bool isStoredHere, const std::function<void(const Clocks&)>& then);
    std::string camera() const;
    void showSetting();
    void summarise();

    std::filesystem::path m_outputFolder;
    size_t m_inputs = 0;
    std::shared_ptr<const results::ResultSet> m_rows;
    Clocks m_clocks;
    bool m_isChanged = false;

    QComboBox* m_camera;
    QLineEdit* m_setting;
    Label* m_summary;
    BackgroundTask m_loading;
    SerialTask m_storing;
};

}  // namespace framemill::ui
