#include "engine/base/json.h"

#include "engine/base/json_writer.h"
#include "engine/base/text_file.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace std::string_literals;

class JsonTest : public QObject {
    Q_OBJECT
private slots:
    void whatIsAbsentIsNull() {
        const JsonDocument document("{\"a\": [1, 2.5, \"x\", {\"b\": true}], \"c\": -1e-999, \"d\": 9e308}");
        QCOMPARE(document["a"].size(), 4U);
        QVERIFY(document["a"].element(0).integer() == 1);
        QVERIFY(!document["a"].element(1).integer() && document["a"].element(1).number() == 2.5);
        QVERIFY(document["a"].element(3)["b"].boolean() == true);
        QVERIFY(document["b"].isNull() && document["a"][""].isNull() && document["a"].element(4).isNull());
        QVERIFY(document["c"].number() == 0 && !document["d"].number());
        VERIFY_CONTAINS(messageOf<InputError>([&] { document.root().required("a", Json::Type::String); }),
                        "'a'");
    }

    void anyBytesComeBackAsTheyWereWritten() {
        std::string bytes = "\\udc80 한 💩 \\\xe9";
        for (int byte = 0; byte < 256; ++byte) bytes += char(byte);
        std::string text;
        JsonWriter(text).beginObject().key(bytes).string(bytes).endObject();
        for (const JsonAuthor author : {JsonAuthor::Anyone, JsonAuthor::Framemill}) {
            const JsonDocument document(text, author);
            QVERIFY(document[bytes].string() == bytes);
            QCOMPARE(document.root().compact(), text);
        }
        const JsonDocument pairAndHalf("\"\\ud83d\\udca9\\uDCA9\"");
        QVERIFY(pairAndHalf.root().string() == "💩\xa9");
    }

    void layoutsArePythons() {
        const JsonDocument document("{\"a\":[1.50,[]],\"한\":\"{😀\"}");
        QCOMPARE(document.root().asPythonWrites(), "{\"a\": [1.50, []], \"\\ud55c\": \"{\\ud83d\\ude00\"}");
        QCOMPARE(document.root().indented(), "{\n  \"a\": [\n    1.50,\n    []\n  ],\n  \"한\": \"{😀\"\n}");
    }

    void faultsHaveTheirLineAndColumn() {
        const auto faultIn = [](const std::string& text) {
            return messageOf<InputError>([&] { JsonDocument().read(text); });
        };
        VERIFY_CONTAINS(faultIn("{\n\"한글\" 1}"), "line 2, column 6");
        VERIFY_CONTAINS(faultIn("{\"a\": \"b,\n\"c\": 1}"), "line 1, column 10");
        VERIFY_CONTAINS(faultIn("{}\0\0"s), "line 1, column 3");
        VERIFY_CONTAINS(faultIn(""), "line 1, column 1");
        VERIFY_CONTAINS(faultIn("\"\\ud83d"), "line 1");
        VERIFY_CONTAINS(faultIn("[\n\"caf\xe9\"]"), "line 2, column 5. Save it as UTF-8.");
    }

    void textIsUtf8OrMarkedUtf16() {
        for (const std::string& bytes :
             {"a한"s, "\xEF\xBB\xBF\x61한"s, "\xFF\xFE\x61\0\x5C\xD5"s, "\xFE\xFF\0\x61\xD5\x5C"s})
            QCOMPARE(decodeText(bytes, "x"), "a한");
        for (const char* empty : {"", "\xEF\xBB\xBF", "\xFF\xFE"}) QCOMPARE(decodeText(empty, "x"), "");
        VERIFY_CONTAINS(messageOf<InputError>([] { decodeText("a\n\xC7\xD1", "names.txt"); }),
                        "names.txt is neither UTF-8 nor UTF-16 at line 2, column 1");
    }
};

FRAMEMILL_TEST(JsonTest)
#include "json_test.moc"
