#pragma once

#include <QWidget>

class QAction;
class QLineEdit;

namespace framemill::inline workflow {
struct BlockType;
}

namespace framemill::ui {

class GroupedList;
class Label;

/// The newest version of each block, by family, with a search.
class BlockPicker : public QWidget {
    Q_OBJECT
public:
    BlockPicker();

    /// Clears the search and gives it the focus.
    void begin();

signals:
    void picked(const framemill::BlockType& block);
    void cancelled();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void search();
    void showCurrent();
    void pick();

    QLineEdit* m_search;
    GroupedList* m_list;
    Label* m_help;
    QAction* m_add;
};

}  // namespace framemill::ui
