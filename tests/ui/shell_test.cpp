// What all pages share, and the two small ones: Data Staging and Settings.

#include <QAbstractItemModelTester>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFontDatabase>
#include <QMenuBar>
#include <QScreen>
#include <QTreeView>
#include <cmath>
#include <latch>

#include "engine/base/errors.h"
#include "engine/base/files.h"
#include "engine/base/os/file.h"
#include "engine/jobs/store/job_record.h"
#include "tests/ui/test_window.h"
#include "ui/base/background.h"
#include "ui/base/text.h"
#include "ui/shell/page.h"
#include "ui/staging/batch_model.h"
#include "ui/widgets/notice.h"

using namespace framemill;
using namespace framemill::ui;
namespace fs = std::filesystem;

namespace {

/// As WCAG defines it.
double contrastOf(const QColor& first, const QColor& second) {
    const auto luminance = [](const QColor& color) {
        const auto linear = [](double part) {
            return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) +
               0.0722 * linear(color.blueF()) + 0.05;
    };
    return std::max(luminance(first), luminance(second)) / std::min(luminance(first), luminance(second));
}

}  // namespace

class ShellTest : public QObject {
    Q_OBJECT
private slots:
    void textStandsOutInBothThemes() {
        for (const Appearance appearance : {Appearance::Light, Appearance::Dark}) {
            applyTheme(appearance);
            for (const Token background : {Token::Window, Token::Surface, Token::Selection}) {
                for (const Token text : {Token::Text, Token::Muted, Token::Accent, Token::Success,
                                         Token::Warning, Token::Danger})
                    QCOMPARE_GE(contrastOf(colorOf(text), colorOf(background)), 5);
                QCOMPARE_GE(contrastOf(colorOf(Token::Outline), colorOf(background)), 3);
            }
        }
    }

    void aFontHasHangul() { QVERIFY(!QFontDatabase::families(QFontDatabase::Korean).isEmpty()); }

    void figuresReadAsAPersonWouldSayThem() {
        const TestWindow app("en");
        QCOMPARE(durationText(0.42), "0.4 s");
        QCOMPARE(durationText(75), "75 s");
        QCOMPARE(durationText(3599), "1 h");
        QCOMPARE(durationText(7800), "2 h 10 min");
        QCOMPARE(bytesText(1536 << 20), "1.5 GiB");
        QCOMPARE(bytesText(640 << 10), "640 KiB");
        QCOMPARE(percentText(0.999), "99%");
        QCOMPARE(percentText(0.29), "29%");
        QCOMPARE(countText(1234567), "1,234,567");
    }

    void onlyTheLatestWorkOfATaskIsHeardOf() {
        std::latch release(1);
        QStringList heard;
        const auto hear = [&](const QString& result) { heard << result; };
        const auto complain = [&](const Trouble& trouble) {
            heard << QString::fromStdString(trouble.cause.name());
        };
        BackgroundTask task;
        task.start([&](const Caller&) { return release.wait(), QString("stale"); }, hear, complain);
        task.start([](const Caller&) -> QString { throw Refusal("No."); }, hear, complain);
        WAIT_FOR(!task.isRunning());
        release.count_down();
        waitForBackgroundWork();
        QCOMPARE(heard, {"refused"});
    }

    // A result that is still on its way to the window would be freed while the application is taken down.
    void waitingForWorkAlsoFreesTheResultsThatNobodyHeard() {
        auto result = std::make_shared<int>();
        const std::weak_ptr<int> watched = result;
        BackgroundTask task;
        task.start([&](const Caller&) { return freedInBackground(std::move(result)); },
                   [](const auto&) { QFAIL("A cancelled task was heard of."); }, {});
        task.cancel();
        waitForBackgroundWork();
        QVERIFY(watched.expired());
    }

    void keysLeadToEveryPageAndBack() {
        TestWindow app;
        const auto page = [&] { return QString(app.window().currentPage()->metaObject()->className()); };
        const std::pair<Qt::Key, const char*> keys[] = {{Qt::Key_2, "Workflows"}, {Qt::Key_3, "Models"},
                                                        {Qt::Key_4, "Staging"},   {Qt::Key_Comma, "Settings"},
                                                        {Qt::Key_1, "Jobs"},      {Qt::Key_N, "NewJob"}};
        for (const auto& [key, name] : keys) {
            app.press(Qt::CTRL | key);
            QCOMPARE(page(), QString("framemill::ui::%1Page").arg(name));
        }
        app.press(Qt::Key_Escape);
        QCOMPARE(page(), "framemill::ui::JobsPage");
    }

    void aStoreThatCannotBeReadIsExplained() {
        TestWindow app;
        app.find("runExample");
        jobs::JobStore(app.dataFolder()).database().execute("PRAGMA user_version = 999");
        QVERIFY(app.quitAndReopen());
        QVERIFY(app.find<Notice>("jobsAlert")
                    ->text()
                    .contains(translatedMessage("Update Framemill, or pass another --data-dir.")));
        app.review("jobs-failed");
    }

    void aProblemReportHoldsTheDoctorsFindings() {
        TestWindow app;
        app.dialogs.paths = {app.path("report.txt")};
        app.window().findChild<QAction*>("reportProblem")->trigger();
        app.click("showReport");
        QCOMPARE(app.dialogs.revealed, {app.path("report.txt")});
        VERIFY_CONTAINS(readFile(app.path("report.txt")), "store   ok      " + app.dataFolder().string());
    }

    void itIsAnnouncedThoughAnotherLanguageReplacesThePages() {
        TestWindow app("en");
        app.click("showSettings");
        auto* language = app.find<QComboBox>("language");
        app.dialogs.paths = {app.path("report.txt")};
        app.window().findChild<QAction*>("reportProblem")->trigger();
        language->setCurrentIndex(2);
        app.click("showReport");
        QCOMPARE(app.dialogs.revealed, {app.path("report.txt")});
    }

    void settingsApplyAtOnceAndAreKept() {
        TestWindow app;
        app.click("showSettings");
        app.dialogs.paths = {app.path("내 결과, 2026"), app.path("models")};
        app.click("chooseResultsFolder");
        app.click("addModelFolder");
        app.review("settings");
        app.find<QComboBox>("appearance")->setCurrentIndex(int(Appearance::Dark));
        QVERIFY(isDarkTheme());

        applyTheme(Appearance::Light);
        QVERIFY(app.quitAndReopen());
        QVERIFY(isDarkTheme());
        QCOMPARE(app.shell().preferences().resultsFolder, app.path("내 결과, 2026"));
        QCOMPARE(app.shell().preferences().modelFolders, {app.path("models")});
    }

    void anotherLanguageReachesEveryPageAtOnce() {
        const auto wordsOfAllPages = [](const TestWindow& app) {
            QString words;
            for (const QAction* menu : app.window().menuBar()->actions()) words += menu->text();
            for (const Qt::Key key : {Qt::Key_1, Qt::Key_2, Qt::Key_3, Qt::Key_4, Qt::Key_N, Qt::Key_Comma}) {
                app.press(Qt::CTRL | key);
                words += '\n' + app.window().currentPage()->accessibleName();
                for (const QAction* action : app.window().currentPage()->findChildren<QAction*>("back"))
                    words += action->text();
            }
            return words + app.find<QAbstractButton>("showModels")->text();
        };
        const QString korean = wordsOfAllPages(TestWindow("ko"));
        TestWindow app("en");
        const QString english = wordsOfAllPages(app);
        QVERIFY(english != korean);

        // With unsaved work it asks, and Cancel leaves all as it was.
        app.click("showWorkflows");
        app.type("field_slice_size", "1280");
        app.click("showSettings");
        app.find<QComboBox>("language")->setCurrentIndex(2);
        WAIT_FOR(app.dialogs.questions.size() == 1);
        QCOMPARE(app.find<QComboBox>("language")->currentText(), "English");
        QCOMPARE(wordsOfAllPages(app), english);

        app.dialogs.answers = {0};
        app.find<QComboBox>("language")->setCurrentIndex(2);
        WAIT_FOR(app.dialogs.questions.size() == 2);
        QCOMPARE(wordsOfAllPages(app), korean);
        QVERIFY(!fs::is_empty(app.dataFolder() / "workflows"));
    }

    void theWindowFitsASmallScreenAndKeepsItsSize() {
        TestWindow app;
        QCOMPARE(app.window().size(), QSize(1280, 800));
        {
            const QScreen& laptop = *QApplication::screens().back();
            MainWindow other(app.shell());
            other.showOn(laptop);
            QVERIFY(laptop.availableGeometry().contains(other.frameGeometry()));
        }
        app.window().resize(1100, 700);
        QVERIFY(app.quitAndReopen());
        QCOMPARE(app.window().size(), QSize(1100, 700));
    }

    void aFolderIsStagedKeptExportedAndDeleted() {
        TestWindow app;
        fs::create_directories(app.path("현장 survey/north"));
        fs::create_directories(app.path("nothing"));
        for (const char* name : {"trio.png", "small.png", "crossing.mkv"})
            fs::copy(testData("conformance/media") / name, app.path("현장 survey/north"));
        app.click("showStaging");
        app.drop(app.path("nothing"));
        app.find("copyDetails");
        app.review("staging-failed");
        app.click("dismiss");
        app.review("staging-empty");

        app.dialogs.paths = {app.path("현장 survey"), app.path("copy")};
        app.click("addFolder");
        auto* table = app.find<QTreeView>("batchList");
        const auto* batches = static_cast<BatchModel*>(table->model());
        const QAbstractItemModelTester tester(table->model());
        const auto images = [&] { return batches->entryAt(batches->index(1, 0)); };
        WAIT_FOR(batches->rowCount() == 2 && images()->contents);
        QCOMPARE(images()->contents->files, 2);
        QVERIFY(images()->contents->isLinked);

        table->setCurrentIndex(batches->index(1, 0));
        app.click("keepBatch");
        WAIT_FOR(images()->batch.expires == 0 && images()->contents);
        app.review("staging");
        app.click("exportBatch");
        WAIT_FOR(pathExists(app.path("copy/north/trio.png")));
        app.dialogs.answers = {0};
        app.click("removeBatch");
        WAIT_FOR(batches->rowCount() == 1);
        QVERIFY(pathExists(app.path("현장 survey/north/trio.png")));
    }
};
FRAMEMILL_TEST(ShellTest)
#include "shell_test.moc"
