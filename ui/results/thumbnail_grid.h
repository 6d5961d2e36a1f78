#pragma once

#include <QListView>

#include "ui/results/thumbnails.h"

namespace framemill::ui {

class EntryModel;

/// A selection's entries as thumbnails: a grid with captions, or one row beneath the viewer.
class ThumbnailGrid : public QListView {
    Q_OBJECT
public:
    ThumbnailGrid();

    /// The current entry stays the same input, wherever that now is. `selection` may be null.
    void showSelection(const std::shared_ptr<const results::Selection>& selection);
    void setLayers(const Layers& layers) { m_thumbnails.setLayers(layers); }
    void setStrip(bool isStrip);
    bool isStrip() const { return !isWrapping(); }

    /// Selects it if it is among the entries.
    void setCurrentInput(const std::string& name);
    const Thumbnail* thumbnailAt(int place) const;

signals:
    /// By Enter or a click.
    void opened(const std::string& input);
    /// A thumbnail's file is not where it was.
    void missedFile();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitCells();

    Thumbnails m_thumbnails;
    EntryModel* m_model;
    int m_columns = 1;
};

}  // namespace framemill::ui
