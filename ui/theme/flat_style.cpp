#include "ui/theme/flat_style.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QPainter>
#include <QPainterStateGuard>
#include <QStyleOption>

#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"

namespace framemill::ui {
namespace {

bool has(const QStyleOption& option, QStyle::StateFlag flag) {
    return option.state.testFlag(flag);
}

bool hasKeyboardFocus(const QStyleOption& option) {
    return has(option, QStyle::State_HasFocus) && has(option, QStyle::State_KeyboardFocusChange);
}

bool isPrimary(const QStyleOption& option, const QWidget* widget) {
    return widget && widget->property(primaryProperty).toBool() && has(option, QStyle::State_Enabled);
}

QColor borderOf(const QStyleOption& option) {
    return colorOf(has(option, QStyle::State_Enabled) ? Token::Outline : Token::Divider);
}

void paintIcon(QPainter& painter, const QRect& area, const char* name, Token color, int side = 16) {
    const QSize size(scaled(side), scaled(side));
    iconOf(name, color).paint(&painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, size, area));
}

void paintButton(QPainter& painter, const QStyleOption& option, bool isFilled, bool isFlat) {
    const bool isHovered = has(option, QStyle::State_MouseOver) && has(option, QStyle::State_Enabled);
    const double shade = has(option, QStyle::State_Sunken) ? 0.14 : isHovered ? 0.07 : 0;
    if (isFilled) {
        paintPanel(painter, option.rect, tintOf(Token::Text, shade * 2, Token::Accent));
        if (hasKeyboardFocus(option))
            paintPanel(painter, option.rect.adjusted(2, 2, -2, -2), Qt::transparent, colorOf(Token::Surface),
                       4, 2);
        return;
    }
    const bool isOn = has(option, QStyle::State_On);
    const QColor fill = tintOf(Token::Text, shade, isOn ? Token::Selection : Token::Surface);
    if (!isFlat)
        paintPanel(painter, option.rect, fill, isOn ? colorOf(Token::Accent) : tintOf(Token::Outline, 0.5));
    else if (isOn || shade > 0)
        paintPanel(painter, option.rect, fill);
    if (hasKeyboardFocus(option)) paintFocusRing(painter, option.rect);
}

void paintButtonLabel(QPainter& painter, const QStyleOptionButton& button, bool isFilled) {
    const bool isEnabled = has(button, QStyle::State_Enabled);
    const int iconWidth = button.icon.isNull() ? 0 : button.iconSize.width();
    const int gap = iconWidth > 0 && !button.text.isEmpty() ? scaled(6) : 0;
    const int textWidth =
        button.text.isEmpty() ? 0 : button.fontMetrics.size(Qt::TextShowMnemonic, button.text).width();
    QRect rest = button.rect.adjusted((button.rect.width() - iconWidth - gap - textWidth) / 2, 0, 0, 0);
    button.icon.paint(&painter, QRect(rest.topLeft(), QSize(iconWidth, rest.height())), Qt::AlignCenter,
                      isEnabled ? QIcon::Normal : QIcon::Disabled);
    const QPainterStateGuard guard(&painter);
    painter.setPen(isFilled ? colorOf(Token::Surface) : button.palette.color(QPalette::ButtonText));
    painter.drawText(rest.adjusted(iconWidth + gap, 0, 0, 0), Qt::AlignVCenter | Qt::TextHideMnemonic,
                     button.text);
}

void paintField(QPainter& painter, const QStyleOption& option) {
    const Token fill = has(option, QStyle::State_Enabled) ? Token::Surface : Token::Window;
    paintPanel(painter, option.rect, colorOf(fill), borderOf(option));
    if (has(option, QStyle::State_HasFocus)) paintFocusRing(painter, option.rect);
}

void paintIndicator(QPainter& painter, const QStyleOption& option, bool isRound) {
    const double radius = isRound ? option.rect.height() / 2.0 : 4;
    if (!has(option, QStyle::State_On) && !has(option, QStyle::State_NoChange))
        return paintPanel(painter, option.rect, colorOf(Token::Surface), borderOf(option), radius);
    const QColor accent = colorOf(has(option, QStyle::State_Enabled) ? Token::Accent : Token::Outline);
    if (isRound)
        return paintPanel(painter, option.rect, colorOf(Token::Surface), accent, radius, radius * 0.6);
    paintPanel(painter, option.rect, accent, Qt::transparent, radius);
    paintIcon(painter, option.rect, has(option, QStyle::State_On) ? "check" : "minus", Token::Surface, 14);
}

void paintItemPanel(QPainter& painter, const QStyleOption& option) {
    if (has(option, QStyle::State_Selected))
        painter.fillRect(option.rect, colorOf(Token::Selection));
    else if (has(option, QStyle::State_MouseOver) && has(option, QStyle::State_Enabled))
        painter.fillRect(option.rect, tintOf(Token::Text, 0.04));
}

void paintRule(QPainter& painter, const QRect& above) {
    painter.fillRect(above.left(), above.bottom(), above.width(), 1, colorOf(Token::Divider));
}

void paintTab(QPainter& painter, const QStyleOptionTab& tab) {
    const bool isSelected = has(tab, QStyle::State_Selected);
    const QPainterStateGuard guard(&painter);
    painter.setPen(colorOf(isSelected                          ? Token::Accent
                           : has(tab, QStyle::State_MouseOver) ? Token::Text
                                                               : Token::Muted));
    painter.drawText(tab.rect, Qt::AlignCenter | Qt::TextHideMnemonic, tab.text);
    if (isSelected)
        painter.fillRect(tab.rect.adjusted(6, tab.rect.height() - 2, -6, 0), colorOf(Token::Accent));
    if (hasKeyboardFocus(tab)) paintFocusRing(painter, tab.rect.adjusted(1, 1, -1, -4));
}

void paintProgress(QPainter& painter, const QStyleOptionProgressBar& bar) {
    const double range = double(bar.maximum) - bar.minimum;
    paintBar(painter, bar.rect, range > 0 ? (bar.progress - bar.minimum) / range : 0, Token::Accent);
}

void paintSlider(QPainter& painter, const QStyleOptionSlider& slider, const QRect& handle) {
    const Token accent = has(slider, QStyle::State_Enabled) ? Token::Accent : Token::Outline;
    paintBar(painter, slider.rect, double(handle.center().x()) / slider.rect.width(), accent);
    const double side = scaled(16);
    const QRectF knob(QRectF(handle).center().x() - side / 2, QRectF(slider.rect).center().y() - side / 2,
                      side, side);
    paintPanel(painter, knob, colorOf(hasKeyboardFocus(slider) ? accent : Token::Surface), colorOf(accent),
               side / 2, 2);
}

}  // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    switch (element) {
    case PE_PanelButtonTool: return paintButton(*painter, *option, false, true);
    case PE_PanelLineEdit: {
        const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
        const QWidget* parent = widget ? widget->parentWidget() : nullptr;
        if (qobject_cast<const QComboBox*>(parent) || qobject_cast<const QAbstractSpinBox*>(parent)) return;
        if (frame && frame->lineWidth > 0) return paintField(*painter, *option);
        break;
    }
    case PE_Frame: return paintPanel(*painter, option->rect, Qt::transparent, colorOf(Token::Divider), 1);
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck: return paintIndicator(*painter, *option, false);
    case PE_IndicatorRadioButton: return paintIndicator(*painter, *option, true);
    case PE_PanelItemViewItem: return paintItemPanel(*painter, *option);
    case PE_FrameFocusRect:
        if (has(*option, State_KeyboardFocusChange)) paintFocusRing(*painter, option->rect, 4);
        return;
    case PE_FrameTabBarBase: return paintRule(*painter, option->rect);
    case PE_FrameTabWidget:
    case PE_PanelScrollAreaCorner:
    case PE_FrameStatusBarItem: return;
    default: break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    if (button && element == CE_PushButton) {
        paintButton(*painter, *option, isPrimary(*option, widget),
                    button->features.testFlag(QStyleOptionButton::Flat));
        return paintButtonLabel(*painter, *button, isPrimary(*option, widget));
    }
    if (const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option); tab && element == CE_TabBarTab)
        return paintTab(*painter, *tab);
    if (const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option);
        bar && element == CE_ProgressBar)
        return paintProgress(*painter, *bar);
    if (const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option);
        header && element == CE_HeaderLabel) {
        paintText(*painter, header->rect, header->text, TextStyle::Caption, Token::Muted,
                  header->textAlignment & Qt::AlignHorizontal_Mask);
        return;
    }
    if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
        painter->fillRect(option->rect, colorOf(Token::Surface));
        return paintRule(*painter, option->rect);
    }
    if (element != CE_Splitter) QProxyStyle::drawControl(element, option, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                                   QPainter* painter, const QWidget* widget) const {
    const auto rectOf = [&](SubControl part) { return subControlRect(control, option, part, widget); };
    const auto* slider = qstyleoption_cast<const QStyleOptionSlider*>(option);
    const auto* spinBox = qstyleoption_cast<const QStyleOptionSpinBox*>(option);
    if (control == CC_ComboBox) {
        paintField(*painter, *option);
        paintIcon(*painter, rectOf(SC_ComboBoxArrow).translated(-4, 0), "chevron-down", Token::Muted);
    } else if (spinBox) {
        paintField(*painter, *option);
        if (spinBox->buttonSymbols == QAbstractSpinBox::NoButtons) return;
        paintIcon(*painter, rectOf(SC_SpinBoxUp).translated(-2, 3), "chevron-up", Token::Muted, 12);
        paintIcon(*painter, rectOf(SC_SpinBoxDown).translated(-2, -3), "chevron-down", Token::Muted, 12);
    } else if (control == CC_ScrollBar) {
        const QColor color = tintOf(Token::Outline, has(*option, State_MouseOver) ? 1 : 0.6);
        paintPanel(*painter, rectOf(SC_ScrollBarSlider).adjusted(3, 3, -3, -3), color, Qt::transparent, 3);
    } else if (slider && control == CC_Slider && slider->orientation == Qt::Horizontal) {
        paintSlider(*painter, *slider, rectOf(SC_SliderHandle));
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

}  // namespace framemill::ui
