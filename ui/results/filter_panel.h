#pragma once

#include <QWidget>

#include "ui/results/result_feed.h"
#include "ui/results/scene.h"

class QCheckBox;
class QComboBox;
class QGridLayout;

namespace framemill::ui {

class BarSlider;
class ClassModel;
class Label;

/// Edits a feed's query, and chooses what is drawn.
class FilterPanel : public QWidget {
    Q_OBJECT
public:
    /// `feed` must outlive it.
    explicit FilterPanel(ResultFeed& feed);

    Layers layers() const;
    /// Hides or shows all that is drawn.
    QAction* overlaysAction() const { return m_overlays; }
    QAction* clearAction() const { return m_clear; }

signals:
    void layersChanged();

private:
    QWidget* makeOutputSection();
    QWidget* makeClassSection();
    QWidget* makeConfidenceSection();
    QWidget* makeLayerSection();
    void changeQuery(const std::function<void(results::ResultQuery&)>& change);
    void toggleAllClasses();

    void followFeed();
    void showOutputs(const results::Selection& selection);
    void showConfidence(const results::Selection& selection);
    void showLayers(const results::ResultIndex::Output& output);

    ResultFeed& m_feed;
    QAction* m_overlays;
    QAction* m_clear;
    QAction* m_allClasses = nullptr;
    QComboBox* m_outputs = nullptr;
    ClassModel* m_classes = nullptr;
    BarSlider* m_confidence = nullptr;
    Label* m_percent = nullptr;
    Label* m_threshold = nullptr;
    QCheckBox* m_boxes = nullptr;
    QCheckBox* m_labels = nullptr;
    QCheckBox* m_masks = nullptr;
    QCheckBox* m_keypoints = nullptr;
    QCheckBox* m_slices = nullptr;
    QCheckBox* m_tracks = nullptr;
    QGridLayout* m_layerGrid = nullptr;
};

}  // namespace framemill::ui
