#include "engine/media/video_writer.h"

#include "engine/base/errors.h"
#include "engine/base/files.h"
#include "engine/media/ffmpeg.h"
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

    void segmentsWithOtherHeadersJoin() {
        const Size size{320, 240};
        const fs::path output = m_folder.path() / "mixed.mp4";
        // Another encoder made this one, in the High profile and with other entropy codes.
        const fs::path foreign = clip("other-encoder.mkv");
        joinVideoSegments(std::vector{segment("a", size, {0, 3}), foreign, segment("b", size, {6, 9})},
                          output);
        const Playback joined = play(output);
        QCOMPARE(joined.causes.join(' '), "");
        QCOMPARE(std::ssize(joined.frames), 9);
        VideoReader reader(output, {.range = {5}});
        QCOMPARE(largestDifference(matrixOf(*reader.next()->pixels),
                                   matrixOf(*VideoReader(foreign, {.range = {2}}).next()->pixels)),
                 0.0);
        QCOMPARE_LT(meanDifference(matrixOf(*reader.next()->pixels), scene(size, 7)), 10.0);
    }

    void pixelsKeepTheirAspect() {
        const fs::path output = m_folder.path() / "wide.mp4";
        joinVideoSegments(std::vector{segment("a", {144, 108}, {0, 2}, 4.0 / 3)}, output);
        QCOMPARE(probeVideo(output).pixelAspect, 4.0 / 3);
        QCOMPARE(probeVideo(output).size, (Size{144, 108}));
    }

    void aPictureOfAnotherSizeIsScaled() {
        const fs::path path = m_folder.path() / "scaled";
        const cv::Scalar colour(90, 40, 200);
        writeVideoSegment(path, {{64, 48}, 10},
                          {VideoPicture(Image(hostPixels(cv::Mat(96, 32, CV_8UC3, colour)), "image"), 0)});
        QCOMPARE_LE(
            largestDifference(matrixOf(*VideoReader(path).next()->pixels), cv::Mat(48, 64, CV_8UC3, colour)),
            10.0);
    }

    void picturesHaveTheStandardsLevels() {
        // Blue, green, red, and their Y, Cb and Cr in BT.709.
        for (const std::array<int, 6>& colour : {std::array{0, 0, 0, 16, 128, 128},
                                                 {255, 255, 255, 235, 128, 128},
                                                 {0, 0, 255, 63, 102, 240},
                                                 {0, 255, 0, 173, 42, 26},
                                                 {255, 0, 0, 32, 240, 118}}) {
            const cv::Mat patch(16, 70, CV_8UC3, cv::Scalar(colour[0], colour[1], colour[2]));
            const VideoPicture picture(Image(hostPixels(patch), "image"), 0);
            for (int plane = 0; plane < 3; ++plane)
                QCOMPARE_LE(std::abs(picture.frame().data[plane][34] - colour[3 + plane]), 1);
        }
    }

    void coloursSurvive() {
        const cv::Mat patch(480, 640, CV_8UC3, cv::Scalar(90, 40, 200));
        const fs::path path = m_folder.path() / "patch";
        writeVideoSegment(path, {{640, 480}, 10}, {VideoPicture(Image(hostPixels(patch), "image"), 0)});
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
    fs::path segment(const std::string& name, Size size, FrameRange frames, double pixelAspect = 1) const {
        fs::path path = m_folder.path() / name;
        std::vector<VideoPicture> pictures;
        for (int64_t i = frames.first; i < frames.end; ++i)
            pictures.emplace_back(Image(hostPixels(scene(size, int(i) + 1)), "image"), double(i) / 10);
        writeVideoSegment(path, {pictures.front().size(), 10, pixelAspect}, pictures);
        return path;
    }

    SampleFolder m_folder;
};

FRAMEMILL_TEST(VideoWriterTest)
#include "video_writer_test.moc"
