#pragma once

#include <QTest>
#include <filesystem>
#include <memory>
#include <string>

namespace framemill {

/// A path below tests/, or below $FRAMEMILL_TEST_DATA where the sources are absent.
std::filesystem::path testData(const std::filesystem::path& relative);

/// A path below $FRAMEMILL_SHARED, the folder of real models and media. Empty if it is not there.
std::filesystem::path sharedData(const std::filesystem::path& relative);

/// The message of the exception of type `Exception` that `action` throws; "" if it throws none.
template <class Exception, class Action>
std::string messageOf(Action action) {
    try {
        action();
    } catch (const Exception& error) {
        return error.what();
    }
    return "";
}

bool registerTest(const char* file, std::unique_ptr<QObject> (*create)());

}  // namespace framemill

/// Adds a test class to its folder's program, under the name of its file.
#define FRAMEMILL_TEST(Class)                                          \
    static const bool isRegistered##Class = ::framemill::registerTest( \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

/// Fails, showing the text, unless `part` occurs in it.
#define VERIFY_CONTAINS(text, part)                                             \
    do {                                                                        \
        const std::string wholeText(text); /* NOLINT: text may be a view */     \
        QVERIFY2(wholeText.find(part) != std::string::npos, wholeText.c_str()); \
    } while (false)

#define SKIP_WITHOUT_SHARED_DATA()                 \
    if (::framemill::sharedData("models").empty()) \
    QSKIP("FRAMEMILL_SHARED does not name the real models and media")
