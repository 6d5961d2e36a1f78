#include <QApplication>
#include <QFont>
#include <QTemporaryDir>

#include "tests/support/test_runner.h"
#include "ui/base/background.h"

int main(int argc, char** argv) {
    if (!qEnvironmentVariableIsSet("FRAMEMILL_TEST_ON_SCREEN")) qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("FRAMEMILL_SLEEP_INHIBITOR", "");
    // No test reaches a model hub, unless it starts one of its own.
    qputenv("HF_ENDPOINT", "file:///no-model-hub");
    const QTemporaryDir home;
    qputenv("HOME", home.path().toLocal8Bit());

    const QApplication application(argc, argv);
    // The size that most desktops have, whatever this machine's is.
    QFont font = QApplication::font();
    font.setPointSize(10);
    QApplication::setFont(font);

    const int status = framemill::runTests(argc, argv);
    framemill::ui::waitForBackgroundWork();
    return status;
}
