#include <netinet/in.h>

#include "engine/base/os/file.h"
#include "engine/jobs/example.h"
#include "engine/workflow/json.h"
#include "tests/ui/test_window.h"
#include "ui/new_job/new_job_page.h"

using namespace framemill;
using namespace framemill::ui;

namespace {

/// A port of the loopback interface that takes connections, and never answers.
class SilentServer {
public:
    SilentServer() {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        const int number = m_socket.number();
        if (bind(number, generic, size) != 0 || listen(number, 4) != 0 ||
            getsockname(number, generic, &size) != 0)
            throw std::runtime_error("Cannot listen on the loopback interface.");
        m_host = "127.0.0.1:" + std::to_string(ntohs(address.sin_port));
    }

    const std::string& host() const { return m_host; }
    bool wasCalled() const { return bool(Descriptor(accept(m_socket.number(), nullptr, nullptr))); }

private:
    Descriptor m_socket{socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
    std::string m_host;
};

std::string workflowThatAsks(const SilentServer& server) {
    return R"({"version": "1.0", "inputs": [{"type": "WorkflowImage", "name": "image"}],
        "outputs": [{"type": "JsonField", "name": "out", "selector": "$steps.ask.output"}],
        "steps": [{"type": "roboflow_core/openai_compatible@v1", "name": "ask", "model_name": "any",
                   "prompt": "What is this?", "prompt_parameters": {"picture": "$inputs.image"},
                   "base_url": )" +
           toJson("http://" + server.host() + "/v1") + "}]}";
}

}  // namespace

class LanguageTest : public QObject {
    Q_OBJECT
private slots:
    void theFormSaysWherePicturesGoAndSendsNone() {
        const SilentServer server, other;
        const QString host = QString::fromStdString(server.host());
        TestWindow app;
        jobs::JobSettings settings;
        settings.input = jobs::exampleJob().input / "market.jpg";
        settings.definition = workflowThatAsks(server);
        emit app.shell().newJobRequested({.settings = settings});
        const JobDraft& draft = app.window().findChild<NewJobPage*>()->draft();
        app.find("allowNetwork");
        QVERIFY(app.visibleText().contains(host) && !app.find("createJob")->isEnabled());
        app.review("network-unallowed");

        app.click("allowNetwork");
        WAIT_FOR(draft.isSettled() && app.find("createJob")->isEnabled());
        QVERIFY(app.find("requests")->property("text").toString().contains(host));
        QVERIFY(!app.find("trySample")->isEnabled());
        app.review("network-allowed");

        replaceFile(app.path("other.json"), workflowThatAsks(other));
        app.drop(app.path("other.json"));
        app.find("allowNetwork");
        QVERIFY(!draft.settings().allowNetwork);
        QVERIFY(!server.wasCalled() && !other.wasCalled());
    }
};

FRAMEMILL_TEST(LanguageTest)
#include "language_test.moc"
