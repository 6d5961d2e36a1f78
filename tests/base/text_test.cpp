#include "engine/base/text.h"

#include <cmath>

#include "engine/base/errors.h"
#include "engine/base/files.h"
#include "engine/base/ids.h"
#include "engine/base/json_writer.h"
#include "tests/support/test.h"

using namespace framemill;

class TextTest : public QObject {
    Q_OBJECT
private slots:
    void floatsReadAsInPython_data() {
        QTest::addColumn<double>("number");
        QTest::addColumn<QString>("text");
        QTest::newRow("whole") << 40.0 << "40.0";
        QTest::newRow("negative zero") << -0.0 << "-0.0";
        QTest::newRow("widened float") << double(0.3F) << "0.30000001192092896";
        QTest::newRow("last fixed") << 0.0001 << "0.0001";
        QTest::newRow("small") << 0.00001 << "1e-05";
        QTest::newRow("large") << 1e16 << "1e+16";
        QTest::newRow("infinite") << -HUGE_VAL << "-inf";
    }
    void floatsReadAsInPython() {
        QFETCH(double, number);
        std::string text;
        appendFloat(text, number);
        QTEST(QString::fromStdString(text), "text");
    }

    void numbersMustFillTheText() {
        QCOMPARE(parseNumber(" +0.5\n"), 0.5);
        QVERIFY(!parseNumber("0.5x"));
        QVERIFY(!parseNumber(""));
    }

    void splitsKeepEmptyPieces() {
        QCOMPARE(split("a||b|", '|'), (std::vector<std::string>{"a", "", "b", ""}));
        QVERIFY(split("", '|').empty());
    }

    void base64FollowsRfc4648() {
        QCOMPARE(toBase64("foob"), "Zm9vYg==");
        QCOMPARE(toBase64("fooba"), "Zm9vYmE=");
        QCOMPARE(toBase64("foobar"), "Zm9vYmFy");
    }

    void suggestsOnlyNearMisses() {
        const std::vector<std::string> names{"slice_width", "slice_height"};
        QCOMPARE(didYouMean("slice_widht", names), " Did you mean 'slice_width'?");
        QCOMPARE(didYouMean("confidence", names), "");
    }

    void jsonEscapesAnyBytes() {
        std::string text;
        JsonWriter json(text);
        json.beginObject().key("a").beginArray().integer(1).number(2).number(NAN).endArray();
        json.key("b").string("\"\\\n\x01 한 \xff\xed\xa0\x80").endObject();
        QCOMPARE(text, "{\"a\":[1,2.0,null],\"b\":\"\\\"\\\\\\n\\u0001 한 \\udcff\\udced\\udca0\\udc80\"}");
    }

    void idsRepeatAndDiffer() {
        const std::string id = Seed().with("a").with(1).uuid();
        QCOMPARE(id, Seed().with("a").with(1).uuid());
        QVERIFY(id != Seed().with("a").with(2).uuid());
        QVERIFY(id != Seed().with("b").with(1).uuid());
        QCOMPARE(id.size(), 36U);
        QCOMPARE(id[14], '4');
    }

    void unreadableFilesAreNamed() {
        VERIFY_CONTAINS(messageOf<InputError>([] { readFile("/no/such/file"); }), "/no/such/file");
        VERIFY_CONTAINS(messageOf<InputError>([] { readFile("/"); }), "directory");
        VERIFY_CONTAINS(readFile("/proc/self/status"), "VmRSS");
    }
};

FRAMEMILL_TEST(TextTest)
#include "text_test.moc"
