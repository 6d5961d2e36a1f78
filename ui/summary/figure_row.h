#pragma once

#include <QWidget>

#include "ui/summary/summary_counts.h"

namespace framemill::ui {

class FigureButton;

/// The few numbers that a user takes away, large. Each is a button, named "figure0" and so on.
class FigureRow : public QWidget {
    Q_OBJECT
public:
    FigureRow();
    void showCounts(const SharedCounts& counts);

    struct Figure {
        QString number;
        QString caption;
        /// Without a set, it leads nowhere.
        ObjectChoice choice;
        /// Of a class; otherwise invalid.
        QColor color;
    };

signals:
    void chosen(const framemill::ui::ObjectChoice& choice);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    static std::vector<Figure> figuresOf(const SharedCounts& counts);
    void placeButtons();

    std::vector<Figure> m_figures;
    std::vector<FigureButton*> m_buttons;
};

}  // namespace framemill::ui
