#include <QApplication>
#include <QCommandLineParser>
#include <memory>

#include "ui/base/background.h"
#include "ui/base/text.h"
#include "ui/main_window.h"

using namespace framemill;

namespace {

/// Widgets take their words when they are made, so another language needs another window.
void rebuild(std::unique_ptr<ui::MainWindow>& window, ui::Shell& shell) {
    if (!window->mayClosePages()) return;
    auto next = std::make_unique<ui::MainWindow>(shell);
    next->restoreGeometry(window->saveGeometry());
    next->showSection(ui::MainWindow::Section::Settings);
    next->show();
    window = std::move(next);
}

int runWindow(const QCommandLineParser& arguments) {
    ui::Dialogs dialogs;
    ui::Shell shell(jobs::findDataFolder(ui::toPath(arguments.value("data-dir"))), dialogs);
    auto window = std::make_unique<ui::MainWindow>(shell);
    QObject::connect(
        &shell, &ui::Shell::languageChanged, &shell, [&] { rebuild(window, shell); }, Qt::QueuedConnection);
    if (const QStringList inputs = arguments.positionalArguments(); !inputs.isEmpty())
        emit shell.newJobRequested({.input = absolute(ui::toPath(inputs.front()))});
    window->show();
    return QApplication::exec();
}

}  // namespace

int main(int count, char** words) {
    const QApplication application(count, words);
    QApplication::setApplicationName("framemill");
    QApplication::setApplicationDisplayName("Framemill");
    QApplication::setApplicationVersion(FRAMEMILL_VERSION);
    QApplication::setDesktopFileName("framemill");

    QCommandLineParser arguments;
    arguments.setApplicationDescription("Framemill's window.");
    arguments.addHelpOption();
    arguments.addVersionOption();
    arguments.addOption({"data-dir", "Where jobs and models are kept.", "folder"});
    arguments.addPositionalArgument("input", "A folder or file to start a new job with.", "[input]");
    arguments.process(application);

    const int status = runWindow(arguments);
    ui::waitForBackgroundWork();
    return status;
}
