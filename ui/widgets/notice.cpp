#include "ui/widgets/notice.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>
#include <algorithm>
#include <array>

#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

struct ToneLook {
    const char* icon;
    Token color;
};

/// In the order of Tone.
constexpr std::array<ToneLook, 5> toneLooks{{{"info", Token::Accent},
                                             {"advice", Token::Warning},
                                             {"done", Token::Success},
                                             {"warning", Token::Warning},
                                             {"failed", Token::Danger}}};

}  // namespace

Notice::Notice()
    : m_icon(new IconLabel),
      m_heading((new Label({}, TextStyle::Strong))->wrapped()),
      m_message((new Label)->wrapped()),
      m_row(new QHBoxLayout(this)),
      m_buttons(new QWidget) {
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    new QHBoxLayout(m_buttons);
    m_buttons->layout()->setContentsMargins(0, spacing::tiny, 0, 0);
    auto* column = new QVBoxLayout;
    column->setSpacing(spacing::tiny);
    column->addWidget(m_heading);
    column->addWidget(m_message);
    column->addWidget(m_buttons, 0, Qt::AlignLeft);
    m_row->setContentsMargins(spacing::medium, spacing::medium, spacing::medium, spacing::medium);
    m_row->addWidget(m_icon, 0, Qt::AlignTop);
    m_row->addLayout(column, 1);
    hide();
}

void Notice::say(Tone tone, const QString& heading, const QString& message,
                 const std::vector<Remedy>& remedies) {
    const QString before = isHidden() ? QString() : text();
    m_color = toneLooks.at(size_t(tone)).color;
    m_icon->setIcon(toneLooks.at(size_t(tone)).icon, m_color);
    for (const auto& [label, words] :
         {std::pair(m_heading, heading), std::pair(m_message, translatedMessage(message))}) {
        label->setText(words);
        label->setHidden(words.isEmpty());
    }
    std::vector<Remedy> all = remedies;
    if (tone == Tone::Danger)
        all.push_back(
            {"copyDetails", tr("Copy details"), [this] { QGuiApplication::clipboard()->setText(text()); }});
    setRemedies(all);
    setAccessibleName(text());
    if (parentWidget()) show();
    update();
    QAccessibleAnnouncementEvent announcement(this, text());
    if (text() != before) QAccessible::updateAccessibility(&announcement);
}

OnTrouble Notice::troubleHandler(const QString& heading) {
    return [this, heading](const Trouble& trouble) { say(Tone::Danger, heading, trouble.message); };
}

void Notice::makeDismissible() {
    QAction* dismiss = makeAction(this, {"dismiss", tr("Dismiss"), "close"}, [this] { hide(); });
    auto* button = new ActionButton(dismiss, ButtonLook::IconOnly);
    button->setFixedSize(scaled(20), scaled(20));
    m_row->addWidget(button, 0, Qt::AlignTop);
}

QString Notice::text() const {
    return (m_heading->text() + '\n' + m_message->text()).trimmed();
}

void Notice::setRemedies(const std::vector<Remedy>& remedies) {
    // Saying the same again keeps the buttons, one of which may have the focus.
    const bool areSame = std::ranges::equal(remedies, m_remedies, [](const Remedy& now, const Remedy& was) {
        return now.text == was.text && std::string_view(now.name) == was.name;
    });
    m_remedies = remedies;
    m_buttons->setHidden(remedies.empty());
    if (areSame) return;
    for (QPushButton* old : m_buttons->findChildren<QPushButton*>()) {
        old->hide();
        old->deleteLater();  // It may be the one whose click led here.
    }
    for (size_t index = 0; index < remedies.size(); ++index) {
        auto* button = new QPushButton(withoutMnemonic(remedies[index].text));
        button->setObjectName(remedies[index].name);
        connect(button, &QPushButton::clicked, this,
                [this, index] { std::function(m_remedies.at(index).apply)(); });
        m_buttons->layout()->addWidget(button);
    }
}

void Notice::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    paintPanel(painter, rect(), tintOf(m_color, 0.08), tintOf(m_color, 0.35));
}

}  // namespace framemill::ui
