// Follows the guides of docs/guides in the window. With FRAMEMILL_GUIDE_PICTURES=1, it makes their pictures.

#include <QComboBox>

#include "engine/base/os/file.h"
#include "engine/jobs/example.h"
#include "tests/ui/drawn_scenes.h"
#include "tests/ui/test_window.h"
#include "ui/base/text.h"
#include "ui/new_job/new_job_page.h"
#include "ui/new_job/preview_view.h"
#include "ui/review/crop_grid.h"
#include "ui/review/review_view.h"
#include "ui/summary/summary_view.h"

using namespace framemill;
using namespace framemill::ui;
namespace fs = std::filesystem;

namespace {

bool makesPictures() {
    return qEnvironmentVariableIsSet("FRAMEMILL_GUIDE_PICTURES");
}

/// The window shows these as "~/name", which says nothing of this machine.
fs::path homeFolder(const QString& name) {
    fs::path folder = toPath("~/" + name);
    fs::create_directories(folder);
    return folder;
}

struct Newcomer : TestWindow {
    explicit Newcomer(const QString& language = "en") : TestWindow(language) {
        Preferences preferences = shell().preferences();
        preferences.appearance = Appearance::Light;
        preferences.modelFolders = {path("models"), jobs::exampleJob().modelFolders.front()};
        fs::create_directory(path("models"));
        shell().setPreferences(preferences);
        window().resize(1200, 760);
    }

    void photograph(const QString& name) const {
        if (!makesPictures()) return;
        QTest::qWait(3000);  // For previews and crops, which come one by one.
        const QString suffix = shell().preferences().language == "ko" ? "-ko.webp" : ".webp";
        QVERIFY(
            window().grab().save(fromPath(testData("../docs/pictures")) + '/' + name + suffix, nullptr, 75));
    }

    void waitUntil(const std::function<bool()>& isReady) const {
        if (!QTest::qWaitFor(isReady, patienceMilliseconds))
            throw std::runtime_error("The guide goes no further than: " + visibleText().toStdString());
    }

    /// The example's model takes the place of one that would need a download.
    void draftJob(const fs::path& input, const QByteArray& workflow) const {
        drop(input);
        const JobDraft& draft = window().findChild<NewJobPage*>()->draft();
        const auto isSettled = [&] { return draft.hasInput() && draft.isSettled(); };
        waitUntil(isSettled);
        auto* workflows = find<QComboBox>("workflow");
        workflows->setCurrentIndex(workflows->findData(workflow));
        emit workflows->activated(workflows->currentIndex());
        waitUntil([&] { return draft.workflowSource() == workflow.toStdString() && isSettled(); });
        if (!draft.outlook()->missingModels.empty()) click("useOwnModel");
        waitUntil([&] {
            return isSettled() && draft.outlook()->missingModels.empty() &&
                   !find<PreviewView>("preview")->picture().isNull();
        });
    }

    void finishJob(const char* button) const {
        click(button);
        waitUntil([this] {
            const auto& all = shell().jobs().all();
            return !all.empty() && all.front().state == jobs::JobState::Done;
        });
    }

    const SummaryCounts& summary() const {
        press(Qt::ALT | Qt::Key_1);
        const auto* view = find<SummaryView>("summary");
        waitUntil([view] { return view->isSettled(); });
        return *view->counts();
    }
};

/// Three sites over a week. The model shapes/1 takes a red square for an animal, and a green one for a
/// person.
void drawCameraTraps(const fs::path& folder) {
    const std::vector<Square> one{{{120, 200}, Qt::red}}, two{{{120, 200}, Qt::red}, {{300, 240}, Qt::red}},
        walker{{{380, 140}, Qt::green}}, nothing;
    const std::map<std::string, std::vector<Square>> visits{
        {"brook/20240501_0610", two},       {"brook/20240502_0540", one},
        {"brook/20240502_2105", one},       {"brook/20240504_0455", two},
        {"brook/20240505_1120", walker},    {"brook/20240507_0600", one},
        {"ridge/20240501_1200", nothing},   {"ridge/20240502_2230", one},
        {"ridge/20240505_1035", walker},    {"ridge/20240506_0310", two},
        {"thicket/20240501_0900", nothing}, {"thicket/20240504_1500", nothing}};
    for (const auto& [start, squares] : visits)
        for (const char* second : {"00", "02"}) drawPhoto(folder / (start + second + ".png"), squares);
}

}  // namespace

class GuidesTest : public QObject {
    Q_OBJECT
private slots:
    void firstJob_data() {
        QTest::addColumn<QString>("language");
        QTest::newRow("en") << "en";
        if (makesPictures()) QTest::newRow("ko") << "ko";
    }
    void firstJob() {
        QFETCH(QString, language);
        const Newcomer app(language);
        app.find("runExample");
        app.photograph("welcome");
        app.finishJob("runExample");
        WAIT_FOR(app.summary().set->results->isComplete());
        QVERIFY2(!app.isShown("caveats"), qPrintable(app.visibleText()));
        QVERIFY(app.summary().overTime.rows.empty());
        const int64_t found = app.summary().totals.objects;
        QCOMPARE_GT(found, 1600);
        app.photograph("example-summary");

        app.press(Qt::ALT | Qt::Key_3);
        app.waitUntil([&] { return app.find<ReviewView>("review")->isSettled(); });
        WAIT_FOR(app.find<CropGrid>("crops")->cropAt(1));
        app.photograph("review");
        app.press(Qt::Key_N);
        WAIT_FOR(app.summary().totals.objects == found - 1);

        const fs::path photos = homeFolder("harbour");
        fs::copy(jobs::exampleJob().input / "boat-harbour.jpg", photos, fs::copy_options::skip_existing);
        app.draftJob(photos, "sahi");
        app.photograph("new-job");
    }

    void countTraffic() {
        const Newcomer app;
        const fs::path videos = homeFolder("high-street");
        fs::copy(jobs::exampleJob().input / "traffic.mp4", videos / "20240501_080000.mp4");
        app.draftJob(videos, "count-crossings");
        app.photograph("traffic-line");
        app.finishJob("createJob");
        // As drawn: see resources/example/README.md.
        QCOMPARE(app.summary().byLine.rowTotals, (std::vector<int64_t>{4, 5}));
        app.photograph("traffic-summary");
    }

    void sortCameraTrapPhotos() {
        const Newcomer app;
        fs::copy(testData("conformance/models/shapes/1.onnx"), app.path("models/megadetector.onnx"));
        replaceFile(app.path("models/megadetector.json"),
                    R"({"class_names": ["animal", "person", "vehicle"]})");
        drawCameraTraps(homeFolder("cameras"));
        app.draftJob(homeFolder("cameras"), "camera-trap");
        app.finishJob("createJob");
        QCOMPARE(app.summary().totals.events, 9);
        QCOMPARE(app.summary().totals.individuals, 12);
        app.photograph("camera-trap-summary");
        app.click("export");
        app.photograph("export");
    }

    void bringAWorkflow() {
        const Newcomer app;
        const fs::path file = app.path("count-cars.json");
        replaceFile(file, QByteArray::fromStdString(jobs::exampleJob().definition)
                              .replace("aerial-demo/1", "my-project/3")
                              .replace("framemill/slicer@v1", "roboflow_core/image_slicer@v1")
                              .replace("framemill/stitch@v1", "roboflow_core/detections_stitch@v1")
                              .replace("\"description\"", "\"note\"")
                              .toStdString());
        app.drop(file);
        WAIT_FOR(app.visibleText().contains("my-project/3"));
        app.photograph("workflow");
    }
};
FRAMEMILL_TEST(GuidesTest)
#include "guides_test.moc"
