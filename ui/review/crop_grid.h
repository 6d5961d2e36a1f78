#pragma once

#include <QListView>

#include "ui/review/crops.h"

namespace framemill::ui {

class ReviewModel;

/// A model's items as crops with their verdicts, of which any number can be selected.
class CropGrid : public QListView {
    Q_OBJECT
public:
    /// `model` must outlive it.
    explicit CropGrid(ReviewModel& model);

    /// See Crops::find().
    const QImage* cropAt(int row) const;
    /// Selects it alone, and has Shift select from there.
    void goTo(int row);
    void forgetCrops() { m_crops.forget(); }
    /// Whole pictures need larger cells than objects do.
    void fitCells();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    /// Letters and digits are verdicts.
    void keyboardSearch(const QString& /*search*/) override {}

private:
    bool showsPictures() const;

    ReviewModel& m_model;
    Crops m_crops;
    int m_columns = 1;
};

}  // namespace framemill::ui
