#include <QApplication>
#include <QFont>
#include <QTemporaryDir>

#include "engine/base/os/file.h"
#include "tests/support/test_runner.h"
#include "ui/base/background.h"

int main(int argc, char** argv) {
    qputenv("FRAMEMILL_SLEEP_INHIBITOR", "");
    // No test reaches a model hub, unless it starts one of its own.
    qputenv("HF_ENDPOINT", "file:///no-model-hub");
    const QTemporaryDir home;
    qputenv("HOME", home.path().toLocal8Bit());
    const QByteArray screens = home.filePath("screens.json").toLocal8Bit();
    framemill::replaceFile(screens.toStdString(), R"({"screens": [
        {"name": "desk", "x": 0, "y": 0, "width": 2880, "height": 1620},
        {"name": "laptop", "x": 2880, "y": 0, "width": 1280, "height": 720}]})");
    if (!qEnvironmentVariableIsSet("FRAMEMILL_TEST_ON_SCREEN"))
        qputenv("QT_QPA_PLATFORM", QByteArray("offscreen:configfile=" + screens));

    const QApplication application(argc, argv);
    // The size that most desktops have, whatever this machine's is.
    QFont font = QApplication::font();
    font.setPointSize(10);
    QApplication::setFont(font);

    const int status = framemill::runTests(argc, argv);
    framemill::ui::waitForBackgroundWork();
    return status;
}
