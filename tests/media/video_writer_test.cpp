#include "engine/media/video_writer.h"

#include "engine/base/errors.h"
#include "engine/base/files.h"
#include "engine/vision/image.h"
#include "engine/vision/pixels.h"
#include "tests/media/samples.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::media;
namespace fs = std::filesystem;

class VideoWriterTest : public QObject {
    Q_OBJECT
private slots:
    void joinedSegmentsPlayAsOneVideo() {
        const Size size{320, 240};
        const fs::path output = m_folder.path() / "12:30 %d.mp4";
        joinVideoSegments(
            std::vector{segment("a", size, {0, 7}), segment("b", size, {7, 8}), segment("c", size, {8, 20})},
            output);
        VideoReader reader(output);
        QCOMPARE(reader.info().codec, "h264");
        for (int i = 0; i < 20; ++i) {
            const VideoFrame frame = reader.next().value();
            QCOMPARE(frame.timestamp, i * 0.1);
            QCOMPARE_LT(meanDifference(matrixOf(*frame.pixels), scene(size, i + 1)), 10.0);
            QCOMPARE_GT(meanDifference(matrixOf(*frame.pixels), scene(size, i + 2)), 10.0);
        }
        QVERIFY(!reader.next());
    }

    void coloursSurvive() {
        const cv::Mat patch(480, 640, CV_8UC3, cv::Scalar(90, 40, 200));
        const fs::path path = m_folder.path() / "patch";
        VideoSegmentWriter writer(path, {640, 480}, 10);
        writer.write(Image(hostPixels(patch), "image"), 0);
        writer.close();
        QCOMPARE_LE(largestDifference(matrixOf(*VideoReader(path).next()->pixels), patch), 4.0);
    }

    void theSameFramesGiveTheSameBytes() {
        QCOMPARE(readFile(segment("a", {64, 48}, {3, 9})), readFile(segment("b", {64, 48}, {3, 9})));
    }

    void anySizeBecomesOneThatPlayersTake() {
        QCOMPARE(probeVideo(segment("odd", {101, 7}, {0, 1})).size, (Size{100, 16}));
        QCOMPARE(probeVideo(segment("wide", {8192, 64}, {0, 1})).size, (Size{4096, 32}));
    }

    void failuresNameTheirCause() {
        const std::vector segments{segment("a", {64, 48}, {0, 2}), segment("b", {48, 64}, {2, 4})};
        VERIFY_CONTAINS(messageOf<Error>([&] { joinVideoSegments(segments, m_folder.path() / "out.mp4"); }),
                        "differs");
        VERIFY_CONTAINS(messageOf<Error>([&] { joinVideoSegments({segments.data(), 1}, "/dev/full"); }),
                        "No space left");
        VERIFY_CONTAINS(messageOf<Error>([&] { segment("gone/a", {64, 48}, {0, 1}); }), "No such file");
    }

private:
    fs::path segment(const std::string& name, Size size, FrameRange frames) const {
        fs::path path = m_folder.path() / name;
        VideoSegmentWriter writer(path, size, 10);
        for (int64_t i = frames.first; i < frames.end; ++i)
            writer.write(Image(hostPixels(scene(size, int(i) + 1)), "image"), double(i) / 10);
        writer.close();
        return path;
    }

    SampleFolder m_folder;
};

FRAMEMILL_TEST(VideoWriterTest)
#include "video_writer_test.moc"
