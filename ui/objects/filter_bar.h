#pragma once

#include <QWidget>

#include "ui/objects/object_feed.h"

class QComboBox;
class QHBoxLayout;
class QLineEdit;
class QSpinBox;

namespace framemill::ui {

class Label;

/// Edits a feed's filter. Several bars of one feed show the same.
class ObjectFilterBar : public QWidget {
    Q_OBJECT
public:
    /// `feed` must outlive it.
    explicit ObjectFilterBar(ObjectFeed& feed);

    /// Its first row, for the owner's controls at either end.
    QHBoxLayout* row() const { return m_row; }

private:
    QWidget* makeMore();
    void showChoices();
    void showFilter();
    void apply();

    ObjectFeed& m_feed;
    bool m_isApplying = false;
    QHBoxLayout* m_row;
    QComboBox* m_class;
    QComboBox* m_folder;
    QAction* m_showMore = nullptr;
    QAction* m_clear = nullptr;
    QLineEdit* m_name = nullptr;
    QLineEdit* m_from = nullptr;
    QLineEdit* m_until = nullptr;
    QSpinBox* m_lowest = nullptr;
    QSpinBox* m_highest = nullptr;
    Label* m_complaint = nullptr;
};

}  // namespace framemill::ui
