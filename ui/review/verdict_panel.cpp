#include "ui/review/verdict_panel.h"

#include <QPainter>
#include <QScrollArea>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/objects/object_words.h"
#include "ui/shell/dialogs.h"
#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

/// A command with its key at the right, so that one learns the keys by looking. An action whose data is a
/// colour has that for its icon.
class KeyButton : public ActionButton {
public:
    explicit KeyButton(QAction* action) : ActionButton(action, ButtonLook::Flat), m_command(action) {
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        setAttribute(Qt::WA_Hover);
        // A click leaves the arrows to the grid.
        setFocusPolicy(Qt::TabFocus);
    }

    QSize sizeHint() const override { return {scaled(120), scaled(28)}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        if (underMouse() && isEnabled())
            paintPanel(painter, rect(), tintOf(Token::Text, isDown() ? 0.12 : 0.06));
        if (hasFocus()) paintFocusRing(painter, rect());
        painter.setOpacity(isEnabled() ? 1 : 0.45);
        const QRect symbol(spacing::small, (height() - scaled(16)) / 2, scaled(16), scaled(16));
        if (const auto color = m_command->data().value<QColor>(); color.isValid())
            paintPanel(painter, symbol.adjusted(3, 3, -3, -3), color, color.darker(130), 3);
        else
            icon().paint(&painter, symbol);
        const QString keys = m_command->data().typeId() == QMetaType::QString
                                 ? m_command->data().toString()
                                 : m_command->shortcut().toString(QKeySequence::NativeText);
        QRect cap(0, (height() - scaled(20)) / 2,
                  std::max(QFontMetrics(fontOf(TextStyle::Caption)).horizontalAdvance(keys) + 10, scaled(20)),
                  scaled(20));
        cap.moveRight(width() - spacing::small);
        paintPanel(painter, cap, colorOf(Token::Window), colorOf(Token::Divider), 4);
        paintText(painter, cap, keys, TextStyle::Caption, Token::Muted, Qt::AlignHCenter);
        paintText(painter,
                  QRect(QPoint(symbol.right() + spacing::small, 0), QPoint(cap.left() - 4, height() - 1)),
                  m_command->iconText());
    }

private:
    const QAction* m_command;
};

}  // namespace

VerdictPanel::VerdictPanel(ObjectFeed& feed, Dialogs& dialogs)
    : m_feed(feed),
      m_dialogs(dialogs),
      m_selected((new Label({}, TextStyle::Strong))->elided()),
      m_classHeading(new Label(tr("It is really a"), TextStyle::Caption, Token::Muted)),
      m_checked((new Label({}, TextStyle::Strong))->wrapped()),
      m_estimates(captionLabel()) {
    using results::Verdict;
    auto* commands = new QWidget;
    m_commands = new QVBoxLayout(commands);
    m_commands->setContentsMargins({});
    m_commands->setSpacing(0);
    m_right =
        addCommand({"markRight", tr("Right"), {}, Qt::Key_Y}, [this] { emit judged(Verdict::Right, {}); });
    m_right->setIcon(iconOf("check", Token::Success));
    m_wrong =
        addCommand({"markWrong", tr("Wrong"), {}, Qt::Key_N}, [this] { emit judged(Verdict::Wrong, {}); });
    m_wrong->setIcon(iconOf("close", Token::Danger));
    m_reset = addCommand({"markUnchecked", tr("Unchecked"), "minus", Qt::Key_U},
                         [this] { emit judged(Verdict::Unchecked, {}); });
    // Enter is the grid's own key: as a shortcut, it would be taken from every other control.
    m_open = addCommand({"openInPicture", tr("See in its picture"), "image"}, [this] { emit openWanted(); });
    m_open->setData(QString("Enter"));
    m_undo = addCommand({"undoVerdict", tr("Undo"), "undo", QKeySequence::Undo}, [this] { m_feed.undo(); });
    m_commands->addWidget(m_classHeading);
    for (size_t place = 0; place < 9; ++place)
        m_classActions.push_back(addCommand({"markClass", {}, {}, Qt::Key(Qt::Key_1 + place)}, [this, place] {
            emit judged(Verdict::Right, m_classes.at(place));
        }));
    m_otherClass =
        addCommand({"markOtherClass", tr("Another class…"), "edit", Qt::Key_C}, [this] { askForClass(); });
    m_commands->addStretch(1);

    setFixedWidth(scaled(232));
    m_checked->setObjectName("checkedCount");
    for (Label* label : {m_selected, m_checked, m_estimates})
        label->setContentsMargins(spacing::small, 0, spacing::small, 0);
    m_classHeading->setContentsMargins(spacing::small, spacing::medium, 0, spacing::tiny);
    body()->setContentsMargins(spacing::small, spacing::medium, spacing::small, spacing::medium);
    body()->setSpacing(spacing::small);
    body()->addWidget(m_selected);
    body()->addWidget(scrolling(commands), 1);
    body()->addWidget(divider(Qt::Horizontal));
    body()->addWidget(m_checked);
    body()->addWidget(m_estimates);
    connect(&feed, &ObjectFeed::opened, this, [this] {
        m_classes.clear();
        showClasses();
    });
    connect(&feed, &ObjectFeed::changed, this, &VerdictPanel::refreshActions);
    showClasses();
    setSelected(0);
}

QAction* VerdictPanel::addCommand(const ActionSpec& spec, std::function<void()> triggered) {
    QAction* action = makeAction(this, spec, std::move(triggered));
    m_commands->addWidget(new KeyButton(action));
    return action;
}

void VerdictPanel::showList(const ReviewList& list) {
    for (const std::string& name : list.classes)
        if (m_classes.size() < m_classActions.size() && std::ranges::count(m_classes, name) == 0)
            m_classes.push_back(name);
    m_isOfPictures = !list.items.empty() && list.items.front().object < 0;
    m_right->setText(m_isOfPictures ? tr("Nothing is missing") : tr("Right"));
    m_wrong->setVisible(!m_isOfPictures);
    m_checked->setText(m_isOfPictures
                           ? tr("%1 of %2 pictures checked")
                                 .arg(countText(list.trust.checkedPictures), countText(list.trust.pictures))
                           : ObjectWords::checked(list.trust));
    m_estimates->setText(ObjectWords::estimates(list.trust));
    showClasses();
}

void VerdictPanel::showClasses() {
    for (size_t place = 0; place < m_classActions.size(); ++place) {
        m_classActions[place]->setVisible(place < m_classes.size() && !m_isOfPictures);
        if (place >= m_classes.size()) continue;
        const QString name = toQString(m_classes[place]);
        m_classActions[place]->setText(withoutMnemonic(name));
        m_classActions[place]->setIconText(name);
        m_classActions[place]->setData(classColor(name));
    }
    m_classHeading->setVisible(!m_isOfPictures);
    m_otherClass->setVisible(!m_isOfPictures);
}

void VerdictPanel::setSelected(int count) {
    m_selectedCount = count;
    m_selected->setText(tr("%Ln selected", nullptr, count));
    refreshActions();
}

void VerdictPanel::refreshActions() {
    const QString reason = m_selectedCount > 0 ? QString() : tr("Select something first.");
    for (QAction* action : {m_right, m_wrong, m_reset, m_open, m_otherClass}) disableBecause(action, reason);
    for (QAction* action : m_classActions) disableBecause(action, reason);
    disableBecause(m_undo, m_feed.canUndo() ? QString() : tr("There is nothing to undo."));
}

void VerdictPanel::askForClass() {
    const QString name = m_dialogs.askForText(tr("The right class"), {}).value_or(QString()).trimmed();
    if (!name.isEmpty()) emit judged(results::Verdict::Right, name.toStdString());
}

}  // namespace framemill::ui
