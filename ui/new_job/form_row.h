#pragma once

#include <QSignalBlocker>
#include <QWidget>
#include <vector>

#include "ui/theme/theme.h"
#include "ui/widgets/actions.h"

namespace framemill::ui {

class Label;

/// A label, its controls, and beneath them a note. The first control that can take the room gets it.
class FormRow : public QWidget {
    Q_OBJECT
public:
    /// The label names the first control for screen readers, unless that has a name.
    FormRow(const QString& label, const std::vector<QWidget*>& controls);

    /// Empty text hides it.
    void setNote(const QString& text, Token color = Token::Muted);

private:
    QWidget* m_first;
    Label* m_note;
};

/// A button that owns its action, for a row that comes and goes.
ActionButton* ownedButton(QAction* action, ButtonLook look);
/// Also for a widget whose own signal led here.
void discardChildren(QWidget& parent);

/// "640 × 480".
QString sizeText(int width, int height);

/// Shows a number in a spin box without disturbing the user who is typing that number.
template <class SpinBox, class Number>
void showNumber(SpinBox* box, Number number) {
    const QSignalBlocker quiet(box);
    if (!qFuzzyCompare(double(box->value()), double(number))) box->setValue(number);
}

}  // namespace framemill::ui
