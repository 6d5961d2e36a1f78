#pragma once

#include <QWidget>

#include "ui/objects/object_feed.h"
#include "ui/results/result_feed.h"
#include "ui/results/scene.h"

class QComboBox;
class QHBoxLayout;

namespace framemill::ui {

class CorrectionBar;
class Label;
class Notice;
class SceneView;
class VideoControls;

/// One image or video of a feed, large. Left and Right go to the next image or frame, Up and Down to the next
/// input, and Space plays.
class Viewer : public QWidget {
    Q_OBJECT
public:
    /// The feeds must outlive it.
    Viewer(ResultFeed& feed, ObjectFeed& objectFeed, QAction* overlays, QAction* locateInput);

    /// It goes on showing this input if the query comes to leave it out. An empty name lets go of it.
    void showInput(const std::string& name);
    /// At one of its rows, close to `box` unless that is empty.
    void showObject(const std::string& name, int row, const QRectF& box);
    /// Ends the drawing of a box. False if there is none.
    bool cancelDrawing();
    /// By its place in Scene::predictions; -1 for none.
    void choose(int prediction);
    const std::string& input() const { return m_name; }
    void setLayers(const Layers& layers);
    SceneView* view() const { return m_view; }

signals:
    void inputChanged();
    void revealWanted(const std::filesystem::path& file);
    /// It may be null.
    void sceneChanged(const std::shared_ptr<const framemill::ui::Scene>& scene);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QHBoxLayout* makeToolBar(QAction* overlays);
    void followFeed();
    void step(int entries);
    void load();
    void showScene(const std::shared_ptr<const Scene>& scene);
    void showWantedBox();
    void showSavedImages(const results::ResultRow& row);
    void showFault(const Scene& scene);
    void applyLayers();
    std::string savedImage() const;

    ResultFeed& m_feed;
    ObjectFeed& m_objects;
    QAction* m_locateInput;
    std::string m_name;
    std::shared_ptr<const results::IndexedInput> m_input;
    Layers m_layers;
    /// To come close to, once its scene is there.
    QRectF m_wantedBox;

    /// What a scene is made from.
    struct Ingredients {
        int64_t frame = -1;
        std::string savedImage;
        int64_t rowOffset = -1;
        results::ResultQuery query;
        /// ObjectFeed::revision().
        int64_t revision = 0;

        bool operator==(const Ingredients&) const = default;
    };
    Ingredients m_requested;
    Ingredients m_shown;

    QAction* m_previous = nullptr;
    QAction* m_next = nullptr;
    QAction* m_savedVideo = nullptr;
    Label* m_title;
    Label* m_facts;
    QComboBox* m_source;
    Notice* m_notice;
    SceneView* m_view;
    VideoControls* m_controls;
    CorrectionBar* m_corrections;
    SerialTask m_loading;
};

}  // namespace framemill::ui
