#include "engine/media/capture_info.h"

#include <QTest>

#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::media;

class CaptureInfoTest : public QObject {
    Q_OBJECT
private slots:
    void timesAreFoundInNames_data() {
        QTest::addColumn<int>("hour");
        for (const char* name :
             {"VID_20240501_083000", "ch01_20240501083000_20240501090000", "2024-05-01T08-30-00",
              "2024-05-01 at 8.30.00 AM", "20240501_083000_pmsite", "20240501_083000_PM2"})
            QTest::newRow(name) << 8;
        for (const char* name :
             {"Gate 2024-05-01 at 08.30.00 PM", "2024-05-01 at 8.30.00\u202fPM (2)", "2024-05-01_8-30-00pm",
              "2024-05-01 8.30.00 p. m.", "2024-05-01 \uc624\ud6c4 8.30.00", "2024-05-01 20.30.00 PM"})
            QTest::newRow(name) << 20;
        QTest::newRow("2024-05-01 12.30.00 AM") << 0;
        QTest::newRow("2024-05-01 12.30.00 PM") << 12;
    }
    void timesAreFoundInNames() {
        QFETCH(int, hour);
        // 2024-05-01 00:30:00, by `date -u`.
        QCOMPARE(findDateAndTime(QTest::currentDataTag()).value().seconds, 1714523400 + 3600 * hour);
    }

    void offsetsAreRead() {
        QCOMPARE(findDateAndTime("2024-05-01T08:30:00.000000Z").value().offsetMinutes, 0);
        QCOMPARE(findDateAndTime("2024-05-01T08:30:00+0900").value().offsetMinutes, 540);
    }

    void otherNumbersAreNoTimes() {
        for (const char* name :
             {"GH010123", "20240501", "20240231_083000", "1714552200123456", "20240501_1_083000"})
            QVERIFY2(!findDateAndTime(name), name);
    }

    void heifAndTiffSayWhatExifToolWrote() {
        for (const char* name : {"tagged.heic", "tagged.tif"}) {
            const CaptureInfo info = readCaptureInfo(testData("media/stills") / name, MediaKind::Image);
            QCOMPARE(info.time.value().seconds, 1714552200);
            QCOMPARE(info.position.value().latitude, -33.86);
            QCOMPARE(info.position.value().longitude, 70.5);
            QCOMPARE(info.altitude, -12.5);
            QCOMPARE(info.focalLength, 4.5);
            QCOMPARE(info.focalLengthIn35mm, 24.0);
        }
    }
};

FRAMEMILL_TEST(CaptureInfoTest)
#include "capture_info_test.moc"
