#pragma once

#include <QWidget>

#include "engine/results/export/export.h"
#include "ui/base/background.h"

class QProgressBar;

namespace framemill::ui {

class Dialogs;
class Label;
class Notice;
struct ResultSource;

/// Runs one export at a time, and is visible while it does. It tells a notice how the export ended.
class ExportProgress : public QWidget {
    Q_OBJECT
public:
    /// Both must outlive it.
    ExportProgress(Dialogs& dialogs, Notice* outcome);

    void start(const ResultSource& source, const results::ExportRequest& request);
    bool isRunning() const { return m_exporting.isRunning(); }

signals:
    void runningChanged();

private:
    static QString writtenText(const results::ExportReport& report);
    void finish();
    void report(const results::ExportReport& report);

    Dialogs& m_dialogs;
    Notice* m_outcome;
    QProgressBar* m_bar;
    Label* m_percent;
    BackgroundTask m_exporting;
};

}  // namespace framemill::ui
