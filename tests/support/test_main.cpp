#include <QCoreApplication>

#include "tests/support/test_runner.h"

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return framemill::runTests(argc, argv);
}
