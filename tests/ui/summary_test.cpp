// From a finished job to its answer, as a surveyor, a traffic engineer and an ecologist go.

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QListWidget>
#include <QTableView>

#include "engine/base/files.h"
#include "tests/support/faults.h"
#include "tests/ui/drawn_scenes.h"
#include "tests/ui/test_window.h"
#include "ui/results/results_page.h"
#include "ui/results/scene_view.h"
#include "ui/review/crop_grid.h"
#include "ui/review/review_model.h"
#include "ui/review/review_view.h"
#include "ui/summary/map_view.h"
#include "ui/summary/summary_view.h"
#include "ui/summary/track_view.h"
#include "ui/widgets/grouped_list.h"
#include "ui/widgets/notice.h"

using namespace framemill;
using namespace framemill::ui;
namespace fs = std::filesystem;

namespace {

constexpr const char* findingSquares = R"({"version": "1.0",
    "inputs": [{"type": "WorkflowImage", "name": "image"}],
    "steps": [{"type": "ObjectDetectionModel", "name": "model", "images": "$inputs.image", "model_id": "shapes/1"}],
    "outputs": [{"type": "JsonField", "name": "predictions", "selector": "$steps.model.predictions"}]})";

constexpr const char* trackingSquares = R"({"version": "1.0",
    "inputs": [{"type": "WorkflowImage", "name": "image"}],
    "steps": [{"type": "ObjectDetectionModel", "name": "model", "images": "$inputs.image", "model_id": "shapes/1"},
              {"type": "framemill/tracker@v1", "name": "tracker", "image": "$inputs.image",
               "detections": "$steps.model.predictions"}],
    "outputs": [{"type": "JsonField", "name": "predictions", "selector": "$steps.tracker.tracked_detections"},
                {"type": "JsonField", "name": "frames", "selector": "$inputs.image"}]})";

struct SummaryWindow : TestWindow {
    std::string id;

    void submitJob(const char* definition, bool savesVideo = false) {
        id = submit({.name = "Survey",
                     .definition = definition,
                     .modelFolders = {testData("conformance/models")},
                     .saveVideo = savesVideo,
                     .input = path("in"),
                     .output = path("out"),
                     .chunkSize = 4});
    }

    /// Waits for the job, and opens it from the list.
    void openFinished() const {
        WAIT_FOR(job(id).state == jobs::JobState::Done);
        tabTo("jobList");
        press(Qt::Key_Down);
        press(Qt::Key_Return);
        WAIT_FOR(summary().isSettled());
        QAbstractItemModel* table = find<QTableView>("countTable")->model();
        new QAbstractItemModelTester(table, table);
    }

    const SummaryView& summary() const { return *find<SummaryView>("summary"); }

    /// Once all is counted.
    const SummaryCounts& counts() const {
        if (!QTest::qWaitFor([&] { return summary().isSettled(); }, patienceMilliseconds))
            throw std::runtime_error("The summary never settles.");
        return *summary().counts();
    }

    /// The rows, each with its name and its sum first: "brook 3 1 2; ridge 1 1 0".
    QString table() const {
        counts();
        const QAbstractItemModel* model = find<QTableView>("countTable")->model();
        QStringList lines;
        for (int row = 1; row < model->rowCount(); ++row) {
            QStringList cells;
            for (int column = 0; column < model->columnCount(); ++column)
                cells << model->index(row, column).data().toString();
            lines << cells.join(' ');
        }
        return lines.join("; ");
    }

    void clickCell(int row, int column) const {
        const auto* view = find<QTableView>("countTable");
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                          view->visualRect(view->model()->index(row, column)).center());
    }

    /// Once all is counted, and the crops in sight have come.
    const ReviewModel& reviewed() const {
        const auto* view = find<ReviewView>("review");
        const auto isReady = [&] {
            const int rows = view->model().rowCount();
            return view->isSettled() &&
                   (rows == 0 || view->findChild<CropGrid*>()->cropAt(std::min(rows - 1, 3)));
        };
        if (!QTest::qWaitFor(isReady, patienceMilliseconds))
            throw std::runtime_error("The review never settles.");
        return view->model();
    }

    void choose(const QString& name, auto value) const {
        auto* box = find<QComboBox>(name);
        const int byData = box->findData(int(value));
        box->setCurrentIndex(byData < 0 ? int(value) : byData);
        emit box->activated(box->currentIndex());
    }

    void look(const QString& name) {
        if (qEnvironmentVariableIsSet("FRAMEMILL_SCREENSHOTS")) QTest::qWait(1000);
        review(name);
    }

    /// The file that the export page writes.
    std::string exported(const QString& format) {
        click("export");
        auto* formats = find<GroupedList>("exportFormats");
        formats->setCurrentRow(formats->rowOf(format));
        click("startExport");
        if (!QTest::qWaitFor([&] { return find("export")->isEnabled(); }, patienceMilliseconds))
            throw std::runtime_error("The export never ends.");
        click("revealExport");
        return readFile(dialogs.revealed.back());
    }
};

QPoint viewPointOf(const PictureView* view, const QPointF& point) {
    return view->toView().map(point).toPoint();
}

void clickPoints(PictureView* view, const QList<QPointF>& points) {
    for (const QPointF& point : points) QTest::mouseClick(view, Qt::LeftButton, {}, viewPointOf(view, point));
}

void dragOn(PictureView* view, const QPointF& from, const QPointF& to) {
    QTest::mousePress(view, Qt::LeftButton, {}, viewPointOf(view, from));
    QTest::mouseMove(view, viewPointOf(view, to));
    QTest::mouseRelease(view, Qt::LeftButton, {}, viewPointOf(view, to));
}

int64_t timesIn(const std::string& text, const char* part) {
    return QByteArray::fromStdString(text).count(part);
}

}  // namespace

class SummaryTest : public QObject {
    Q_OBJECT
private slots:
    void aSurveyBecomesACorrectedMap() {
        SummaryWindow app;
        const std::vector<Square> things{
            {{-9, 10}, Qt::red}, {{5, -8}, Qt::red}, {{12, 9}, Qt::green}, {{40, 0}, Qt::blue}};
        for (const int east : {0, 10, 20})
            drawDronePhoto(app.path("in") / ("20240501_0830" + std::to_string(10 + east) + ".jpg"), east,
                           things);
        app.submitJob(findingSquares);
        app.openFinished();
        QCOMPARE(app.table(), "blue 1; green 1; red 2");
        auto* map = app.find<MapView>("map");
        WAIT_FOR(map->dots().size() == 4);
        const auto onMap = [&](double east, double north) {
            return map->sheet().pixelOf({45 + north / 111131.8, 7 + east / 78846.8});
        };
        WAIT_FOR(qGreen(map->sheet().picture.image.pixel(onMap(12, 9).toPoint())) > 200);
        QVERIFY(!app.isShown("timeChart"));
        app.look("summary-map");

        // The green one, which is in three photos, is no thing.
        clickPoints(map, {onMap(12, 9)});
        QCOMPARE(app.reviewed().rowCount(), 1);
        QCOMPARE(app.reviewed().index(0).data(), "green");
        const QImage* crop = app.find<CropGrid>("crops")->cropAt(0);
        QVERIFY(qGreen(crop->pixel(crop->rect().center())) > 200);
        const ReviewModel& model = app.reviewed();
        app.find<QAbstractButton>("markWrong")->click();
        QCOMPARE(model.standingAt(0).verdict, results::Verdict::Wrong);
        QCOMPARE(app.reviewed().standingAt(0).verdict, results::Verdict::Wrong);
        app.press(Qt::Key_Escape);
        QCOMPARE(app.table(), "blue 1; red 2");

        app.click("editCounting");
        app.click("drawArea");
        clickPoints(map, {onMap(-22, 16), onMap(20, 16), onMap(20, -16), onMap(-22, -16), onMap(-22, 16)});
        QCOMPARE(app.counts().totals.objects, 2);
        app.look("summary-area");
        const std::string objects = app.exported("objects");
        QCOMPARE(timesIn(objects, ",red,"), 2);
        QCOMPARE(timesIn(objects, "\n"), 3);
        const std::string report = app.exported("report");
        QVERIFY(
            timesIn(report, QLocale().language() == QLocale::Korean ? "클래스별 객체" : "Objects by class"));
        QVERIFY(timesIn(report, ">red<") > 0 && timesIn(report, ">green<") == 0);

        QVERIFY(app.quitAndReopen());
        app.openFinished();
        QCOMPARE(app.table(), "red 2");
        app.press(Qt::ALT | Qt::Key_2);
        const ResultFeed& feed = app.window().findChild<ResultsPage*>()->feed();
        WAIT_FOR(feed.selection() && feed.selection()->index->isComplete());
        QCOMPARE(std::ranges::count(feed.selection()->classes, "green", &results::Selection::Class::name), 0);
        app.press(Qt::ALT | Qt::Key_4);
        app.find("chunkMap");
        app.press(Qt::ALT | Qt::Key_1);
        QCOMPARE(app.table(), "red 2");
    }

    void aVideoBecomesCountsByLaneWithSpeeds() {
        SummaryWindow app;
        drawRoadVideo(app.path("in/20240501_080000.mkv"));
        app.submitJob(trackingSquares, true);
        app.openFinished();
        QCOMPARE(app.table(), "blue 2; red 3");
        auto* tracks = app.find<TrackView>("tracks");
        WAIT_FOR(tracks->trails().size() == 5 && !tracks->picture().isNull());

        app.click("editCounting");
        app.click("addCountingLine");
        dragOn(tracks, {100, 200}, {250, 200});
        QCOMPARE(app.counts().byLine.rowTotals, (std::vector<int64_t>{0, 3}));
        QCOMPARE(app.counts().overTime.total, 3);
        QVERIFY(app.find("figure0")->accessibleName().endsWith(": 3"));
        QVERIFY(app.find("figure1")->accessibleName().endsWith("out: 3"));
        QVERIFY(app.find("figure2")->accessibleName().endsWith(": 5"));
        app.type("shapeName", "gate");
        app.type("inName", "north");
        app.type("outName", "south");

        // The counts follow before the line is let go, and go back if the drag is cancelled.
        for (const bool isCancelled : {true, false}) {
            QTest::mousePress(tracks, Qt::LeftButton, {}, viewPointOf(tracks, {250, 200}));
            QTest::mouseMove(tracks, viewPointOf(tracks, {420, 200}));
            QCOMPARE(app.counts().byLine.rowTotals, (std::vector<int64_t>{2, 3}));
            if (isCancelled) app.press(Qt::Key_Escape);
            QTest::mouseRelease(tracks, Qt::LeftButton, {}, viewPointOf(tracks, {420, 200}));
            WAIT_FOR(app.counts().byLine.rowTotals.at(0) == (isCancelled ? 0 : 2));
        }

        app.click("drawRoad");
        clickPoints(tracks, {{60, 70}, {460, 70}, {460, 310}, {60, 310}});
        app.type("metresAB", "100");
        QVERIFY2(!app.counts().totals.speeds, "No speed comes of a distance that nobody gave.");
        app.type("metresBC", "60");
        QVERIFY(app.counts().totals.speeds);
        QCOMPARE_LT(std::abs(app.counts().totals.speeds->mean / ((3 * 54 + 2 * 36) / 5.0) - 1), 0.03);
        app.look("summary-lines");
        app.press(Qt::Key_Escape);
        QCOMPARE(app.table(), "gate: north 2 2 0; gate: south 3 0 3");
        app.look("summary-traffic");

        app.click("editCounting");
        for (const int row : {0, 1})
            app.find<QListWidget>("mergedClasses")->item(row)->setCheckState(Qt::Checked);
        app.type("mergedName", "vehicle");
        app.click("mergeClasses");
        app.click("editCounting");
        QCOMPARE(app.table(), "gate: north 2 2; gate: south 3 3");
        QVERIFY(app.find("figure0")->accessibleName().endsWith(": 5"));
        QCOMPARE(timesIn(app.exported("objects"), ",gate,south,"), 3);
        QVERIFY(app.exported("xlsx").starts_with("PK"));
        QCOMPARE(app.dialogs.revealed.back().extension(), ".xlsx");

        app.clickCell(1, 1);
        QCOMPARE(app.reviewed().rowCount(), 2);
        QCOMPARE(app.reviewed().index(0).data(), "blue");
        app.press(Qt::Key_Return);
        const auto* view = app.find<SceneView>("picture");
        WAIT_FOR(view->scene() && view->chosen() >= 0);
        QCOMPARE(view->scene()->predictions.at(view->chosen()).className, "blue");
        QVERIFY(view->scene()->shapes.size() == 1 && !view->scene()->trails.empty());
        QVERIFY(view->scene()->captureTime.startsWith("2024-05-01 08:00:"));
        app.click("showSavedVideo");
        QCOMPARE(app.dialogs.revealed.back().extension(), ".mp4");
        app.click("fit");
        app.look("summary-viewer");
        app.press(Qt::Key_Escape);
        app.press(Qt::Key_N);
        app.press(Qt::Key_Escape);
        QCOMPARE(app.table(), "gate: north 1 1; gate: south 3 3");
    }

    void sitesBecomeATableBySiteDayAndClass() {
        using objects::Dimension;
        SummaryWindow app;
        const Square fox{{120, 200}, Qt::red}, cub{{300, 240}, Qt::red}, deer{{380, 140}, Qt::green};
        const std::map<std::string, std::vector<Square>> photos{
            {"brook/20240501_060000", {fox}},  {"brook/20240501_060002", {fox, cub}},
            {"brook/20240501_060004", {fox}},  {"brook/20240501_064500", {fox}},
            {"brook/20240503_210000", {deer}}, {"brook/20240503_210002", {deer}},
            {"ridge/20240502_120000", {deer}}, {"ridge/20240502_120003", {}},
            {"thicket/20240501_090000", {}}};
        for (const auto& [name, squares] : photos) drawPhoto(app.path("in") / (name + ".png"), squares);
        app.submitJob(findingSquares);
        app.openFinished();
        QCOMPARE(app.table(), "brook 3 1 2; ridge 1 1 0; thicket 0 0 0");
        QCOMPARE(app.counts().totals.individuals, 5);
        QCOMPARE(app.counts().daysOfEffort, 5);
        app.look("summary-sites");
        app.choose("tableColumns", Dimension::Day);
        QCOMPARE(app.table(), "brook 3 2 0 1; ridge 1 0 1 0; thicket 0 0 0 0");

        app.click("editCounting");
        app.type("eventGap", "60");
        QCOMPARE(app.table(), "brook 2 1 0 1; ridge 1 0 1 0; thicket 0 0 0 0");
        app.look("summary-events");
        app.click("editCounting");

        app.click("moreFilters");
        app.type("fromFilter", "May");
        QCOMPARE(app.counts().totals.events, 3);
        QVERIFY(app.visibleText().contains("“May”"));
        app.type("fromFilter", "2024-05-02");
        QCOMPARE(app.counts().totals.events, 2);
        app.look("summary-filtered");
        app.click("clearObjectFilters");

        // One verdict covers all five sightings of the visit.
        app.choose("tableColumns", Dimension::Class);
        app.counts();
        app.clickCell(1, 3);
        QCOMPARE(app.reviewed().rowCount(), 1);
        app.dialogs.texts = {"badger"};
        app.press(Qt::Key_C);
        app.press(Qt::Key_Escape);
        QCOMPARE(app.table(), "brook 2 1 1; ridge 1 0 1; thicket 0 0 0");
        QCOMPARE(timesIn(app.exported("events"), ",brook,badger,2,"), 1);
    }

    void verdictsAndBoxesAreStoredAndUndone() {
        using results::Verdict;
        SummaryWindow app;
        for (int number = 0; number < 6; ++number)
            drawPhoto(app.path("in") / (std::to_string(number) + ".png"),
                      {{{100, 100}, QColor(255 - 12 * number, 0, 0)}, {{300, 200}, Qt::green}});
        app.submitJob(findingSquares);
        app.openFinished();
        app.press(Qt::ALT | Qt::Key_3);
        const ReviewModel& model = app.reviewed();
        QCOMPARE(model.rowCount(), 12);
        QVERIFY(std::ranges::is_sorted(model.list()->items, {}, [&](const ReviewItem& item) {
            return int(model.list()->set->objects[item.object].confidence * 1000);
        }));
        // Quicker than they are counted, and twice on the first.
        for (const QKeyCombination key : std::initializer_list<QKeyCombination>{
                 Qt::Key_Y, Qt::Key_Left, Qt::Key_N, Qt::SHIFT | Qt::Key_Right, Qt::Key_Y})
            QTest::keyClick(app.window().windowHandle(), key.key(), key.keyboardModifiers());
        app.reviewed();
        for (int row = 0;
             const Verdict verdict : {Verdict::Wrong, Verdict::Right, Verdict::Right, Verdict::Unchecked})
            QCOMPARE(model.standingAt(row++).verdict, verdict);
        QCOMPARE(results::Corrections(app.path("out")).byId().size(), 3);
        app.look("review-grid");
        const std::string other =
            model.list()->classes.at(model.standingAt(3).className == model.list()->classes[0]);
        app.press(other == model.list()->classes[0] ? Qt::Key_1 : Qt::Key_2);
        QCOMPARE(app.reviewed().standingAt(3).className, other);
        for (int step = 0; step < 4; ++step) app.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(app.reviewed().list()->trust.checked, 0);

        app.choose("reviewQueue", ReviewQueue::UncheckedPictures);
        QCOMPARE(app.reviewed().rowCount(), 6);
        app.look("review-pictures");
        app.tabTo("crops");
        app.press(Qt::Key_Return);
        auto* view = app.find<SceneView>("picture");
        const auto boxes = [&] { return view->scene() ? view->scene()->predictions.size() : 0; };
        const auto hasBoxAt = [&](const QPointF& point) {
            return predictionAt(view->scene()->predictions, point) >= 0;
        };
        WAIT_FOR(boxes() == 2);
        app.type("newBoxClass", "hare");
        app.click("addBox");
        dragOn(view, {380, 280}, {440, 340});
        WAIT_FOR(boxes() == 3 && !hasBoxAt({470, 360}));
        dragOn(view, {440, 340}, {480, 370});
        WAIT_FOR(hasBoxAt({470, 360}));
        app.look("review-boxes");
        clickPoints(view, {{300, 200}});
        app.press(Qt::Key_Delete);
        WAIT_FOR(boxes() == 2 && !hasBoxAt({300, 200}));
        app.press(Qt::Key_C);
        WAIT_FOR(view->scene()->row.isChecked);
        const ResultFeed& feed = app.window().findChild<ResultsPage*>()->feed();
        WAIT_FOR(feed.selection()->classes.size() == 3 && feed.selection()->found == 12);
        app.press(Qt::Key_Escape);
        QCOMPARE(app.reviewed().standingAt(0).verdict, Verdict::Right);

        // With all checked, the count is known.
        app.press(Qt::CTRL | Qt::Key_A);
        app.press(Qt::Key_Y);
        app.press(Qt::ALT | Qt::Key_1);
        QCOMPARE(app.table(), "green 5; hare 1; red 6");
        QCOMPARE(app.counts().trust.count.value().high, 12);
        app.look("summary-checked");

        // A verdict that cannot be stored is not shown as if it were.
        app.press(Qt::ALT | Qt::Key_3);
        app.choose("reviewQueue", ReviewQueue::All);
        QCOMPARE(app.reviewed().rowCount(), 12);
        fs::permissions(results::correctionsFile(app.path("out")), fs::perms::owner_read);
        if (QFileInfo(results::correctionsFile(app.path("out"))).isWritable()) return;
        app.click("markWrong");
        QCOMPARE(app.reviewed().standingAt(0).verdict, Verdict::Right);
        QVERIFY(app.find<Notice>("pageNotice")->text().contains("corrections.jsonl"));
    }

    void theSummaryShowsTheJobsWarnings() {
        SummaryWindow app;
        drawPhoto(app.path("in/0.png"), {{{100, 100}, Qt::red}, {{300, 200}, Qt::red}});
        std::string findingOne = findingSquares;
        app.submitJob(findingOne.insert(findingOne.find("\"model_id"), "\"max_detections\": 1, ").c_str());
        app.openFinished();
        QCOMPARE(app.counts().totals.objects, 1);
        WAIT_FOR(app.find<Notice>("caveats")->text().contains("max_detections"));
        QVERIFY(app.find<Notice>("caveats")->text().contains("0.png"));
        QCOMPARE(app.counts().byClass.bound, objects::Bound::AtLeast);
        app.look("summary-warned");

        // A filter does not have the job's files read again.
        fs::remove(app.path("out/job.json"));
        app.choose("classFilter", 1);
        QCOMPARE(app.counts().filter.classes.size(), 1);
        QCOMPARE(app.counts().warnings.size(), 1);
    }

    void copiesAndIdleClocksAreNamed() {
        SummaryWindow app;
        drawPhoto(app.path("in/0.png"), {{{100, 100}, Qt::red}});
        fs::copy(app.path("in/0.png"), app.path("in/0 (copy).png"));
        fs::create_directories(app.path("out"));
        objects::writeSetup(app.path("out"), {.clocks = {{"brook", "+1h"}}});
        app.submitJob(findingSquares);
        app.openFinished();
        QCOMPARE(app.counts().byClass.bound, objects::Bound::AtMost);
        const QString said = app.find<Notice>("caveats")->text();
        QVERIFY2(said.contains("0 (copy).png") && said.contains("brook") && !said.contains("--"),
                 qUtf8Printable(said));
        app.look("summary-copies");
    }

    void aCamerasClockIsSetOnTheSummary() {
        SummaryWindow app;
        drawPhoto(app.path("in/brook/20240501_230000.png"), {{{120, 200}, Qt::red}});
        drawPhoto(app.path("in/ridge/20240502_120000.png"), {{{120, 200}, Qt::red}});
        app.submitJob(findingSquares);
        app.openFinished();
        app.choose("tableColumns", objects::Dimension::Day);
        QCOMPARE(app.table(), "brook 1 1 0; ridge 1 0 1");
        QVERIFY(app.counts().overTime.rows.size() > 1);

        app.click("editCounting");
        app.choose("clockCamera", 1);
        app.type("clockSetting", "soon");
        WAIT_FOR(app.visibleText().contains("'soon'"));
        QVERIFY(!fs::exists(app.path("out/counting.json")));
        app.type("clockSetting", "+9h");
        WAIT_FOR(app.table() == "brook 1 1; ridge 1 1");
        app.look("summary-clocks");
        QCOMPARE(timesIn(app.exported("objects"), "2024-05-02 08:00:00"), 1);
    }

    void anExportSaysThatTheSummarysFiltersDoNotApply() {
        SummaryWindow app;
        drawPhoto(app.path("in/0.png"), {{{100, 100}, Qt::red}, {{300, 200}, Qt::green}});
        app.submitJob(findingSquares);
        app.openFinished();
        app.choose("classFilter", 1);
        QCOMPARE(app.counts().totals.objects, 1);
        app.click("export");
        app.find("exportDifference");
        app.look("summary-filtered-export");
        app.click("closeExport");
        app.click("clearObjectFilters");

        // Nor does the filter of a tab that is out of sight.
        app.press(Qt::ALT | Qt::Key_2);
        app.tabTo("classes");
        app.press(Qt::Key_Home);
        app.press(Qt::Key_Space);
        app.click("export");
        QVERIFY(app.find<QAbstractButton>("exportFiltered")->isChecked());
        app.click("closeExport");
        app.press(Qt::ALT | Qt::Key_1);
        app.click("export");
        QVERIFY(app.find<QAbstractButton>("exportAll")->isChecked() && !app.isShown("exportDifference"));
    }

    void theSummaryFillsWhileTheJobRuns() {
        SummaryWindow app;
        drawPhoto(app.path("in/0.png"), {{{100, 100}, Qt::red}});
        for (int number = 1; number < 600; ++number)
            fs::copy(app.path("in/0.png"), app.path("in") / (std::to_string(number) + ".png"));
        {
            const Faults slow({{"FAULT_DELAY_MS", "200"}});
            app.submitJob(findingSquares);
        }
        emit app.shell().jobRequested(app.id, JobTab::Summary);
        const int64_t first = app.counts().totals.objects;
        QVERIFY(first < 600 && app.isShown("caveats"));
        app.review("summary-running");
        WAIT_FOR(app.counts().totals.objects > first);
    }
};
FRAMEMILL_TEST(SummaryTest)
#include "summary_test.moc"
