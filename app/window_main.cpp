#include <QApplication>
#include <QCommandLineParser>

#include "ui/base/background.h"
#include "ui/base/text.h"
#include "ui/main_window.h"

using namespace framemill;

namespace {

int runWindow(const QCommandLineParser& arguments) {
    ui::Dialogs dialogs;
    ui::Shell shell(jobs::findDataFolder(ui::toPath(arguments.value("data-dir"))), dialogs);
    ui::MainWindow window(shell);
    if (const QStringList inputs = arguments.positionalArguments(); !inputs.isEmpty())
        emit shell.newJobRequested({.input = absolute(ui::toPath(inputs.front()))});
    window.showOn(*QApplication::primaryScreen());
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
