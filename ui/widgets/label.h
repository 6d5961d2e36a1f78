#pragma once

#include <QLabel>

#include "ui/theme/theme.h"

namespace framemill::ui {

/// Plain text in one of the theme's styles and colours. Use it in place of QLabel, which would take a file's
/// name for markup.
class Label : public QLabel {
    Q_OBJECT
public:
    explicit Label(const QString& text = {}, TextStyle style = TextStyle::Body, Token color = Token::Text);

    void setColor(Token color);
    /// These give the label itself. Where it is too narrow, the first breaks lines and the second shortens
    /// the text, which it then shows whole as a tool tip.
    Label* wrapped();
    Label* elided(Qt::TextElideMode mode = Qt::ElideRight);
    bool isElided() const { return m_elision != Qt::ElideNone; }

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Token m_color;
    Qt::TextElideMode m_elision = Qt::ElideNone;
};

/// One of the theme's icons, as decoration beside a text that says the same.
class IconLabel : public QWidget {
public:
    explicit IconLabel(int side = 16);
    void setIcon(const QString& name, Token color);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon m_icon;
};

}  // namespace framemill::ui
