#pragma once

#include <QWidget>

#include "ui/objects/object_feed.h"
#include "ui/results/scene.h"

class QComboBox;

namespace framemill::ui {

class SceneView;

/// Adds, moves and deletes the boxes of the viewer's picture, and marks it as checked.
class CorrectionBar : public QWidget {
    Q_OBJECT
public:
    /// Both must outlive it.
    CorrectionBar(ObjectFeed& feed, SceneView& view);

    /// After the view has got another scene.
    void followScene();
    /// Gives a prediction of the scene its handles; -1 takes them away.
    void choose(int prediction);
    /// Ends a drawing. False if there is none.
    bool cancelDrawing();

private:
    /// An input and a frame.
    using Place = std::pair<std::string, std::optional<int64_t>>;

    void showClasses();
    void setBox(const std::optional<Box>& box);
    void beginBox();
    void takeEdit(const Shape& shape);
    void deleteBox();
    void markChecked(bool isChecked);
    QString whyLocked() const;
    void refreshActions();

    ObjectFeed& m_feed;
    SceneView& m_view;
    Place m_place;
    /// The one with handles, which is ahead of the scene while it is being stored.
    std::optional<Box> m_box;
    QComboBox* m_class;
    QAction* m_add;
    QAction* m_delete;
    QAction* m_checked;
    QAction* m_undo;
};

}  // namespace framemill::ui
