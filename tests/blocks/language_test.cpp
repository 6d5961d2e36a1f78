// What needs no server. commands/language_models_test.py has the rest, and recorded/ the parsers' answers.

#include "engine/base/http.h"
#include "engine/blocks/language/chat.h"
#include "engine/blocks/language/providers.h"
#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::blocks;

class LanguageTest : public QObject {
    Q_OBJECT
private slots:
    void aProviderNeedsTheUsersOwnKeyAndAnotherServerNone() {
        const auto refusalOf = [](const char* address, std::optional<std::string> key) {
            const ChatServer server{
                .address = address, .key = std::move(key), .usualAddress = "http://127.0.0.1:1/v1"};
            return messageOf<FieldError>([&] { server.check({.allowNetwork = true}); });
        };
        VERIFY_CONTAINS(refusalOf("http://127.0.0.1:1/v1", std::nullopt), "your own key");
        VERIFY_CONTAINS(refusalOf("http://127.0.0.1:1/v1/", "rf_key:account"), "your own key");
        QCOMPARE(refusalOf("http://127.0.0.1:1/v1", " mine\n"), "");
        QCOMPARE(refusalOf("http://127.0.0.1:2/v1", "rf_key:account"), "");
    }

    void anAddressIsOfThisComputerOnlyIfItsHostIs() {
        QVERIFY(webServerOf("HTTP://LocalHost:8080/v1").value().isThisComputer);
        QVERIFY(webServerOf("http://[::1]/v1").value().isThisComputer);
        QVERIFY(!webServerOf("https://127.0.0.1.invalid/localhost").value().isThisComputer);
        QCOMPARE(webServerOf("https://Models.invalid:444/v1").value().host, "models.invalid:444");
        for (const char* address :
             {"localhost:8080", "http://localhost@models.invalid/", "http://localhost/?a"})
            QVERIFY2(!webServerOf(address), address);
    }

    // The ids are those of inference 1.8.3.
    void aNameOfRoboflowsMenusBecomesTheServicesId() {
        const auto idOf = [](const std::string& type, const std::string& name) {
            return std::ranges::find(providers(), "roboflow_core/" + type, &Provider::type)->idOf(name);
        };
        QCOMPARE(idOf("google_gemma", "Gemma 4 26B A4B - OpenRouter"), "google/gemma-4-26b-a4b-it");
        QCOMPARE(idOf("qwen_vlm", "Qwen 3 VL 30B A3B Thinking"), "qwen/qwen3-vl-30b-a3b-thinking");
        QCOMPARE(idOf("qwen_vlm", "Qwen 3.5 Plus"), "qwen/qwen3.5-plus-20260420");
        QCOMPARE(idOf("llama_vision", "11B - OpenRouter"), "meta-llama/llama-3.2-11b-vision-instruct");
        QCOMPARE(idOf("qwen_vlm", "my/Own-Model"), "my/Own-Model");
    }

    void theWinningClassIsTheTopOne() {
        BlockRunner parser("vlm_as_classifier@v2", "{'classes': ['cat', 'dog', 'fox']}");
        const Value found = parser.run(
            {{"image", blankImage({8, 8})}, {"vlm_output", R"({"class_name": "dog", "confidence": 0.5})"}},
            "predictions");
        VERIFY_CONTAINS(
            show(found),
            "[{'class':'dog','class_id':1,'confidence':0.5},{'class':'cat','class_id':0,'confidence':0.0},"
            "{'class':'fox','class_id':2,'confidence':0.0}],'top':'dog'");
    }

    void anAnswerWithoutObjectsKeepsTheImagesSizeAndNonsenseIsNoted() {
        BlockRunner parser("vlm_as_detector@v2",
                           "{'classes': ['cat'], 'model_type': 'qwen', 'task_type': 'object-detection'}");
        VERIFY_CONTAINS(
            show(parser.run({{"image", blankImage({8, 6})}, {"vlm_output", "[]"}}, "predictions")),
            "'width':8,'height':6");
        QVERIFY(parser.notes().empty());
        const Value failed = parser.run(
            {{"image", blankImage({8, 6})}, {"vlm_output", std::string(1'000'000, '[')}}, "error_status");
        QVERIFY(failed.asBoolean());
        VERIFY_CONTAINS(parser.notes().at(0), "could not be read");
    }
};

FRAMEMILL_TEST(LanguageTest)
#include "language_test.moc"
