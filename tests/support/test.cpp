#include "tests/support/test.h"

#include <cstdio>
#include <cstdlib>
#include <map>

#include "tests/support/test_runner.h"

namespace framemill {
namespace {

using TestFactories = std::map<std::string, std::unique_ptr<QObject> (*)()>;

TestFactories& tests() {
    static TestFactories factories;
    return factories;
}

}  // namespace

std::filesystem::path testData(const std::filesystem::path& relative) {
    const char* folder = std::getenv("FRAMEMILL_TEST_DATA");
    return (folder ? folder : FRAMEMILL_TEST_DATA) / relative;
}

std::filesystem::path sharedData(const std::filesystem::path& relative) {
    const char* folder = std::getenv("FRAMEMILL_SHARED");
    return folder && std::filesystem::exists(folder / relative) ? folder / relative : std::filesystem::path();
}

bool registerTest(const char* file, std::unique_ptr<QObject> (*create)()) {
    const std::string name = std::filesystem::path(file).filename();
    return tests().emplace(name.substr(0, name.rfind("_test.cpp")), create).second;
}

int runTests(int argc, char** argv) {
    if (argc > 1 && argv[1][0] != '-') {
        if (tests().contains(argv[1])) return QTest::qExec(tests().at(argv[1])().get(), argc - 1, argv + 1);
        std::fprintf(stderr, "This program has no test named %s.\n", argv[1]);
        return 2;
    }
    int failures = 0;
    for (const auto& [name, create] : tests()) failures += QTest::qExec(create().get(), argc, argv);
    return failures > 0 ? 1 : 0;
}

}  // namespace framemill
