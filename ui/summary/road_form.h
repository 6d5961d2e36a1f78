#pragma once

#include <QWidget>
#include <array>

#include "ui/objects/object_feed.h"

class QCheckBox;
class QDoubleSpinBox;
class QVBoxLayout;

namespace framemill::ui {

class TrackView;

/// The names of a video's lines, directions and zones, and the distances for its speeds.
class RoadForm : public QWidget {
    Q_OBJECT
public:
    /// Both must outlive it.
    RoadForm(ObjectFeed& feed, TrackView& view);

private:
    /// A name in the setup.
    using NameIn = std::function<std::string&(objects::Setup&)>;

    QWidget* makeDistances();
    void showShapes();
    void addShapeRow(bool isLine, size_t part);
    QWidget* makeNameField(const char* name, const QString& label, const NameIn& nameIn);
    void showRoad();
    void storeDistances();

    ObjectFeed& m_feed;
    TrackView& m_view;
    QVBoxLayout* m_rows;
    /// The lines (true) and zones that have a row, by their places in the setup.
    std::vector<std::pair<bool, size_t>> m_shown;
    /// Each fills one field from the setup.
    std::vector<std::function<void(objects::Setup&)>> m_fillers;
    bool m_isStoring = false;
    QWidget* m_distances = nullptr;
    QAction* m_removeRoad = nullptr;
    QCheckBox* m_isRectangle = nullptr;
    /// AB, BC, CD, DA and AC.
    std::array<QDoubleSpinBox*, 5> m_metres{};
};

}  // namespace framemill::ui
