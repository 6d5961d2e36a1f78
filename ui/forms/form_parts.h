#pragma once

// What the narrow forms at the side of a page are made of.

#include <QString>

#include "ui/theme/theme.h"

class QCheckBox;
class QComboBox;
class QVBoxLayout;
class QWidget;

namespace framemill::ui {

class Label;

/// The width of such a form.
inline int sidePanelWidth() {
    return scaled(288);
}

/// Gives `form` its layout.
QVBoxLayout* formColumn(QWidget* form);
/// Small wrapped text.
Label* captionLabel(const QString& text = {}, Token color = Token::Muted);
/// `control` beneath its label, by which screen readers name it.
QWidget* labelled(const QString& label, QWidget* control);
/// These two do not widen the form, however long their text is.
QComboBox* narrowComboBox();
QCheckBox* narrowCheckBox(const QString& text);
/// A hairline.
QWidget* divider(Qt::Orientation orientation);

}  // namespace framemill::ui
