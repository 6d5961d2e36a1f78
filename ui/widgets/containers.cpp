#include "ui/widgets/containers.h"

#include <QAbstractItemView>
#include <QPainter>
#include <QScrollArea>

#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

Card::Card(const QString& title) : m_body(new QVBoxLayout(this)), m_header(new QHBoxLayout) {
    m_body->setContentsMargins(spacing::large, spacing::large, spacing::large, spacing::large);
    m_body->setSpacing(spacing::medium);
    m_body->addLayout(m_header);
    if (title.isEmpty()) return;
    setAccessibleName(title);
    m_header->addWidget(new Label(title, TextStyle::Section), 1);
}

Card* Card::around(QAbstractItemView* view) {
    auto* card = new Card;
    view->setFrameShape(QFrame::NoFrame);
    // The margins keep the view's square corners out of the card's round ones.
    card->body()->setContentsMargins(1, cornerRadius, 1, cornerRadius);
    card->body()->addWidget(view);
    return card;
}

void Card::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    paintPanel(painter, rect(), colorOf(Token::Surface), colorOf(Token::Divider), cornerRadius + 2);
}

Disclosure::Disclosure(const char* name, const QString& title) {
    auto* heading = new QPushButton(iconOf("chevron-right"), title);
    heading->setObjectName(name);
    heading->setFlat(true);
    heading->setFont(fontOf(TextStyle::Strong));
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(heading, 0, Qt::AlignLeft);
    const auto setOpen = [this, heading](bool isOpen) {
        m_isOpen = isOpen;
        heading->setIcon(iconOf(isOpen ? "chevron-down" : "chevron-right"));
        heading->setAccessibleDescription(isOpen ? tr("Expanded") : tr("Collapsed"));
        emit toggled();
    };
    setOpen(false);
    connect(heading, &QPushButton::clicked, this, [this, setOpen] { setOpen(!m_isOpen); });
}

EmptyState::EmptyState(const QString& icon, const QString& sentence, QAction* action)
    : m_sentence((new Label(sentence, TextStyle::Body, Token::Muted))->wrapped()) {
    auto* picture = new IconLabel(40);
    picture->setIcon(icon, Token::Outline);
    m_sentence->setAlignment(Qt::AlignCenter);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(spacing::page, spacing::large, spacing::page, spacing::large);
    layout->setSpacing(spacing::medium);
    layout->addStretch(2);
    layout->addWidget(picture, 0, Qt::AlignHCenter);
    layout->addWidget(m_sentence);
    if (action) layout->addWidget(new ActionButton(action), 0, Qt::AlignHCenter);
    layout->addStretch(3);
}

void EmptyState::setSentence(const QString& sentence) {
    m_sentence->setText(sentence);
}

QScrollArea* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(content);
    content->setAutoFillBackground(false);
    area->viewport()->setAutoFillBackground(false);
    return area;
}

}  // namespace framemill::ui
