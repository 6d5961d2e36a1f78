#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "ui/base/background.h"
#include "ui/theme/theme.h"

class QHBoxLayout;

namespace framemill::ui {

class IconLabel;
class Label;

enum class Tone { Info, Advice, Success, Warning, Danger };

/// Something that the user can do about a notice.
struct Remedy {
    /// The button's objectName.
    const char* name;
    QString text;
    std::function<void()> apply;
};

/// An inline message with its remedies, hidden while it has nothing to say. Errors go here, never in a
/// dialog.
class Notice : public QWidget {
    Q_OBJECT
public:
    Notice();

    /// A notice of danger also offers Copy details.
    void say(Tone tone, const QString& heading, const QString& message,
             const std::vector<Remedy>& remedies = {});
    /// A handler that shows the trouble under `heading`, such as "The job could not be paused".
    OnTrouble troubleHandler(const QString& heading);
    /// Adds a button that hides it.
    void makeDismissible();

    /// The heading and the message, a line each.
    QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void setRemedies(const std::vector<Remedy>& remedies);

    Token m_color = Token::Accent;
    IconLabel* m_icon;
    Label* m_heading;
    Label* m_message;
    QHBoxLayout* m_row;
    QWidget* m_buttons;
    std::vector<Remedy> m_remedies;
};

}  // namespace framemill::ui
