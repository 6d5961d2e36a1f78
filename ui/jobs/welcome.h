#pragma once

#include <QWidget>

#include "ui/base/background.h"

class QAction;

namespace framemill::ui {

/// What stands in for the list while there are no jobs: a place to drop a folder, and the example.
class Welcome : public QWidget {
    Q_OBJECT
public:
    Welcome(QAction* chooseFolder, QAction* runExample);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    BackgroundTask m_findingHardware;
};

}  // namespace framemill::ui
