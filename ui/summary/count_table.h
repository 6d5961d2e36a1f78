#pragma once

#include "ui/summary/summary_counts.h"
#include "ui/widgets/containers.h"

class QComboBox;
class QTableView;

namespace framemill::ui {

class CountModel;

/// The counts by any two things, with their sums.
class CountTable : public Card {
    Q_OBJECT
public:
    CountTable();

    void showCounts(const SharedCounts& counts);
    const TableWish& wish() const { return m_wish; }
    void forgetWish() { m_wish = {}; }

signals:
    void wishChanged();
    void chosen(const framemill::ui::ObjectChoice& choice);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void makeChoices();
    void makeView();
    void fitColumns();

    TableWish m_wish;
    CountModel* m_model;
    QComboBox* m_rows = nullptr;
    QComboBox* m_columns = nullptr;
    QComboBox* m_interval = nullptr;
    QTableView* m_view = nullptr;
    Label* m_note;
};

}  // namespace framemill::ui
