#pragma once

#include <QWidget>

#include "engine/results/export/export.h"
#include "ui/base/background.h"
#include "ui/results/result_feed.h"

class QAction;
class QCheckBox;
class QComboBox;
class QRadioButton;

namespace framemill::ui {

class ClockFields;
class Dialogs;
class ExportPreviewView;
class GroupedList;
class Label;
class Notice;

/// Asks what to export of a feed's results, how and where to.
class ExportPanel : public QWidget {
    Q_OBJECT
public:
    /// `feed` and `dialogs` must outlive it.
    ExportPanel(ResultFeed& feed, Dialogs& dialogs);

    /// What the user was looking at, so that the export has its numbers or says that it has not.
    enum class Origin { Pictures, Objects, FilteredObjects };
    void startFrom(Origin origin);

signals:
    void accepted(const framemill::results::ExportRequest& request);
    void cancelled();
    void clocksStored();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeOptions();
    const results::ExportFormat& format() const;
    bool tellsTimes() const;
    size_t formatIndex() const;
    results::ExportRequest request() const;
    void refresh();
    void refreshPreview();
    void findObstacles();
    void showObstacles(std::vector<std::string> obstacles);
    /// Why the chosen format cannot work; empty if it can, or until that is known.
    QString obstacleOf(size_t format) const;
    QString obstacle() const { return obstacleOf(formatIndex()); }
    void chooseDestination();
    void accept();

    ResultFeed& m_feed;
    Dialogs& m_dialogs;
    /// Empty for a free name in the job's output folder.
    std::filesystem::path m_chosen;
    /// By format.
    std::vector<std::string> m_obstacles;

    GroupedList* m_formats;
    Label* m_title;
    Label* m_description;
    Label* m_obstacle;
    Notice* m_difference;
    QRadioButton* m_all;
    QRadioButton* m_filtered;
    Label* m_scope;
    QCheckBox* m_captureColumns;
    QCheckBox* m_links;
    QCheckBox* m_boxesOnly;
    QComboBox* m_interval;
    QComboBox* m_language;
    ClockFields* m_clocks;
    Label* m_destination;
    ExportPreviewView* m_preview;
    QAction* m_start = nullptr;
    BackgroundTask m_checking;
};

}  // namespace framemill::ui
