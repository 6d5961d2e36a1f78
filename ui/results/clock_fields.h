#pragma once

#include <QWidget>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "ui/results/serial_task.h"

class QComboBox;
class QLineEdit;

namespace framemill::results {
class ResultSet;
struct ResultIndex;
}  // namespace framemill::results

namespace framemill::ui {

class Label;

/// Asks for cameras' starts or shifts: one folder or file at a time, while it lists all that are set. They
/// are those of the output folder's setup.
class ClockFields : public QWidget {
    Q_OBJECT
public:
    ClockFields();

    /// Offers its folders.
    void offer(const results::ResultIndex& index);
    /// Forgets what was typed, and shows what is stored.
    void load(std::shared_ptr<const results::ResultSet> rows);
    /// Calls `then` once what was typed is stored, unless it is refused, which is shown.
    void store(const std::function<void()>& then);

signals:
    void edited();

private:
    std::string camera() const;
    void showSetting();
    void summarise();

    std::filesystem::path m_outputFolder;
    size_t m_inputs = 0;
    std::shared_ptr<const results::ResultSet> m_rows;
    std::map<std::string, std::string> m_clocks;
    bool m_isChanged = false;

    QComboBox* m_camera;
    QLineEdit* m_setting;
    Label* m_summary;
    BackgroundTask m_loading;
    SerialTask m_storing;
};

}  // namespace framemill::ui
