#include "ui/base/messages.h"

#include <QTreeWidget>

#include "engine/base/os/file.h"
#include "engine/jobs/example.h"
#include "tests/ui/test_window.h"
#include "ui/base/text.h"

using namespace framemill;
using namespace framemill::ui;

class MessagesTest : public QObject {
    Q_OBJECT
private slots:
    void knownSentencesAreTranslatedAndTheRestIsKept_data() {
        QTest::addColumn<QString>("english");
        QTest::addColumn<QString>("korean");
        QTest::newRow("a reason within")
            << "Cannot read a.jpg: Permission denied. Check the path."
            << "파일을 읽을 수 없습니다(a.jpg): 권한이 없습니다. 경로를 확인하세요.";
        QTest::newRow("unknown beside known") << "Something new.  Convert it.\nMore."
                                              << "Something new.  형식을 변환하세요.\nMore.";
        QTest::newRow("a name like a blank")
            << "Cannot decode %2.jpg: it is cut off or damaged."
            << "%2.jpg 파일을 디코딩할 수 없습니다: 파일이 잘렸거나 손상되었습니다.";
        QTest::newRow("a full stop in a name")
            << "St. Mary/a.jpg is empty." << "St. Mary/a.jpg 파일이 비어 있습니다.";
        QTest::newRow("a Workflow's problem")
            << "The Workflow cannot run:\n  Step 'a', field 'b': it is required."
            << "Workflow를 실행할 수 없습니다:\n  Step 'a', field 'b': 필수 항목입니다.";
    }
    void knownSentencesAreTranslatedAndTheRestIsKept() {
        QFETCH(QString, english);
        QFETCH(QString, korean);
        applyLanguage("ko");
        QCOMPARE(translatedMessage(english), korean);
        applyLanguage("en");
        QCOMPARE(translatedMessage(english), english);
    }

    void noSentenceIsHiddenByAnEarlierOne() {
        applyLanguage("ko");
        const auto filled = [](QString text) {
            return text.replace("%1", "one").replace("%2", "two").replace("%3", "three");
        };
        for (const char* sentence : knownSentences())
            QCOMPARE(translatedMessage(filled(sentence)), filled(translated("message", sentence)));
    }

    void theWindowShowsTheEnginesErrorsInKorean() {
        const TestWindow app("ko");
        jobs::JobSettings settings = jobs::exampleJob();
        std::filesystem::create_directory(settings.input = app.path("in"));
        emit app.shell().newJobRequested({.settings = settings});
        WAIT_FOR(app.visibleText().contains("폴더에 이미지나 동영상이 없습니다"));

        // This one comes from another process, by way of the job store.
        replaceFile(app.path("in/a.jpg"), "");
        settings.output = app.path("out");
        const std::string id = app.submit(settings);
        WAIT_FOR(app.job(id).state == jobs::JobState::Done);
        emit app.shell().jobRequested(id);
        const auto isListed = [](const QTreeWidget* list) {
            const QString text = "a.jpg 파일이 비어 있습니다. 원본에서 다시 복사하세요.";
            return !list->findItems(text, Qt::MatchContains | Qt::MatchRecursive, 1).isEmpty();
        };
        WAIT_FOR(std::ranges::any_of(app.window().findChildren<QTreeWidget*>(), isListed));
    }
};
FRAMEMILL_TEST(MessagesTest)
#include "messages_test.moc"
