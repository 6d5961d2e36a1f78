#include "engine/vision/mask_outline.h"
#include "engine/vision/opencv.h"
#include "engine/workflow/snapshot.h"
#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;

namespace {

Detections foundOnCrop() {
    Detection row{.box = {1, 2, 4, 8}, .confidence = 0.5, .classId = 3, .className = "cat"};
    row.mask = fillPolygon({{1, 2}, {3, 2}}, {20, 20});
    row.keypoints = {{0, "nose", 0.25, {2, 3}}};
    return foundOn(blankImage({100, 80}).cropped({10, 30, 20, 20}, "crop"), {row});
}

}  // namespace

class ValuesTest : public QObject {
    Q_OBJECT
private slots:
    void jsonKeepsOrderAndNumberTypes() {
        QCOMPARE(show(json("\xEF\xBB\xBF{'z': 1, 'a': [1.0, true, null], 'z': 2}")),
                 "{'z':2,'a':[1.0,true,null]}");
    }

    void badJsonIsLocated() {
        VERIFY_CONTAINS(messageOf<InputError>([] { json("{\n'a': 1,\n}"); }), "line 3");
        VERIFY_CONTAINS(messageOf<InputError>([] { parseJson(std::string(100'000, '[')); }), "128 levels");
        VERIFY_CONTAINS(messageOf<InputError>([] { parseJson("\xFF\xFE{"); }), "UTF-16");
    }

    void scalarsAreReadLeniently() {
        QCOMPARE(Codec<double>::decode("0.5"), 0.5);
        QCOMPARE(Codec<int>::decode(640.0), 640);
        QVERIFY(Codec<bool>::decode("True") && Codec<bool>::decode(1) && !Codec<bool>::decode(0));
        QVERIFY_THROWS_EXCEPTION(StepError, Codec<std::string>::decode(1));
        QVERIFY_THROWS_EXCEPTION(StepError, Codec<bool>::decode(2));
        QVERIFY_THROWS_EXCEPTION(StepError, Codec<int>::decode(int64_t{1} << 40));
        QVERIFY_THROWS_EXCEPTION(StepError, Codec<double>::decode("nan"));
    }

    void ownCoordinatesNameTheCrop() {
        QCOMPARE(
            show(foundOnCrop()),
            "{'image':{'width':20,'height':20},'predictions':[{'width':3.0,'height':6.0,'x':2.5,'y':5.0,"
            "'confidence':0.5,'class_id':3,'points':[{'x':1.0,'y':2.0},{'x':3.0,'y':2.0},{'x':3.0,'y':2.0}],"
            "'class':'cat','detection_id':'row0','parent_id':'crop',"
            "'parent_origin':{'offset_x':10,'offset_y':30,'width':100,'height':80},'root_parent_id':'image',"
            "'root_parent_origin':{'offset_x':10,'offset_y':30,'width':100,'height':80},"
            "'keypoints':[{'class_id':0,'class':'nose','confidence':0.25,'x':2.0,'y':3.0}]}]}");
    }

    void rootCoordinatesMoveAllGeometry() {
        QCOMPARE(
            show(parseJson(toJson(Value::List{foundOnCrop()}, {.rootCoordinates = true}))),
            "[{'image':{'width':100,'height':80},'predictions':[{'width':3.0,'height':6.0,'x':12.5,'y':35.0,"
            "'confidence':0.5,'class_id':3,'points':[{'x':11.0,'y':32.0},{'x':13.0,'y':32.0},{'x':13.0,'y':"
            "32.0}],"
            "'class':'cat','detection_id':'row0','parent_id':'image',"
            "'keypoints':[{'class_id':0,'class':'nose','confidence':0.25,'x':12.0,'y':33.0}]}]}]");
    }

    void emptySetsAndClearMasksHaveNoRows() {
        QCOMPARE(show(Detections{}), "{'image':{'width':null,'height':null},'predictions':[]}");
        Detections rows = foundOnCrop();
        rows[0].mask = Mask();
        VERIFY_CONTAINS(show(rows), "'predictions':[]");
    }

    void timestampsAreIso8601() {
        QCOMPARE(toIsoText({1'742'907'900'000'000}), "2025-03-25T13:05:00+00:00");
        QCOMPARE(toIsoText({-1}), "1969-12-31T23:59:59.999999+00:00");
    }

    void anyAttachmentIsWrittenAfterRoboflows() {
        Detection row{.box = {0, 0, 2, 2}, .className = "car", .id = "a"};
        row.attach("lane", "left");
        row.attach("speed", 2.5);
        row.attach("time_in_zone", 1.5);
        row.attach("width", 7.5);
        VERIFY_CONTAINS(toJson(row), R"("detection_id":"a","time_in_zone":1.5,"speed":2.5,"lane":"left"})");
        VERIFY_CONTAINS(toJson(row), R"([{"width":7.5,)");
    }

    void snapshotsLoseNothing() {
        Detections rows = foundOnCrop();
        rows[0].trackerId = 7;
        rows[0].attach("velocity", PointF{0.1, 1.0 / 3});
        cv::Mat pixels(5, 7, CV_8UC3);
        cv::randu(pixels, 0, 256);
        const Image crop = imageOf(pixels).cropped({1, 1, 3, 2}, "part");
        const Value value =
            Value::List{crop,         rows,         Classification{.scores = {{1, "dog", 0.75}}}, Bytes{"ab"},
                        Timestamp{5}, crop.video(), json("{'a': [1, 1.0, null, false, 'x']}")};

        const std::string saved = takeSnapshot(value);
        const Value restored = restoreSnapshot(saved);
        QCOMPARE(show(restored), show(value));
        QCOMPARE(cv::norm(restored.asList()[0].asImage().read(), crop.read()), 0.0);
        QCOMPARE(restored.asList()[0].asImage().provenance()->parent, crop.provenance()->parent);
        QCOMPARE(restored.asList()[0].asImage().provenance()->root, crop.provenance()->root);
        QVERIFY(restored.asList()[0].asImage().toInput().matches(Transform::shift({1, 1})));
        for (size_t length = 0; length < saved.size(); ++length)
            QVERIFY_THROWS_EXCEPTION(StepError, restoreSnapshot(saved.substr(0, length)));
    }
};

FRAMEMILL_TEST(ValuesTest)
#include "values_test.moc"
