#pragma once

#include <vector>

#include "engine/models/library/catalogue.h"
#include "ui/base/background.h"
#include "ui/shell/page.h"

class QScrollArea;
class QStackedWidget;

namespace framemill::ui {

class GroupedList;
class ModelIntake;

/// The models that jobs can use, and those that can be downloaded.
class ModelsPage : public Page {
    Q_OBJECT
public:
    explicit ModelsPage(Shell& shell);

    bool takeDropped(const std::filesystem::path& path) override;
    bool mayClose() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Listed {
        /// Of its row.
        QString key;
        /// One of the preferences' folders; empty for the library.
        std::filesystem::path folder;
        models::ModelReport report;
    };
    struct Listing {
        std::vector<Listed> models;
        std::vector<models::RemoteModel> catalogue;
    };

    static Listing listModels(const std::filesystem::path& dataFolder,
                              const std::vector<std::filesystem::path>& folders);

    void addCommands();
    void refresh();
    void showListing(Listing listing);
    void showGpuObstacle(const QString& key, const std::optional<std::string>& obstacle);
    void showRows();
    void showCurrent();
    /// Null for a row of the catalogue, and for none.
    const Listed* current() const;
    ModelIntake* intake();
    void remove(const std::string& id);

    Listing m_listing;
    /// The row to choose once it is listed.
    QString m_wantedKey;
    GroupedList* m_list;
    QStackedWidget* m_side;
    QWidget* m_dropHint = nullptr;
    QScrollArea* m_details;
    ModelIntake* m_intake;
    QAction* m_try = nullptr;
    QAction* m_copyId = nullptr;
    QAction* m_change = nullptr;
    QAction* m_reveal = nullptr;
    QAction* m_remove = nullptr;
    BackgroundTask m_reading;
};

}  // namespace framemill::ui
