#include "ui/widgets/label.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include "ui/base/text.h"
#include "ui/theme/icons.h"

namespace framemill::ui {

Label::Label(const QString& text, TextStyle style, Token color) : m_color(color) {
    setTextFormat(Qt::PlainText);
    setText(text);
    setFont(fontOf(style));
    setColor(color);
}

void Label::setColor(Token color) {
    m_color = color;
    if (palette().color(QPalette::Active, QPalette::WindowText) == colorOf(color) &&
        testAttribute(Qt::WA_SetPalette))
        return;
    // Only this role is set, so that a new theme still reaches the label through the others.
    QPalette own;
    own.setColor(QPalette::Active, QPalette::WindowText, colorOf(color));
    own.setColor(QPalette::Inactive, QPalette::WindowText, colorOf(color));
    setPalette(own);
}

Label* Label::wrapped() {
    setWordWrap(true);
    return this;
}

Label* Label::elided(Qt::TextElideMode mode) {
    m_elision = mode;
    return this;
}

QSize Label::minimumSizeHint() const {
    const QSize size = QLabel::minimumSizeHint();
    // A long path has nowhere to break, and must not widen the window.
    return isElided() || wordWrap() ? size.boundedTo({scaled(48), size.height()}) : size;
}

bool Label::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) setColor(m_color);
    if (event->type() == QEvent::ToolTip && isElided() && sizeHint().width() > width()) {
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainToolTip(text()), this);
        return true;
    }
    return QLabel::event(event);
}

void Label::paintEvent(QPaintEvent* event) {
    if (!isElided() || sizeHint().width() <= width()) return QLabel::paintEvent(event);
    QPainter painter(this);
    painter.drawText(contentsRect(), int(alignment()) | Qt::TextSingleLine,
                     fontMetrics().elidedText(text(), m_elision, contentsRect().width()));
}

IconLabel::IconLabel(int side) {
    setFixedSize(scaled(side), scaled(side));
}

void IconLabel::setIcon(const QString& name, Token color) {
    m_icon = iconOf(name, color);
    update();
}

void IconLabel::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

}  // namespace framemill::ui
