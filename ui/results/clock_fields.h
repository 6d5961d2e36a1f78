#pragma once

#include <QWidget>
#include <filesystem>
#include <map>
#include <string>

class QComboBox;
class QLineEdit;

namespace framemill::results {
struct ResultIndex;
}

namespace framemill::ui {

class Label;

/// Asks for cameras' starts or shifts: one folder or file at a time, while it lists all that are set.
class ClockFields : public QWidget {
    Q_OBJECT
public:
    ClockFields();

    /// Offers its folders. What was set for another job is forgotten.
    void offer(const results::ResultIndex& index);
    /// As ExportRequest has them.
    const std::map<std::string, std::string>& clocks() const { return m_clocks; }

private:
    std::string camera() const;
    void summarise();

    std::filesystem::path m_outputFolder;
    size_t m_inputs = 0;
    std::map<std::string, std::string> m_clocks;

    QComboBox* m_camera;
    QLineEdit* m_setting;
    Label* m_summary;
};

}  // namespace framemill::ui
