#include "ui/theme/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QFontInfo>
#include <QPalette>
#include <QStyleHints>
#include <QToolTip>
#include <array>
#include <cmath>

#include "engine/results/class_colors.h"
#include "ui/theme/flat_style.h"

namespace framemill::ui {
namespace {

struct Shades {
    QRgb light, dark;
};

/// In the order of Token.
constexpr std::array<Shades, 11> tokens{{
    {0xF4F5F7, 0x15171B},
    {0xFFFFFF, 0x1F2228},
    {0xE3ECFC, 0x23334F},
    {0xDDE0E5, 0x32363E},
    {0x7C8492, 0x7A8391},
    {0x1A1D23, 0xE9EBEF},
    {0x575F6C, 0xA3ABB8},
    {0x1F5BCC, 0x82B1FF},
    {0x176E3B, 0x5FCF8B},
    {0x8A5300, 0xF0B44C},
    {0xB8261F, 0xFF8F87},
}};

Appearance chosenAppearance = Appearance::System;
bool isDark = false;

QPalette themedPalette() {
    QPalette palette(colorOf(Token::Surface), colorOf(Token::Window));
    const auto set = [&](Token token, std::initializer_list<QPalette::ColorRole> roles) {
        for (const QPalette::ColorRole role : roles) palette.setColor(role, colorOf(token));
    };
    set(Token::Surface, {QPalette::Base, QPalette::Button, QPalette::ToolTipBase, QPalette::Light});
    set(Token::Window, {QPalette::Window, QPalette::AlternateBase});
    set(Token::Selection, {QPalette::Highlight});
    set(Token::Divider, {QPalette::Mid, QPalette::Midlight});
    set(Token::Outline, {QPalette::Dark});
    set(Token::Text, {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                      QPalette::HighlightedText});
    set(Token::Muted, {QPalette::PlaceholderText});
    set(Token::Accent, {QPalette::Accent, QPalette::Link, QPalette::LinkVisited});
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, colorOf(Token::Outline));
    return palette;
}

void refreshPalette() {
    const bool systemIsDark = QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark;
    isDark = chosenAppearance == Appearance::Dark || (chosenAppearance == Appearance::System && systemIsDark);
    QApplication::setPalette(themedPalette());
    QToolTip::setPalette(themedPalette());
}

}  // namespace

void applyTheme(Appearance appearance) {
    chosenAppearance = appearance;
    if (!dynamic_cast<FlatStyle*>(QApplication::style())) {
        QApplication::setStyle(new FlatStyle);
        QApplication::setFont(fontOf(TextStyle::Body));
        QObject::connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, qApp,
                         refreshPalette);
    }
    refreshPalette();
}

bool isDarkTheme() {
    return isDark;
}

QColor colorOf(Token token) {
    const Shades& shades = tokens.at(size_t(token));
    return QColor::fromRgb(isDark ? shades.dark : shades.light);
}

QColor tintOf(Token token, double amount, Token background) {
    const QColor over = colorOf(token), under = colorOf(background);
    const auto mix = [amount](float from, float to) { return std::lerp(from, to, float(amount)); };
    return QColor::fromRgbF(mix(under.redF(), over.redF()), mix(under.greenF(), over.greenF()),
                            mix(under.blueF(), over.blueF()));
}

QColor classColor(const QString& className) {
    return {results::classColorOf(className.toStdString())};
}

QFont fontOf(TextStyle style) {
    const QFont body = QApplication::font();
    QFont font = style == TextStyle::Code ? QFontDatabase::systemFont(QFontDatabase::FixedFont) : body;
    constexpr std::array sizes{1.0, 1.0, 0.9, 1.15, 1.6, 0.95};
    font.setPointSizeF(QFontInfo(body).pointSizeF() * sizes.at(size_t(style)));
    if (style == TextStyle::Strong || style == TextStyle::Section || style == TextStyle::Title)
        font.setWeight(QFont::DemiBold);
    font.setFeature("tnum", 1);
    return font;
}

int scaled(int pixels) {
    constexpr double designedFont = 13;
    return int(
        std::lround(pixels * std::max(1.0, QFontInfo(QApplication::font()).pixelSize() / designedFont)));
}

}  // namespace framemill::ui
