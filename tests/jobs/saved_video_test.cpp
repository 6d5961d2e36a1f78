#include <csignal>

#include <opencv2/core.hpp>

#include "engine/media/video_reader.h"
#include "engine/results/output_names.h"
#include "engine/vision/pixels.h"
#include "tests/jobs/job_site.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::jobs;
namespace fs = std::filesystem;

namespace {

cv::Mat matrixOf(const media::VideoFrame& frame) {
    return frame.pixels->read(Rect::covering(frame.pixels->size()));
}

/// The saved video of a Workflow that gives its input back must show the source's frames at their times.
void verifyEcho(const JobSite& site, const std::string& input, double maxFps) {
    media::VideoReader source(site.path("in") / input, {.maxFps = maxFps});
    media::VideoReader saved(site.path("out") / (results::savedOutputStem(input, "image") + ".mp4"));
    std::optional<media::VideoFrame> previous;
    while (const std::optional<media::VideoFrame> expected = source.next()) {
        const std::optional<media::VideoFrame> actual = saved.next();
        QVERIFY(actual);
        QCOMPARE_LT(std::abs(actual->timestamp - expected->timestamp), 0.002);
        QCOMPARE_GT(cv::PSNR(matrixOf(*actual), matrixOf(*expected)), 30);
        if (previous)
            QCOMPARE_GE(cv::PSNR(matrixOf(*actual), matrixOf(*expected)),
                        cv::PSNR(matrixOf(*actual), matrixOf(*previous)));
        previous = expected;
    }
    QVERIFY(previous);
    QVERIFY(!saved.next());
}

}  // namespace

class SavedVideoTest : public QObject {
    Q_OBJECT
private slots:
    void eachVideoGetsOneFileAtItsOwnPace() {
        const JobSite site(workflows::echo);
        site.add("a.mkv", "crossing.mkv");
        site.add("deep/b.mkv", "falling.mkv");
        site.add("still.png", "small.png");
        VERIFY_STATUS(site.run({"--save-video", "--max-video-fps", "5"}), 0);
        verifyEcho(site, "a.mkv", 5);
        verifyEcho(site, "deep/b.mkv", 5);
        QCOMPARE(site.outputs().size(), 4U);  // with the results and the failures
        QVERIFY(fs::is_empty(site.path("out/.framemill/video-segments")));
    }

    void aStoppedVideoContinues_data() {
        QTest::addColumn<int>("signalNumber");
        QTest::newRow("interrupted") << SIGINT;
        QTest::newRow("killed") << SIGKILL;
    }
    void aStoppedVideoContinues() {
        QFETCH(int, signalNumber);
        const JobSite site(workflows::echo);
        site.add("a.mkv", "crossing.mkv");
        // Saving every frame as a picture too, on a slow disk, leaves time to stop the job midway.
        const Arguments options{"--save-video", "--save-image-outputs", "--workers-per-machine", "1"};
        {
            const Faults slow({{"FAULT_DELAY_MS", "200"}});
            const auto process = site.start(options);
            QTRY_VERIFY_WITH_TIMEOUT(site.committedRows() > 0, patience);
            kill(-int(process->processId()), signalNumber);
            JobSite::finish(*process);
        }
        const int64_t rowsBefore = site.committedRows();
        VERIFY_STATUS(site.run(options), 0);
        QCOMPARE_LT(rowsBefore, site.committedRows());
        verifyEcho(site, "a.mkv", 0);
    }

    void anInputWithoutVideosGetsANote() {
        const JobSite site(workflows::echo);
        site.addImages(1);
        const RunResult result = site.run({"--save-video"});
        VERIFY_STATUS(result, 0);
        VERIFY_CONTAINS(result.text, "holds no video");
    }

    void aWorkflowWithoutPicturesIsRefused() {
        const JobSite site;
        site.add("a.mkv", "crossing.mkv");
        const RunResult result = site.run({"--save-video"});
        VERIFY_STATUS(result, 2);
        VERIFY_CONTAINS(result.text, "Add a visualization step");
    }
};

FRAMEMILL_TEST(SavedVideoTest)
#include "saved_video_test.moc"
