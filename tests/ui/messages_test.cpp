#include "ui/base/messages.h"

#include <QFile>
#include <QTreeWidget>
#include <QXmlStreamReader>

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
            << "Workflow를 실행할 수 없습니다:\n  'a' 스텝의 'b' 필드: 필수 항목입니다.";
        QTest::newRow("a full stop within") << "Cannot read St. Mary/a.jpg: Permission denied."
                                            << "파일을 읽을 수 없습니다(St. Mary/a.jpg): 권한이 없습니다.";
        QTest::newRow("a file and its fault") << "The model /my models/a.onnx has more than 100,000 nodes."
                                              << "모델: /my models/a.onnx: 노드가 100,000개를 넘습니다.";
        QTest::newRow("a sentence of one word") << "/a.csv exists." << "/a.csv 경로가 이미 있습니다.";
        QTest::newRow("counts")
            << "1,200 inputs could not be seen properly: 1 cut off, 1,199 nearly all black or white."
            << "입력 1,200개의 내용을 제대로 볼 수 없었습니다: 1개 잘림, 1,199개 거의 검거나 흼.";
        QTest::newRow("a user's text like ours")
            << "there is no block 'a number'." << "'a number' 블록이 없습니다.";
        QTest::newRow("Python's own words") << "NameError: name 'x' is not defined"
                                            << "NameError: name 'x' is not defined";
    }
    void knownSentencesAreTranslatedAndTheRestIsKept() {
        QFETCH(QString, english);
        QFETCH(QString, korean);
        applyLanguage("ko");
        QCOMPARE(translatedMessage(english), korean);
        applyLanguage("en");
        QCOMPARE(translatedMessage(english), english);
    }

    void aRemedyNamesTheWindowsControl() {
        const QString message = "The models do not fit. Free some memory, or change --machine-type.";
        applyLanguage("en");
        QCOMPARE(translatedMessage(message),
                 "The models do not fit. Free some memory, or change the “Machine type”.");
        applyLanguage("ko");
        QCOMPARE(translatedMessage(message),
                 "모델이 메모리에 들어가지 않습니다. 메모리를 확보하거나 “머신 유형”을 바꾸세요.");
    }

    void noSentenceIsHiddenByAnother_data() {
        QTest::addColumn<QString>("language");
        QTest::newRow("en") << "en";
        QTest::newRow("ko") << "ko";
    }
    void noSentenceIsHiddenByAnother() {
        QFETCH(QString, language);
        applyLanguage(language);
        const auto filled = [](QString text) {
            return text.replace(QRegularExpression("%([1-9])"), "\\1\\1").replace("(s)", "s");
        };
        QFile file(":/translations/messages_" + language + ".ts");
        QVERIFY(file.open(QFile::ReadOnly));
        QString english;
        QStringList wrong;
        int checked = 0;
        for (QXmlStreamReader xml(&file); !xml.atEnd();) {
            if (xml.readNext() != QXmlStreamReader::StartElement) continue;
            if (xml.name() == u"source") english = xml.readElementText();
            if (xml.name() != u"translation") continue;
            const QString translation = xml.readElementText();
            if (translation == english) continue;
            ++checked;
            if (const QString shown = translatedMessage(filled(english)); shown != filled(translation))
                wrong << english + " -> " + shown;
        }
        QVERIFY(checked > 0);
        QVERIFY2(wrong.isEmpty(), qPrintable(wrong.join('\n')));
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
