#include <QProcess>
#include <QProgressBar>
#include <QScopeGuard>

#include <QtNetwork/QTcpServer>
#include <QtNetwork/QTcpSocket>

#include "engine/base/files.h"
#include "engine/base/os/file.h"
#include "engine/base/sha256.h"
#include "engine/models/library/model_library.h"
#include "engine/workflow/json.h"
#include "tests/ui/test_window.h"
#include "ui/base/text.h"
#include "ui/widgets/grouped_list.h"
#include "ui/widgets/notice.h"

using namespace framemill;
using namespace framemill::ui;

namespace {

std::string detector() {
    return readFile(testData("conformance/models/shapes/1.onnx"));
}

QString currentKey(const TestWindow& app) {
    return app.find<GroupedList>("modelList")->currentKey();
}

void chooseModel(const TestWindow& app, const QString& key) {
    auto* list = app.find<GroupedList>("modelList");
    WAIT_FOR(list->rowOf(key) >= 0);
    list->setCurrentRow(list->rowOf(key));
}

/// Answers every request with one file, or with its first half and then silence.
struct FileServer : QTcpServer {
    explicit FileServer(const std::string& file) {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this, bytes = QByteArray::fromStdString(file)] {
            QTcpSocket* socket = nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, this, [=, this] {
                socket->readAll();
                socket->write("HTTP/1.1 200 OK\r\nContent-Length: " + QByteArray::number(bytes.size()) +
                              "\r\n\r\n" + (stalls ? bytes.left(bytes.size() / 2) : bytes));
            });
        });
    }

    bool stalls = false;
};

}  // namespace

class ModelsTest : public QObject {
    Q_OBJECT
private slots:
    void aDroppedArchiveIsUnpackedAndAdded_data() {
        QTest::addColumn<QString>("page");
        for (const char* page : {"showModels", "showJobs", "newJob"}) QTest::newRow(page) << page;
    }
    void aDroppedArchiveIsUnpackedAndAdded() {
        QFETCH(QString, page);
        TestWindow app;
        app.click(qPrintable(page));
        replaceFile(app.path("weights.onnx"), detector());
        const QString folder = QString::fromStdString(app.path(""));
        QCOMPARE(QProcess::execute("cmake", {"-E", "chdir", folder, "cmake", "-E", "tar", "cf", "shapes.zip",
                                             "--format=zip", "weights.onnx"}),
                 0);
        app.drop(app.path("shapes.zip"));
        WAIT_FOR(currentKey(app) == "library:shapes");
    }

    void aDroppedModelIsAddedRenamedTriedAndRemoved() {
        TestWindow app;
        const models::ModelLibrary library(app.dataFolder());
        app.click("showModels");
        WAIT_FOR(app.find<GroupedList>("modelList")->rowOf("catalogue:yolox-s") >= 0);
        app.review("models-empty");
        replaceFile(app.path("shapes.onnx"), detector());
        app.drop(app.path("shapes.onnx"));
        WAIT_FOR(currentKey(app) == "library:shapes");
        WAIT_FOR(app.visibleText().contains("CPU, GPU"));
        QVERIFY(app.visibleText().contains("red, green, blue"));
        app.review("models-details");

        app.drop(app.path("shapes.onnx"));
        app.click("replaceModel");
        WAIT_FOR(currentKey(app) == "library:shapes");
        app.click("changeModel");
        app.type("modelId", "shapes-2/7");
        app.click("confirmModel");
        WAIT_FOR(currentKey(app) == "library:shapes-2/7");
        QVERIFY(!library.contains("shapes"));

        std::string tried;
        connect(&app.shell(), &Shell::newJobRequested, this,
                [&](const NewJobRequest& asked) { tried = asked.modelId; });
        app.click("tryModel");
        QCOMPARE(tried, "shapes-2/7");
        app.click("showModels");
        app.click("removeModel");
        QVERIFY(library.contains("shapes-2/7"));
        app.dialogs.answers = {0};
        app.click("removeModel");
        app.find("dropModelHint");
        QVERIFY(!library.contains("shapes-2/7"));
        QVERIFY(pathExists(app.path("shapes.onnx")));
    }

    void itAsksOnlyForWhatTheFileLeavesOpen() {
        TestWindow app;
        std::string nameless = detector();
        nameless.replace(nameless.rfind("names"), 5, "notes");
        replaceFile(app.path("pets.onnx"), nameless);
        app.drop(app.path("pets.onnx"));
        app.type("answer_class_names", "cat, dog, hen");
        QVERIFY(!app.isShown("answer_input_size"));
        app.review("models-question");
        app.click("confirmModel");
        WAIT_FOR(currentKey(app) == "library:pets");
        QCOMPARE(models::ModelLibrary(app.dataFolder()).inspect("pets").classNames.at(2), "hen");
    }

    void whatIsNoModelOrNotTrustedStaysOut() {
        TestWindow app;
        replaceFile(app.path("cut.onnx"), detector().substr(0, 500));
        app.drop(app.path("cut.onnx"));
        VERIFY_CONTAINS(app.find<Notice>("modelNotice")->text().toStdString(), "cut.onnx");
        app.review("models-failed");

        replaceFile(app.path("trained.pt"), "ultralytics.nn.tasks");
        app.drop(app.path("trained.pt"));
        VERIFY_CONTAINS(app.find<Notice>("modelNotice")->text().toStdString(), "PyTorch");
        app.review("models-consent");
        app.click("cancelModel");
        QVERIFY(!pathExists(app.dataFolder() / "exporters"));
        QVERIFY(models::ModelLibrary(app.dataFolder()).list().empty());

        app.click("addRepository");
        app.type("repository", "no repository");
        app.click("confirmModel");
        VERIFY_CONTAINS(app.find<Notice>("modelNotice")->text().toStdString(), "no repository");
        app.review("models-repository");
    }

    void theUsersFoldersAreListedAndLeftAlone() {
        TestWindow app;
        Preferences preferences = app.shell().preferences();
        preferences.modelFolders = {testData("conformance/models")};
        QVERIFY(app.shell().setPreferences(preferences));
        app.click("showModels");
        chooseModel(app, "file:" + fromPath(testData("conformance/models/shapes-seg/1.onnx")));
        QVERIFY(app.find("tryModel")->isEnabled());
        QVERIFY(!app.find("removeModel")->isEnabled());
    }

    void aDownloadShowsItsLicenceFirstAndCanBeCancelled() {
        TestWindow app;
        FileServer server(detector());
        const std::string url = "http://127.0.0.1:" + std::to_string(server.serverPort()) + "/shapes.onnx";
        const Value offer = Value::Object{{"id", "shapes"},
                                          {"task", "detect"},
                                          {"description", "Finds coloured shapes."},
                                          {"licence", "AGPL-3.0"},
                                          {"source", url},
                                          {"urls", Value::List(1, url)},
                                          {"bytes", detector().size()},
                                          {"sha256", sha256(detector())}};
        replaceFile(app.path("catalogue.json"), toJson(Value::Object{{"models", Value::List(1, offer)}}));
        qputenv("FRAMEMILL_CATALOGUE", app.path("catalogue.json").c_str());
        const auto restore = qScopeGuard([] { qunsetenv("FRAMEMILL_CATALOGUE"); });

        app.click("showModels");
        chooseModel(app, "catalogue:shapes");
        VERIFY_CONTAINS(app.find<Notice>("modelNotice")->text().toStdString(), "AGPL-3.0");
        server.stalls = true;
        app.click("confirmModel");
        WAIT_FOR(app.find<QProgressBar>("modelProgress")->value() > 400);
        app.review("models-busy");
        app.click("cancelModel");
        QVERIFY(!models::ModelLibrary(app.dataFolder()).contains("shapes"));

        server.stalls = false;
        chooseModel(app, "catalogue:shapes");
        app.click("confirmModel");
        WAIT_FOR(currentKey(app) == "library:shapes");
        QCOMPARE(models::ModelLibrary(app.dataFolder()).inspect("shapes").licence, "AGPL-3.0");
    }
};
FRAMEMILL_TEST(ModelsTest)
#include "models_test.moc"
