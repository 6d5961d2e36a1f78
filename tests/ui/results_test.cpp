#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QFile>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTableWidget>

#include "engine/base/errors.h"
#include "engine/base/files.h"
#include "engine/jobs/example.h"
#include "engine/jobs/jobs.h"
#include "engine/results/export/export.h"
#include "engine/vision/slice_grid.h"
#include "tests/support/faults.h"
#include "tests/ui/test_window.h"
#include "ui/results/bar_slider.h"
#include "ui/results/lists.h"
#include "ui/results/results_page.h"
#include "ui/results/scene_view.h"
#include "ui/results/thumbnail_grid.h"
#include "ui/widgets/grouped_list.h"
#include "ui/widgets/notice.h"

using namespace framemill;
using namespace framemill::ui;
namespace fs = std::filesystem;

namespace {

/// The outputs `masks`, `poses` and `kinds`.
const char* const threeModels =
    "{'version': '1.0', 'inputs': [{'type': 'WorkflowImage', 'name': 'image'}], 'steps': ["
    "{'type': 'roboflow_core/roboflow_instance_segmentation_model@v2', 'name': 'a', 'images': "
    "'$inputs.image',"
    " 'model_id': 'shapes-seg/1'},"
    "{'type': 'roboflow_core/roboflow_keypoint_detection_model@v2', 'name': 'b', 'images': '$inputs.image',"
    " 'model_id': 'shapes-pose/1'},"
    "{'type': 'roboflow_core/roboflow_classification_model@v2', 'name': 'c', 'images': '$inputs.image',"
    " 'model_id': 'shapes-cls/1', 'confidence': 0.01},"
    "{'type': 'roboflow_core/image_blur@v1', 'name': 'd', 'image': '$inputs.image'}], 'outputs': ["
    "{'type': 'JsonField', 'name': 'masks', 'selector': '$steps.a.predictions'},"
    "{'type': 'JsonField', 'name': 'poses', 'selector': '$steps.b.predictions'},"
    "{'type': 'JsonField', 'name': 'kinds', 'selector': '$steps.c.predictions'},"
    "{'type': 'JsonField', 'name': 'blurred', 'selector': '$steps.d.image'}]}";

/// The outputs `placed`, from the slices of a mirrored picture, and `lost`, from slices that were resized.
const char* const changedPictures =
    "{'version': '1.0', 'inputs': [{'type': 'WorkflowImage', 'name': 'image'}], 'steps': ["
    "{'type': 'roboflow_core/image_preprocessing@v1', 'name': 'a', 'image': '$inputs.image',"
    " 'task_type': 'flip', 'flip_type': 'horizontal'},"
    "{'type': 'roboflow_core/image_slicer@v1', 'name': 'b', 'image': '$steps.a.image', 'slice_width': 250,"
    " 'overlap_ratio_width': 0},"
    "{'type': 'roboflow_core/image_preprocessing@v1', 'name': 'r', 'image': '$steps.b.slices',"
    " 'task_type': 'resize', 'width': 500, 'height': 300},"
    "{'type': 'roboflow_core/grid_visualization@v1', 'name': 'c', 'images': ['$inputs.image'],"
    " 'width': 256, 'height': 192},"
    "{'type': 'ObjectDetectionModel', 'name': 'f', 'images': '$steps.r.image', 'model_id': 'shapes/1'},"
    "{'type': 'ObjectDetectionModel', 'name': 'd', 'images': '$steps.b.slices', 'model_id': 'shapes/1'},"
    "{'type': 'ObjectDetectionModel', 'name': 'e', 'images': '$steps.c.image', 'model_id': 'shapes/1'}],"
    " 'outputs': [{'type': 'JsonField', 'name': 'placed', 'selector': '$steps.d.predictions'},"
    "{'type': 'JsonField', 'name': 'lost', 'selector': '$steps.e.predictions'},"
    "{'type': 'JsonField', 'name': 'resized', 'selector': '$steps.f.predictions'}]}";

/// The window on the Results page of a job.
struct ResultsWindow : TestWindow {
    std::string id;

    void addInput(const std::string& name, const std::string& fixture) const {
        fs::create_directories(path("in"));
        fs::copy_file(testData("conformance/media") / fixture, path("in") / name);
    }

    jobs::JobSettings shapesJob() const {
        return {.name = "Shapes",
                .definition = QString(threeModels).replace('\'', '"').toStdString(),
                .modelFolders = {testData("conformance/models")},
                .saveImageOutputs = true,
                .input = path("in"),
                .output = path("out")};
    }

    void start(const jobs::JobSettings& settings) {
        id = submit(settings);
        emit shell().jobRequested(id, JobTab::Pictures);
        for (const QListView* view : window().findChild<ResultsPage*>()->findChildren<QListView*>())
            if (dynamic_cast<ReplacedListModel*>(view->model()))
                new QAbstractItemModelTester(view->model(), view->model());
    }

    const ResultFeed& feed() const { return window().findChild<ResultsPage*>()->feed(); }
    const results::Selection& selection() const { return *feed().selection(); }

    /// Whether the job has ended with this many inputs, and the page has caught up with it and the query.
    bool shows(size_t inputs) const {
        if (job(id).state != jobs::JobState::Done || !feed().selection()) return false;
        int64_t rows = 0;
        for (const auto& input : selection().index->inputs) rows += input->rowCount();
        return selection().index->inputs.size() == inputs && rows == job(id).rows &&
               selection().query == feed().query();
    }

    /// Whether those in sight have come.
    bool hasThumbnails() const {
        const auto* grid = find<ThumbnailGrid>("thumbnails");
        for (int place = 0; place < grid->model()->rowCount(); ++place)
            if (!grid->thumbnailAt(place) &&
                grid->visualRect(grid->model()->index(place, 0)).intersects(grid->rect()))
                return false;
        return true;
    }

    SceneView& view() const { return *find<SceneView>("picture"); }
    const Scene& scene() const {
        static const Scene none;
        return view().scene() ? *view().scene() : none;
    }

    void choose(const QString& name, int index) const {
        auto* box = find<QComboBox>(name);
        box->setCurrentIndex(index);
        emit box->activated(index);
    }

    void chooseFormat(std::string_view name) const {
        auto* formats = find<GroupedList>("exportFormats");
        formats->setCurrentRow(formats->rowOf(QString::fromUtf8(name)));
    }

    /// With time for pictures to sharpen, if somebody is going to look.
    void look(const QString& name) {
        if (qEnvironmentVariableIsSet("FRAMEMILL_SCREENSHOTS")) QTest::qWait(2000);
        review(name);
    }
};

int64_t countIn(const fs::path& file, const std::string& part) {
    return QByteArray::fromStdString(readFile(file)).count(part.c_str());
}

constexpr uint32_t hugeSide = 12'000;

/// Odd columns of its top half are 200, and the rest is black. All its strips share the bytes of two.
void writeStripedTiff(const fs::path& path) {
    constexpr uint32_t strips = 600, stripRows = hugeSide / strips, stripBytes = stripRows * hugeSide;
    constexpr uint32_t tags = 7, offsets = 14 + 12 * tags, counts = offsets + 4 * strips,
                       data = counts + 4 * strips;
    QFile file(path);
    QVERIFY(file.open(QFile::WriteOnly));
    QDataStream out(&file);
    out << uint32_t{0x4D4D002A} << uint32_t{8} << uint16_t{tags};
    const auto tag = [&](uint16_t id, uint32_t value, uint32_t count = 1) {
        out << id << uint16_t{4} << count << value;
    };
    tag(256, hugeSide);
    tag(257, hugeSide);
    tag(258, 8);
    tag(262, 1);
    tag(273, offsets, strips);
    tag(278, stripRows);
    tag(279, counts, strips);
    out << uint32_t{0};
    for (uint32_t strip = 0; strip < strips; ++strip) out << (strip < strips / 2 ? data : data + stripBytes);
    for (uint32_t strip = 0; strip < strips; ++strip) out << stripBytes;
    file.write(QByteArray::fromHex("00c8").repeated(stripBytes / 2) + QByteArray(stripBytes, 0));
}

}  // namespace

class ResultsTest : public QObject {
    Q_OBJECT
private slots:
    void theExampleIsBrowsedAndExportedByKeyboard() {
        ResultsWindow app;
        app.start(jobs::exampleJob());
        QVERIFY(!app.find<QAbstractButton>("export")->isEnabled());
        app.review("results-empty");
        WAIT_FOR(app.job(app.id).inputs() > 0 && app.shows(app.job(app.id).inputs()) && app.hasThumbnails());
        const int64_t all = app.selection().found;
        QCOMPARE(all, countIn(app.job(app.id).output / "results.jsonl", "detection_id"));
        QCOMPARE(app.find<BarSlider>("confidence")->minimum(), 60);
        std::set<QRgb> colors;
        for (const results::Selection::Class& each : app.selection().classes)
            colors.insert(classColor(each.name.c_str()).rgb());
        QCOMPARE(colors.size(), app.selection().classes.size());
        app.look("results-grid");

        app.press(Qt::Key_Home);
        app.press(Qt::Key_Return);
        WAIT_FOR(!app.scene().picture.isNull());
        QCOMPARE(std::ssize(app.scene().predictions), app.selection().entries[0].found);
        const QSize size = app.scene().picture.size;
        QCOMPARE(app.scene().slices.at(0), sliceGrid({size.width(), size.height()}, {}));
        app.look("results-viewer");
        app.click("showSlices");
        app.look("results-slices");
        app.click("showSlices");

        app.tabTo("picture");
        for (int step = 0; step < 2; ++step) app.press(Qt::Key_Plus);
        QVERIFY(!app.view().isFitted());
        app.look("results-zoomed");
        app.press(Qt::Key_0);
        QVERIFY(app.view().isFitted());
        app.press(Qt::Key_Right);
        WAIT_FOR(app.scene().row.input == app.selection().entries[1].input->name());
        app.press(Qt::Key_Escape);
        QVERIFY(!app.isShown("picture") && app.find("thumbnails")->hasFocus());

        app.tabTo("classes");
        app.press(Qt::Key_Home);
        app.press(Qt::Key_Space);
        app.tabTo("confidence");
        app.press(Qt::Key_PageUp);
        WAIT_FOR(app.selection().query.minPercent == 70 && app.selection().query.hiddenClasses.size() == 1);
        QVERIFY(app.selection().found > 0 && app.selection().found < all);

        app.press(Qt::CTRL | Qt::Key_E);
        app.chooseFormat("jsonl");
        app.review("results-export");
        app.press(Qt::CTRL | Qt::Key_Return);
        app.click("revealExport");
        QCOMPARE(countIn(app.dialogs.revealed.at(0), "detection_id"), app.selection().found);
        app.look("results-exported");

        app.tabTo("thumbnails");
        app.press(Qt::Key_End);
        app.press(Qt::Key_Return);
        app.click("dismiss");
        app.click("allClasses");
        const auto* scrubber = app.find<BarSlider>("scrubber");
        WAIT_FOR(app.scene().row.frame == 0 && std::ssize(scrubber->bars()) == scrubber->maximum() + 1);
        const results::IndexedInput video = *app.selection().index->find(app.scene().row.input);
        QVERIFY2(video.row(1).frame > 1, "The example is sub-sampled.");
        app.tabTo("picture");
        app.press(Qt::Key_Right);
        WAIT_FOR(app.scene().row.frame == video.row(1).frame);
        const fs::path file = jobs::exampleJob().input / video.name();
        QCOMPARE(app.scene().picture.image, loadFrame(file, video.row(1).frame).image);
        QVERIFY(app.scene().picture.image != loadPicture(file).image);
        app.look("results-video");
        app.press(Qt::Key_Space);
        WAIT_FOR(app.scene().row.frame == video.row(video.rowCount() - 1).frame);
    }

    void masksKeypointsAndClassesAreDrawnFromTheRows() {
        ResultsWindow app;
        app.addInput("<b>trio\xe9.png", "trio.png");
        app.addInput("empty.png", "empty.png");
        app.start(app.shapesJob());
        WAIT_FOR(app.shows(2) && app.hasThumbnails());
        QTest::mouseClick(app.find<QListView>("thumbnails")->viewport(), Qt::LeftButton, {}, {40, 40});
        WAIT_FOR(app.scene().predictions.size() == 3);

        // The middle of the red shape, as tests/conformance has it.
        const auto place = [&] { return app.view().toView().map(QPointF(56, 64)).toPoint(); };
        const auto color = [&] { return app.view().grab(QRect(place(), QSize(1, 1))).toImage().pixel(0, 0); };
        const QRgb masked = color();
        app.press(Qt::Key_O);
        QCOMPARE(color(), app.scene().picture.image.pixel(56, 64));
        QVERIFY(color() != masked);
        app.press(Qt::Key_O);

        QTest::mouseClick(&app.view(), Qt::LeftButton, {}, place());
        QCOMPARE(app.find<QListView>("predictions")->currentIndex().data(), "red");
        app.look("results-masks");
        app.find<QTabBar>("sideTabs")->setCurrentIndex(2);
        WAIT_FOR(
            app.find<QPlainTextEdit>("rowJson")->toPlainText().contains("\"image\": \"<b>trio\\udce9.png\""));
        app.review("results-json");
        app.find<QTabBar>("sideTabs")->setCurrentIndex(0);

        app.choose("output", 1);
        WAIT_FOR(app.scene().predictions.at(0).keypoints.size() == 3);
        QVERIFY(app.isShown("showKeypoints") && !app.isShown("showMasks"));
        app.review("results-keypoints");
        app.choose("output", 2);
        WAIT_FOR(app.scene().scores.size() > 1);
        QVERIFY(!app.scene().predictions.at(0).box);
        app.review("results-classification");
        app.choose("pictureSource", 1);
        WAIT_FOR(app.scene().file.native().starts_with(app.path("out").native()));
        QVERIFY(!app.scene().picture.isNull());

        app.press(Qt::Key_Escape);
        app.click("allClasses");
        app.find("clearFilters");
        app.review("results-no-match");
        app.click("clearFilters");
        WAIT_FOR(app.selection().entries.size() == 2);
    }

    void boxesAndSlicesAreDrawnWhereTheyAreInTheInputOrNotAtAll() {
        ResultsWindow app;
        app.addInput("trio.png", "trio.png");
        jobs::JobSettings job = app.shapesJob();
        job.definition = QString(changedPictures).replace('\'', '"').toStdString();
        app.start(job);
        WAIT_FOR(app.shows(1) && app.hasThumbnails());
        QTest::mouseClick(app.find<QListView>("thumbnails")->viewport(), Qt::LeftButton, {}, {40, 40});
        app.choose("output", 0);
        WAIT_FOR(app.scene().predictions.size() == 3 && !app.scene().slices.empty());
        const auto red = std::ranges::find(app.scene().predictions, "red", &results::Prediction::className);
        QCOMPARE_LT(std::hypot(red->box->center().x - 56, red->box->center().y - 64), 4);
        QCOMPARE(app.scene().slices[0].front().x, app.scene().picture.size.width() - 250);

        app.choose("output", 1);
        WAIT_FOR(app.scene().unplacedMessage.contains("the step 'c'"));
        QVERIFY(!app.scene().predictions.at(0).box);
        app.review("results-unplaced");

        app.choose("output", 2);
        WAIT_FOR(app.scene().unplacedMessage.isEmpty());
        QVERIFY(std::ranges::any_of(app.scene().predictions, [](const results::Prediction& found) {
            return found.className == "red" &&
                   std::hypot(found.box->center().x - 56, found.box->center().y - 64) < 4;
        }));
    }

    void theViewerKeepsItsPlaceAsRowsArriveAndAreReordered() {
        ResultsWindow app;
        app.addInput("b.png", "trio.png");
        app.start(app.shapesJob());
        WAIT_FOR(app.shows(1));
        app.press(Qt::Key_Home);
        app.press(Qt::Key_Return);
        WAIT_FOR(app.scene().predictions.size() == 3);
        app.click("zoomIn");

        app.addInput("a.png", "empty.png");
        jobs::JobStore store(app.dataFolder());
        jobs::restartJob(store, app.id);
        WAIT_FOR(app.shows(2));
        QCOMPARE(app.scene().row.input, "b.png");
        QVERIFY(!app.view().isFitted());
        QCOMPARE(app.find<QListView>("thumbnails")->currentIndex().row(), 1);
        app.click("previous");
        WAIT_FOR(app.scene().row.input == "a.png" && app.scene().predictions.empty());
    }

    void whatHasMovedIsExplainedAndLocated() {
        ResultsWindow app;
        app.addInput("trio.png", "trio.png");
        app.id = app.submit(app.shapesJob());
        WAIT_FOR(app.job(app.id).state == jobs::JobState::Done);
        fs::rename(app.path("in"), app.path("moved-in"));
        fs::rename(app.path("out"), app.path("moved-out"));
        emit app.shell().jobRequested(app.id, JobTab::Pictures);
        app.find("locateResults");
        app.review("results-failed");

        app.dialogs.paths = {app.path("moved-out"), app.path("moved-in")};
        app.click("locateResults");
        app.find("locateInput");
        app.review("results-files-missing");
        app.press(Qt::Key_Home);
        app.press(Qt::Key_Return);
        WAIT_FOR(app.scene().fault == Scene::Fault::Missing);
        QVERIFY(app.scene().picture.size == QSize(256, 192) && app.scene().predictions.size() == 3);
        app.review("results-file-missing");
        app.click("locateInput");
        WAIT_FOR(app.shows(1) && app.hasThumbnails());
        QVERIFY(!app.find<ThumbnailGrid>("thumbnails")->thumbnailAt(0)->image.isNull());
        QVERIFY(!app.isShown("resultsNotice"));

        // The export takes its pictures from the new place too.
        app.click("export");
        app.chooseFormat("crops");
        app.dialogs.paths = {app.path("")};
        app.click("chooseDestination");
        app.click("startExport");
        app.click("revealExport");
        QVERIFY(!fs::is_empty(app.path("crops/red")));
    }

    void anExportTakesTheClocksThatAreSet() {
        ResultsWindow app;
        app.addInput("trio.png", "trio.png");
        fs::create_directory(app.path("in/gate"));
        fs::rename(app.path("in/trio.png"), app.path("in/gate/20240501_080000.png"));
        app.start(app.shapesJob());
        WAIT_FOR(app.shows(1));
        app.click("export");
        app.chooseFormat("counts");
        QVERIFY(!app.isShown("clockSetting"));
        app.click("exportCaptureColumns");
        app.type("clockSetting", "+1h");
        app.find<QComboBox>("clockCamera")->setCurrentIndex(1);
        app.type("clockSetting", "-30m");
        QVERIFY(app.visibleText().contains("+1h; gate: -30m"));
        app.review("results-export-clocks");
        app.click("startExport");
        app.click("revealExport");
        QCOMPARE(countIn(app.dialogs.revealed.at(0), "2024-05-01 07:30:00"), 1);
        QCOMPARE(countIn(app.path("out/counting.json"), "-30m"), 1);
    }

    void anExportIsPreviewedAndLeavesNothing() {
        ResultsWindow app;
        app.addInput("trio.png", "trio.png");
        app.start(app.shapesJob());
        WAIT_FOR(app.shows(1));
        app.click("export");
        const auto* table = app.find<QTableWidget>("previewTable");
        QCOMPARE(table->item(table->rowCount() - 1, 1)->text(), "3");
        app.review("results-export-report");
        app.chooseFormat("csv");
        WAIT_FOR(app.isShown("previewTable") && table->columnCount() > 5);
        QCOMPARE(table->item(0, 0)->text(), "trio.png");
        app.look("results-export-table");
        app.chooseFormat("annotated");
        app.click("exportBoxesOnly");
        app.find("previewPicture");
        app.review("results-export-pictures");
        app.chooseFormat("coco");
        WAIT_FOR(app.isShown("previewText") && !app.isShown("previewPicture"));
        QVERIFY(!fs::exists(app.path("out/exports")));
    }

    void aFileThatTheJobNeverSawIsNotShown() {
        ResultsWindow app;
        for (const char* name : {"a.png", "b.png"}) app.addInput(name, "trio.png");
        app.id = app.submit(app.shapesJob());
        WAIT_FOR(app.job(app.id).state == jobs::JobState::Done);
        // Of the same size in pixels, so that the boxes would fit.
        const auto replace = [&](const char* name) {
            const QString file = app.path("in").append(name).c_str();
            fs::remove(file.toStdString());
            QImage other(256, 192, QImage::Format_RGB32);
            other.fill(Qt::darkGreen);
            QVERIFY(other.save(file));
        };
        replace("a.png");
        emit app.shell().jobRequested(app.id, JobTab::Pictures);
        WAIT_FOR(app.shows(2) && app.hasThumbnails());
        QVERIFY(app.find<ThumbnailGrid>("thumbnails")->thumbnailAt(0)->image.isNull());
        app.press(Qt::Key_Home);
        app.press(Qt::Key_Return);
        VERIFY_CONTAINS(app.find<Notice>("pictureNotice")->text().toStdString(),
                        sentenceAbout("%1 is not the file that the job saw.", "a.png").toStdString());
        QVERIFY(app.scene().picture.isNull() && app.scene().predictions.size() == 3);

        // Nor when one zooms into a picture whose file has been replaced since.
        app.press(Qt::Key_Right);
        WAIT_FOR(!app.scene().picture.isNull());
        replace("b.png");
        QVERIFY_THROWS_EXCEPTION(InputError, renderRegion(*app.scene().picture.pixels, {0, 0, 8, 8}, {8, 8}));
    }

    void aDecoderThatCrashesCostsOnePicture() {
        ResultsWindow app;
        for (const char* name : {"a-deadly.png", "b.png"}) app.addInput(name, "trio.png");
        app.id = app.submit(app.shapesJob());
        WAIT_FOR(app.job(app.id).state == jobs::JobState::Done);
        const Faults crash({{"FAULT_CRASH", "deadly"}});
        killOwnDecoders();
        emit app.shell().jobRequested(app.id, JobTab::Pictures);
        WAIT_FOR(app.shows(2) && app.hasThumbnails());
        QVERIFY(app.find<ThumbnailGrid>("thumbnails")->thumbnailAt(0)->image.isNull());
        QVERIFY(!app.find<ThumbnailGrid>("thumbnails")->thumbnailAt(1)->image.isNull());
        app.press(Qt::Key_Home);
        app.press(Qt::Key_Return);
        VERIFY_CONTAINS(app.find<Notice>("pictureNotice")->text().toStdString(),
                        sentenceAbout("%1 crashes the decoder (%2).", "a-deadly.png").toStdString());
        app.review("results-decoder-crashed");
    }

    void theFoundTabHasEveryNumber() {
        ResultsWindow app;
        app.addInput("trio.png", "trio.png");
        jobs::JobSettings settings = app.shapesJob();
        QString definition(threeModels);
        definition.replace("'steps': [",
                           "'steps': [{'type': 'roboflow_core/property_definition@v1', 'name': 'count',"
                           " 'data': '$steps.a.predictions', 'operations': [{'type': 'SequenceLength'}]},");
        for (int gate = 30; gate > 0; --gate)
            definition.replace("'outputs': [", QString("'outputs': [{'type': 'JsonField', 'name': 'gate_%1', "
                                                       "'selector': '$steps.count.output'},")
                                                   .arg(gate));
        settings.definition = definition.replace('\'', '"').toStdString();
        app.start(settings);
        WAIT_FOR(app.shows(1));
        app.press(Qt::Key_Home);
        app.press(Qt::Key_Return);
        app.find<QTabBar>("sideTabs")->setCurrentIndex(1);
        WAIT_FOR(app.scene().row.numbers.size() == 30);
        QCOMPARE(app.find<QLabel>("numbers")->text().count("gate_"), 30);
        app.review("results-many-numbers");
    }

    void anExportThatFailsOrIsCancelledSaysSo() {
        ResultsWindow app;
        app.addInput("trio.png", "trio.png");
        app.start(app.shapesJob());
        WAIT_FOR(app.shows(1));
        app.click("export");
        app.chooseFormat("intervals");
        WAIT_FOR(app.isShown("exportObstacle") &&
                 app.visibleText().contains(
                     translatedMessage("The templates count-crossings and time-in-zone have them.")));
        QVERIFY(!app.find<QAbstractButton>("startExport")->isEnabled());
        app.chooseFormat("geojson");
        QVERIFY(app.visibleText().contains("GPS"));
        app.chooseFormat("csv");
        QVERIFY(!app.isShown("exportObstacle"));
        app.dialogs.paths = {app.path("out/results.jsonl")};
        app.click("chooseDestination");
        app.click("startExport");
        app.find("copyDetails");
        QVERIFY(app.visibleText().contains("results.jsonl"));

        // No event is handled between these, so the export cannot report its end first.
        app.click("export");
        app.find<QAbstractButton>("startExport")->click();
        QVERIFY(!app.window().close() && app.dialogs.questions.size() == 1);
        app.window().findChild<QAction*>("cancelExport")->trigger();
        waitForBackgroundWork();
        QCoreApplication::processEvents();
        QVERIFY(app.isShown("pageNotice") && !app.isShown("revealExport") && !app.isShown("cancelExport"));
        QVERIFY(app.find<QAbstractButton>("export")->isEnabled());
    }

    void aPictureIsBoundedAndKnowsItsTrueSize() {
        const fs::path file = testData("conformance/media/trio.png");
        const Picture small = loadPicture(file, 64);
        QVERIFY(small.image.size() == QSize(64, 48) && small.size == QSize(256, 192));
        QCOMPARE(loadPicture(file).image, QImage(file.c_str()).convertToFormat(QImage::Format_RGB32));

        const fs::path clip = testData("conformance/media/crossing.mp4");
        std::map<int, QImage> frames;
        for (const int frame : {5, 6, 9, 2}) frames[frame] = loadFrame(clip, frame).image;
        for (const auto& [frame, image] : frames) {
            killOwnDecoders();
            QCOMPARE(loadFrame(clip, frame).image, image);
        }
        QVERIFY_THROWS_EXCEPTION(InputError, loadFrame(clip, 100'000));
        QVERIFY(frames[2] != frames[9]);
    }

    void aHugeTiffSharpensWhereItIsZoomed() {
        const TestWindow app;
        writeStripedTiff(app.path("huge.tif"));
        std::stop_source stopped;
        stopped.request_stop();
        QVERIFY_THROWS_EXCEPTION(Stopped, loadPicture(app.path("huge.tif"), 100, stopped.get_token()));
        const Picture picture = loadPicture(app.path("huge.tif"), 100);
        QCOMPARE(picture.size, QSize(hugeSide, hugeSide));
        QCOMPARE(qGray(picture.image.pixel(50, 49)), 100);
        QCOMPARE(qGray(picture.image.pixel(50, 50)), 0);

        PictureView view;
        view.resize(200, 200);
        view.show();
        view.setPicture(picture);
        const QPointF pointer(60, 40), spot = view.toPicture(pointer);
        QWheelEvent wheel(pointer, {}, {}, {0, 120 * 40}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&view, &wheel);
        QVERIFY(view.zoom() > 6 && QLineF(view.toPicture(pointer), spot).length() < 0.01);
        QTest::mousePress(&view, Qt::LeftButton, {}, pointer.toPoint());
        QTest::mouseMove(&view, {100, 100});
        QTest::mouseRelease(&view, Qt::LeftButton, {}, {100, 100});
        QVERIFY(QLineF(view.toPicture({100, 100}), spot).length() < 0.01);
        const auto greyAt = [&](double x) {
            const QPointF place = view.toView().map(QPointF(x, spot.y())) * view.devicePixelRatio();
            return qGray(view.grab().toImage().pixel(place.toPoint()));
        };
        WAIT_FOR(greyAt(3600.5) == 0 && greyAt(3601.5) == 200);
    }
};
FRAMEMILL_TEST(ResultsTest)
#include "results_test.moc"
