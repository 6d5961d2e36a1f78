#pragma once

#include <QWidget>

#include "ui/results/scene.h"
#include "ui/results/serial_task.h"

class QPlainTextEdit;
class QScrollArea;

namespace framemill::ui {

class ClassListView;
class Label;
class PredictionModel;

/// A scene's predictions as a list, under the row's outputs that are numbers.
class PredictionPanel : public QWidget {
    Q_OBJECT
public:
    PredictionPanel();

    /// It may be null.
    void showScene(const std::shared_ptr<const Scene>& scene);
    /// By its place in Scene::predictions; -1 for none.
    void choose(int prediction);

signals:
    void chosen(int prediction);
    /// In the picture's pixels.
    void zoomRequested(const QRectF& box);

private:
    void describe(int place);

    PredictionModel* m_model;
    ClassListView* m_list;
    Label* m_numbers;
    QScrollArea* m_numbersArea;
    Label* m_description;
};

/// A scene's row as the job wrote it, whatever the filter.
class RowPanel : public QWidget {
    Q_OBJECT
public:
    RowPanel();

    /// It may be null.
    void showScene(const std::shared_ptr<const Scene>& scene);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void fill();

    std::shared_ptr<const Scene> m_scene;
    QPlainTextEdit* m_text;
    SerialTask m_indenting;
};

}  // namespace framemill::ui
