#pragma once

#include <QWidget>

#include "ui/objects/object_feed.h"

class QLineEdit;
class QListWidget;

namespace framemill::ui {

/// Has several classes counted under one name.
class ClassMerger : public QWidget {
    Q_OBJECT
public:
    /// `feed` must outlive it.
    explicit ClassMerger(ObjectFeed& feed);

private:
    void showClasses();
    void refreshActions();
    std::vector<std::string> tickedClasses() const;
    /// An empty name separates them again.
    void merge(const std::string& name);

    ObjectFeed& m_feed;
    /// Those of the list.
    std::vector<std::string> m_classes;
    QListWidget* m_list;
    QLineEdit* m_name;
    QAction* m_merge;
    QAction* m_separate;
};

}  // namespace framemill::ui
