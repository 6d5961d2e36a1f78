#pragma once

#include <QWidget>
#include <vector>

#include "ui/base/background.h"

namespace framemill::ui {

class Shell;

/// How much of the GPU's memory, the machine's memory and the results' disk is in use.
class MachineMeters : public QWidget {
    Q_OBJECT
public:
    explicit MachineMeters(Shell& shell);

protected:
    void paintEvent(QPaintEvent* event) override;
    void timerEvent(QTimerEvent* event) override;

private:
    struct Meter {
        QString name;
        QString figures;
        double share = 0;
    };

    void measure();
    void showMeters(std::vector<Meter> meters);

    Shell& m_shell;
    std::vector<Meter> m_meters;
    BackgroundTask m_measuring;
};

}  // namespace framemill::ui
