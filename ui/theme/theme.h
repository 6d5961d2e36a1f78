#pragma once

// The look of the window: colours, sizes and type. Ask for a colour when painting, and never keep it, so that
// a change of theme needs only a repaint.

#include <QColor>
#include <QFont>

namespace framemill::ui {

enum class Appearance { System, Light, Dark };

/// Text and status colours have a contrast of at least 5:1 on the three backgrounds, `Outline` of 3:1.
/// Text on `Accent` is `Surface`.
enum class Token {
    Window,
    Surface,
    Selection,
    Divider,
    Outline,
    Text,
    Muted,
    Accent,
    Success,
    Warning,
    Danger
};

enum class TextStyle { Body, Strong, Caption, Section, Title, Code };

/// Sets the application's style and palette.
void applyTheme(Appearance appearance);
bool isDarkTheme();

QColor colorOf(Token token);
/// `amount` of `token` over `background`, for tints and hovering.
QColor tintOf(Token token, double amount, Token background = Token::Surface);
/// The same for a class in every view and theme. It is bright, to be drawn over pictures with a dark halo.
QColor classColor(const QString& className);

/// Digits are all of one width, so that figures do not jitter as they count.
QFont fontOf(TextStyle style);

/// A length that was designed for a font of 13 pixels, at the user's font.
int scaled(int pixels);

namespace spacing {
constexpr int tiny = 4;
constexpr int small = 8;
constexpr int medium = 12;
constexpr int large = 16;
constexpr int page = 24;
}  // namespace spacing

constexpr int cornerRadius = 6;
inline int controlHeight() {
    return scaled(32);
}

}  // namespace framemill::ui
