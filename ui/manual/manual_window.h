#pragma once

#include <QWidget>

class QLineEdit;

namespace framemill::ui {

class ManualView;

/// The manual has a window of its own, so that a guide can stand beside the page that it describes.
class ManualWindow : public QWidget {
    Q_OBJECT
public:
    /// Shows the one that `owner` has, or else a new one at the first page in the user's language.
    static void showFor(QWidget* owner);

private:
    explicit ManualWindow(QWidget* owner);

    /// Selects the first match from `position` on, or else the page's first.
    void findFrom(int position);

    ManualView* m_view;
    QLineEdit* m_search;
};

}  // namespace framemill::ui
