#include "ui/widgets/actions.h"

#include <QKeyEvent>

#include "ui/base/text.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/icons.h"

namespace framemill::ui {
namespace {

constexpr const char* iconProperty = "iconName";
constexpr const char* reasonProperty = "whyDisabled";

}  // namespace

QAction* makeAction(QWidget* owner, const ActionSpec& spec, std::function<void()> triggered) {
    auto* action = new QAction(spec.text, owner);
    action->setObjectName(spec.name);
    action->setShortcut(spec.shortcut);
    if (!spec.icon.isEmpty()) {
        action->setProperty(iconProperty, spec.icon);
        action->setIcon(iconOf(spec.icon));
    }
    owner->addAction(action);
    QObject::connect(action, &QAction::triggered, owner, std::move(triggered));
    return action;
}

void disableBecause(QAction* action, const QString& reason) {
    action->setProperty(reasonProperty, reason);
    action->setToolTip(plainToolTip(reason));
    action->setEnabled(reason.isEmpty());
}

ActionButton::ActionButton(QAction* action, ButtonLook look) : m_action(action), m_look(look) {
    setObjectName(action->objectName());
    setAutoDefault(false);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(this, &QPushButton::clicked, action, &QAction::trigger);
    connect(action, &QAction::changed, this, &ActionButton::followAction);
    followAction();
    if (!action->isVisible()) hide();
    connect(action, &QAction::visibleChanged, this, [this] { setVisible(m_action->isVisible()); });
}

void ActionButton::setLook(ButtonLook look) {
    if (std::exchange(m_look, look) != look) followAction();
}

void ActionButton::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && !event->modifiers().testFlag(Qt::ControlModifier)) return click();
    QPushButton::keyPressEvent(event);
}

void ActionButton::followAction() {
    const QString icon = m_action->property(iconProperty).toString();
    const QString reason = m_action->property(reasonProperty).toString();
    const QString keys = m_action->shortcut().toString(QKeySequence::NativeText);
    const bool isIconOnly = m_look == ButtonLook::IconOnly;
    setProperty(primaryProperty, m_look == ButtonLook::Primary);
    setFlat(isIconOnly || m_look == ButtonLook::Flat);
    setText(isIconOnly ? QString() : m_action->text());
    setIcon(m_look == ButtonLook::Primary && !icon.isEmpty() ? iconOf(icon, Token::Surface)
                                                             : m_action->icon());
    setAccessibleName(m_action->iconText());
    setAccessibleDescription(reason);
    setCheckable(m_action->isCheckable());
    setChecked(m_action->isChecked());
    setEnabled(m_action->isEnabled());
    const QString hint = keys.isEmpty() ? m_action->iconText() : m_action->iconText() + " (" + keys + ")";
    setToolTip(plainToolTip(!reason.isEmpty() || (!isIconOnly && keys.isEmpty()) ? reason : hint));
    update();
}

}  // namespace framemill::ui
