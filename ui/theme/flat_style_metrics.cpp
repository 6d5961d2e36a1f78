// The sizes and behaviour of FlatStyle's controls.

#include <QAbstractItemView>
#include <QFormLayout>
#include <QPushButton>
#include <QStyleOption>
#include <QTabBar>

#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"

namespace framemill::ui {
namespace {

QRect scrollBarRect(const QStyleOptionSlider& bar, QStyle::SubControl part) {
    const bool isHorizontal = bar.orientation == Qt::Horizontal;
    const int length = isHorizontal ? bar.rect.width() : bar.rect.height();
    const double shown =
        double(bar.pageStep) / std::max(1.0, double(bar.maximum) - bar.minimum + bar.pageStep);
    const int handle = std::min(length, std::max(scaled(32), int(length * shown)));
    const int start = QStyle::sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition,
                                                      length - handle, bar.upsideDown);
    const auto span = [&](int from, int to) {
        return isHorizontal ? QRect(from, 0, to - from, bar.rect.height())
                            : QRect(0, from, bar.rect.width(), to - from);
    };
    switch (part) {
    case QStyle::SC_ScrollBarGroove: return span(0, length);
    case QStyle::SC_ScrollBarSubPage: return span(0, start);
    case QStyle::SC_ScrollBarSlider: return span(start, start + handle);
    case QStyle::SC_ScrollBarAddPage: return span(start + handle, length);
    default: return {};
    }
}

}  // namespace

void FlatStyle::polish(QWidget* widget) {
    QProxyStyle::polish(widget);
    if (auto* view = qobject_cast<QAbstractItemView*>(widget)) view->viewport()->setAttribute(Qt::WA_Hover);
    if (qobject_cast<QTabBar*>(widget)) widget->setAttribute(Qt::WA_Hover);
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_SmallIconSize:
    case PM_ButtonIconSize:
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight:
    case PM_SliderLength: return scaled(16);
    case PM_SliderThickness: return scaled(20);
    case PM_ScrollBarExtent: return scaled(12);
    case PM_CheckBoxLabelSpacing:
    case PM_RadioButtonLabelSpacing:
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing: return spacing::small;
    case PM_SplitterWidth: return spacing::medium;
    case PM_HeaderMargin: return spacing::small;
    case PM_TabBarTabHSpace: return scaled(24);
    case PM_LayoutLeftMargin:
    case PM_LayoutTopMargin:
    case PM_LayoutRightMargin:
    case PM_LayoutBottomMargin: return widget && widget->isWindow() ? spacing::large : 0;
    case PM_TabBarTabShiftVertical:
    case PM_TabBarTabOverlap:
    case PM_TabBarBaseOverlap: return 0;
    case PM_FocusFrameHMargin:
        if (qobject_cast<const QAbstractItemView*>(widget)) return spacing::small - 1;
        [[fallthrough]];
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const {
    switch (hint) {
    case SH_ComboBox_Popup:
    case SH_ComboBox_AllowWheelScrolling:
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_UnderlineShortcut:
    case SH_ItemView_ActivateItemOnSingleClick: return false;
    case SH_Slider_AbsoluteSetButtons: return Qt::LeftButton;
    case SH_FormLayoutLabelAlignment: return int(Qt::AlignLeft | Qt::AlignVCenter);
    case SH_FormLayoutFieldGrowthPolicy: return QFormLayout::AllNonFixedFieldsGrow;
    case SH_ItemView_ScrollMode: return QAbstractItemView::ScrollPerPixel;
    default: return QProxyStyle::styleHint(hint, option, widget, result);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const {
    const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    switch (type) {
    case CT_PushButton: {
        const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
        if (button && button->text.isEmpty()) return {controlHeight(), controlHeight()};
        return {contents.width() + scaled(28), controlHeight()};
    }
    case CT_ToolButton: return size.expandedTo({controlHeight(), controlHeight()});
    case CT_LineEdit: return {size.width(), controlHeight()};
    case CT_ComboBox:
    case CT_SpinBox: return {size.width() + scaled(12), controlHeight()};
    case CT_TabBarTab: return {contents.width(), scaled(36)};
    case CT_HeaderSection:
    case CT_ItemViewItem: return size.expandedTo({0, scaled(30)});
    case CT_ProgressBar: return {scaled(80), scaled(12)};
    default: return size;
    }
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    const QRect rect = QProxyStyle::subElementRect(element, option, widget);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    if (element == SE_LineEditContents && frame && frame->lineWidth > 0) return rect.adjusted(6, 0, -6, 0);
    return rect;
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    if (const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
        bar && control == CC_ScrollBar)
        return scrollBarRect(*bar, part);
    QRect rect = QProxyStyle::subControlRect(control, option, part, widget);
    if ((control == CC_ComboBox && part == SC_ComboBoxEditField) ||
        (control == CC_SpinBox && part == SC_SpinBoxEditField))
        rect.setLeft(7);
    return rect;
}

}  // namespace framemill::ui
