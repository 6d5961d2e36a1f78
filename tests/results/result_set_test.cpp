#include "engine/results/result_set.h"

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/jobs/job_details.h"
#include "engine/results/result_row.h"
#include "engine/vision/mask_outline.h"
#include "engine/vision/run_lengths.h"
#include "engine/workflow/json.h"
#include "tests/jobs/job_site.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::results;

namespace {

/// Through the serialiser that jobs use.
ResultRow readBack(const Value& output, const JsonStyle& style = {}) {
    return RowParser().parse(toJson(Value::Object{{"image", "caf\xe9 \\udc80.png"}, {"out", output}}, style));
}

std::string inputsOf(const ResultSet& results, int64_t fromOffset = 0) {
    std::string inputs;
    RowParser parser;
    results.forEachLine(
        [&](RowPlace place, std::string_view) { inputs += parser.parse(results.line(place)).input + " "; },
        fromOffset);
    return inputs;
}

}  // namespace

class ResultSetTest : public QObject {
    Q_OBJECT
private slots:
    void detectionsOfCropsComeBackInTheWholeImage() {
        const Origin whole{"image", {100, 50}, {640, 480}}, parent{"crop", {100, 50}, {640, 480}};
        const Polygon square{{2, 3}, {2, 9}, {8, 9}, {8, 3}};
        const Detection row{.box = {2, 3, 9, 10},
                            .confidence = 0.5,
                            .classId = 7,
                            .className = "사람",
                            .provenance = std::make_shared<Provenance>(Provenance{{20, 20}, parent, whole}),
                            .mask = fillPolygon(square, {20, 20}),
                            .keypoints = {{{1, "eye", 0.25, {4, 5}}}},
                            .trackerId = 12};
        for (const bool runLengths : {false, true}) {
            const ResultRow read =
                readBack(Value::List{Value(), Detections{row}}, {.runLengthMasks = runLengths});
            QCOMPARE(read.input, "caf\xe9 \\udc80.png");
            const ResultOutput& output = read.outputs.at(0);
            QCOMPARE(output.position, std::vector{1});
            QCOMPARE(output.imageSize, (Size{640, 480}));
            const Prediction& found = output.predictions.at(0);
            QCOMPARE(*found.box, (Box{102, 53, 109, 60}));
            QCOMPARE(found.polygon, (Polygon{{102, 53}, {102, 59}, {108, 59}, {108, 53}}));
            QCOMPARE(found.keypoints.at(0).position, (PointF{104, 55}));
            QVERIFY(found.className == "사람" && found.classId == 7 && found.trackerId == 12);
        }
    }

    void runLengthsMayCrossColumns() {
        const Size size{70, 40};
        const Mask mask = fillPolygon({{5, 0}, {66, 0}, {30, 39}, {5, 39}}, size);
        const Mask read = decodeRunLengths(encodeRunLengths(mask, size), size);
        QCOMPARE(read.area(), mask.area());
        QCOMPARE(read.intersected(mask).area(), mask.area());
        QCOMPARE(decodeRunLengths("0oooooooo0", size).area(), size.area());
    }

    void aClassificationGivesItsChosenClasses() {
        const std::vector<ClassScore> scores{{0, "a", 0.5}, {1, "b", 0.25}};
        const ResultOutput single = readBack(Classification{.scores = scores}).outputs.at(0);
        QVERIFY(single.isClassification && single.scores.size() == 2 && single.predictions.size() == 1);
        QCOMPARE(single.predictions[0].className, "a");
        const ResultOutput several = readBack(Classification{true, scores, {"b"}}).outputs.at(0);
        QCOMPARE(several.predictions.size(), 1);
        QCOMPARE(several.predictions[0].confidence, 0.25);
        QVERIFY(readBack(Classification{}).outputs.at(0).predictions.empty());
    }

    void otherTextIsNoRow() {
        for (const char* text : {"", "[]", "{}", "{\"image\":1}", "{\"image\":\"a\""})
            QVERIFY_THROWS_EXCEPTION(InputError, RowParser().parse(text));
    }

    void aSetOutlastsWhatTheJobDoesNext() {
        const jobs::JobSite site;
        site.addImages(2);
        VERIFY_STATUS(site.run({"--job-id", "mine"}), 0);
        const ResultSet first = jobs::openResults(site.path("data"), "mine");
        QCOMPARE(first.inputPath("000.png"), site.path("in/000.png"));

        site.add("002.png", "trio.png");
        VERIFY_STATUS(site.run(), 0);
        const ResultSet grown = jobs::openResults(site.path("data"), site.path("out"));
        QVERIFY(grown.extends(first));
        QCOMPARE(inputsOf(grown, first.end()), "002.png ");

        site.add("000a.png", "trio.png");
        VERIFY_STATUS(site.run({"--aggregation-format", "csv"}), 0);
        const ResultSet reordered = jobs::openResults(site.path("no-store"), site.path("out"));
        QVERIFY(!reordered.extends(grown));
        QCOMPARE(inputsOf(reordered), "000.png 000a.png 001.png 002.png ");
        QCOMPARE(inputsOf(first), "000.png 001.png ");
    }

    void aRunningJobShowsWhatItHasCommitted() {
        const jobs::JobSite site;
        site.addImages(600);
        const std::unique_ptr<QProcess> process =
            site.start({"--job-id", "mine", "--workers-per-machine", "1"});
        QTRY_VERIFY_WITH_TIMEOUT(site.committedRows() > 0, 120'000);
        const ResultSet early = jobs::openResults(site.path("data"), "mine");
        VERIFY_STATUS(jobs::JobSite::finish(*process), 0);
        const ResultSet whole = jobs::openResults(site.path("data"), "mine");
        QVERIFY(whole.isComplete() && early.bytes() > 0);
        QCOMPARE(early.isComplete(), early.bytes() == whole.bytes());
        QVERIFY(inputsOf(whole).starts_with(inputsOf(early)));
        QCOMPARE(split(trimmed(inputsOf(whole)), ' ').size(), 600);
    }
};

FRAMEMILL_TEST(ResultSetTest)
#include "result_set_test.moc"
