#pragma once

// A command is one QAction, which its button, menu item and key share.

#include <QAction>
#include <QPushButton>
#include <functional>

namespace framemill::ui {

struct ActionSpec {
    /// The objectName of the action and of its buttons, by which tests find them.
    const char* name;
    QString text;
    /// A file of resources/icons, less `.svg`; may be empty.
    QString icon;
    QKeySequence shortcut;
};

/// `owner` owns it. Its key works while `owner` is visible.
QAction* makeAction(QWidget* owner, const ActionSpec& spec, std::function<void()> triggered);

/// Disables the action and has its tool tip say why; an empty reason enables it.
void disableBecause(QAction* action, const QString& reason);

enum class ButtonLook { Normal, Primary, Flat, IconOnly };

/// Follows its action's text, icon and state. A page shows one primary button at most.
class ActionButton : public QPushButton {
    Q_OBJECT
public:
    explicit ActionButton(QAction* action, ButtonLook look = ButtonLook::Normal);
    void setLook(ButtonLook look);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void followAction();

    QAction* m_action;
    ButtonLook m_look;
};

}  // namespace framemill::ui
