#pragma once

#include <QWidget>
#include <vector>

class QVBoxLayout;

namespace framemill::ui {

class SectionButton;
class Shell;

/// The product's name, a button for each section, and how much of the machine is in use.
class Sidebar : public QWidget {
    Q_OBJECT
public:
    explicit Sidebar(Shell& shell);

    /// The first is that of the jobs, and shows how many are active.
    void addSection(QAction* action);
    void setCurrent(int index);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QVBoxLayout* m_list;
    std::vector<SectionButton*> m_sections;
};

}  // namespace framemill::ui
