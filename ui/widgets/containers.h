#pragma once

#include <QBoxLayout>
#include <QWidget>

class QAbstractItemView;
class QAction;
class QScrollArea;

namespace framemill::ui {

class Label;

/// A rounded surface, with a heading if `title` is not empty.
class Card : public QWidget {
    Q_OBJECT
public:
    explicit Card(const QString& title = {});
    /// A card that one list, tree or table fills from edge to edge.
    static Card* around(QAbstractItemView* view);

    QVBoxLayout* body() const { return m_body; }
    /// For what goes at the right of the title.
    QHBoxLayout* header() const { return m_header; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QVBoxLayout* m_body;
    QHBoxLayout* m_header;
};

/// A heading that opens and closes; its owner shows or hides what is beneath it. It starts closed.
class Disclosure : public QWidget {
    Q_OBJECT
public:
    /// `name` is the objectName of the heading's button.
    Disclosure(const char* name, const QString& title);
    bool isOpen() const { return m_isOpen; }

signals:
    void toggled();

private:
    bool m_isOpen = false;
};

/// What an empty view shows: an icon, one sentence and, unless `action` is null, one thing to do.
class EmptyState : public QWidget {
    Q_OBJECT
public:
    EmptyState(const QString& icon, const QString& sentence, QAction* action = nullptr);
    void setSentence(const QString& sentence);

private:
    Label* m_sentence;
};

/// Scrolls `content` up and down where the window is too low for it. Has no frame or background of its own.
QScrollArea* scrolling(QWidget* content);

}  // namespace framemill::ui
