#pragma once

#include <QWidget>

#include "engine/results/export/export.h"
#include "ui/results/result_feed.h"

class QCheckBox;
class QComboBox;
class QListWidget;
class QRadioButton;

namespace framemill::ui {

class Dialogs;
class Label;

/// Asks what to export of a feed's results, how and where to.
class ExportPanel : public QWidget {
    Q_OBJECT
public:
    /// `feed` and `dialogs` must outlive it.
    ExportPanel(ResultFeed& feed, Dialogs& dialogs);

signals:
    void accepted(const framemill::results::ExportRequest& request);
    void cancelled();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeOptions();
    const results::ExportFormat& format() const;
    void refresh();
    void chooseDestination();
    void accept();

    ResultFeed& m_feed;
    Dialogs& m_dialogs;
    /// Empty for a free name in the job's output folder.
    std::filesystem::path m_chosen;

    QListWidget* m_formats;
    Label* m_title;
    Label* m_description;
    QRadioButton* m_all;
    QRadioButton* m_filtered;
    Label* m_scope;
    QCheckBox* m_captureColumns;
    QCheckBox* m_links;
    QComboBox* m_interval;
    Label* m_destination;
};

}  // namespace framemill::ui
