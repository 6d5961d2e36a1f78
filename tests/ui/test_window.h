#pragma once

#include <QAbstractButton>
#include <QTemporaryDir>
#include <deque>
#include <memory>

#include "tests/support/test.h"
#include "ui/base/messages.h"
#include "ui/main_window.h"

namespace framemill::ui {

/// Gives the answers that a test has put in, in order, and cancels once they run out.
struct ScriptedDialogs : Dialogs {
    std::deque<Path> paths;
    std::deque<int> answers;
    std::deque<QString> texts;
    QStringList questions;
    std::vector<Path> revealed;

    std::optional<Path> chooseFolder(const QString& title, const Path& start) override;
    std::optional<Path> chooseFile(const QString& title, const QString& filter, const Path& start) override;
    std::optional<Path> chooseSaveFile(const QString& title, const QString& filter,
                                       const Path& proposed) override;
    std::optional<int> ask(const QString& question, const QString& detail,
                           const QStringList& offered) override;
    std::optional<QString> askForText(const QString& label, const QString& proposed) override;
    bool allowCode(const QString& code) override { return ask(code, {}, {"Allow"}).has_value(); }
    void reveal(const Path& path) override { revealed.push_back(path); }
};

/// Long enough for a small job on a busy machine.
constexpr int patienceMilliseconds = 120'000;
#define WAIT_FOR(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, ::framemill::ui::patienceMilliseconds)

/// One of the engine's sentences about a file, in the window's language, up to its second placeholder.
inline QString sentenceAbout(const char* sentence, const QString& name) {
    return translatedMessage(QString(sentence).arg(name)).section("%2", 0, 0);
}

/// The real window over the real engine, in a folder of its own. Its jobs are aborted when it ends.
/// What finds a control waits for it to be visible, and throws if it never is.
class TestWindow {
public:
    /// `language` is "en" or "ko". Default: $FRAMEMILL_TEST_LANGUAGE, else English.
    explicit TestWindow(const QString& language = {});
    ~TestWindow();

    /// A place for a test's own files.
    std::filesystem::path path(const std::filesystem::path& name) const;
    std::filesystem::path dataFolder() const { return path("data"); }
    Shell& shell() const { return *m_shell; }
    MainWindow& window() const { return *m_window; }

    /// Closes the window as a user would, and opens a new one. False if it refuses to close.
    bool quitAndReopen();

    template <class Widget = QWidget>
    Widget* find(const QString& name) const {
        return static_cast<Widget*>(waitForWidget(name, Widget::staticMetaObject));
    }
    /// Without waiting.
    bool isShown(const QString& name) const;
    /// Waits until the button is enabled.
    void click(const QString& name) const;
    /// To the widget that has the focus; shortcuts work.
    void press(QKeyCombination key) const;
    /// Presses Tab until the control has the focus.
    void tabTo(const QString& name) const;
    /// Replaces the text of a line edit, spin box or editable combo box.
    void type(const QString& name, const QString& text) const;
    void drop(const std::filesystem::path& path) const;
    /// The words of all visible labels and buttons, a line each.
    QString visibleText() const;

    /// Queues a job behind the window's back, as the command line would.
    std::string submit(const jobs::JobSettings& settings) const;
    /// As the window knows it; a default one until it does.
    jobs::JobSummary job(const std::string& id) const;

    /// Fails the test for each of faultsOf() the window, at its usual and its smallest size. If
    /// $FRAMEMILL_SCREENSHOTS names a folder, saves `<name>-<language>-light|dark|small.png` there.
    void review(const QString& name);

    ScriptedDialogs dialogs;

private:
    void open();
    QWidget* visibleWidget(const QString& name, const QMetaObject& type) const;
    QWidget* waitForWidget(const QString& name, const QMetaObject& type) const;

    QTemporaryDir m_folder;
    std::unique_ptr<Shell> m_shell;
    std::unique_ptr<MainWindow> m_window;
};

/// The ids of this process's children that have `argument` on their command line.
std::vector<int> ownProcesses(const QByteArray& argument);
/// Kills the decoders' processes, and waits until they are dead. The next ones have today's environment.
void killOwnDecoders();

/// Among what is visible: controls that a screen reader cannot name, text that is clipped or could be taken
/// for markup, disabled buttons that do not say why, and more than one primary button.
QStringList faultsOf(const QWidget& window);

}  // namespace framemill::ui
