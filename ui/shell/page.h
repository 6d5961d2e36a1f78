#pragma once

#include <QBoxLayout>
#include <QWidget>
#include <filesystem>

#include "ui/shell/shell.h"

namespace framemill::ui {

class Label;
class Notice;

/// What every page has: a title with its buttons, a place for notices, and a body. The main window makes a
/// page when it is first asked for, and keeps it.
class Page : public QWidget {
    Q_OBJECT
public:
    /// A page that the sidebar does not list has a back button.
    enum class Depth { Top, Nested };

    Page(Shell& shell, const QString& title, Depth depth = Depth::Top);

    /// For Esc and the back button. A page with views of its own leaves those first.
    virtual void goBack();
    /// Offers a file or folder that was dropped on the window. One that no page takes starts a new job.
    virtual bool takeDropped(const std::filesystem::path& path);
    /// Before the window closes. A page with unsaved work asks here.
    virtual bool mayClose() { return true; }

protected:
    Shell& shell() const { return m_shell; }
    void setTitle(const QString& title);
    /// What stands straight after the title, and what stands at the right.
    QHBoxLayout* besideTitle() const { return m_besideTitle; }
    QHBoxLayout* buttons() const { return m_buttons; }
    /// For the trouble of a command. The user can dismiss it.
    Notice* notice() const { return m_notice; }
    QVBoxLayout* body() const { return m_body; }

private:
    Shell& m_shell;
    Depth m_depth;
    Label* m_title;
    QHBoxLayout* m_besideTitle;
    QHBoxLayout* m_buttons;
    Notice* m_notice;
    QVBoxLayout* m_body;
};

}  // namespace framemill::ui
