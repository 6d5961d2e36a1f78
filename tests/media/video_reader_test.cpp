#include "engine/media/video_reader.h"

#include <array>
#include <set>

#include <opencv2/core.hpp>

#include "engine/base/errors.h"
#include "engine/base/files.h"
#include "engine/media/frame_colour.h"
#include "engine/media/nvdec_status.h"
#include "engine/media/tone_mapping.h"
#include "engine/vision/pixels.h"
#include "tests/media/samples.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::media;
namespace fs = std::filesystem;

namespace {

cv::Mat firstFrame(const fs::path& path) {
    return matrixOf(*VideoReader(path).next()->pixels);
}

/// Checks reads that start at every `step`-th frame, and around each key frame, against a straight read.
void compareRangesWithStraightRead(const fs::path& path, int64_t step) {
    const auto index = std::make_shared<VideoIndex>(path);
    std::set<int64_t> starts{index->frameCount() - 1, index->frameCount()};
    for (int64_t first = 1; first < index->frameCount(); first += step) starts.insert(first);
    for (const FrameRange range : index->split(step))
        if (range.first > 1) starts.insert({range.first - 1, range.first, range.first + 1});

    for (const double maxFps : {0.0, 7.0}) {
        const std::vector<FrameRecord> straight = play(path, {.maxFps = maxFps}).frames;
        for (const int64_t first : starts) {
            const FrameRange range{first, first + 6};
            std::vector<FrameRecord> expected = straight;
            std::erase_if(expected, [&](const FrameRecord& frame) {
                return frame.index < first || frame.index >= range.end;
            });
            QVERIFY2(play(path, {.maxFps = maxFps, .range = range, .index = index}).frames == expected,
                     (path.string() + " from frame " + std::to_string(first)).c_str());
        }
    }
}

}  // namespace

class VideoReaderTest : public QObject {
    Q_OBJECT
private slots:
    void thisFfmpegCanBeMadeToHeedNvdecsStatus() { QVERIFY(heedNvdecStatus()); }

    void probeGivesTheHeader() {
        const VideoInfo info = probeVideo(clip("open-gop.mp4"));
        QCOMPARE(info.size, (Size{192, 144}));
        QCOMPARE(info.fps, 30000.0 / 1001);
        QCOMPARE(info.frameCountHint, 620);
        QCOMPARE(qRound(info.duration * 10), 207);
        QCOMPARE(info.codec, "h264");
    }

    void anyRangeMatchesAStraightRead_data() {
        QTest::addColumn<int>("frames");
        QTest::addColumn<bool>("isSeekable");
        // Counted by ffprobe -count_frames.
        QTest::newRow("open-gop.mp4") << 620 << true;
        QTest::newRow("open-gop-10-bit.mkv") << 60 << true;
        QTest::newRow("gradual-refresh.mkv") << 60 << true;
        QTest::newRow("broadcast.ts") << 48 << true;
        QTest::newRow("variable-rate.mp4") << 34 << true;
        QTest::newRow("edit-list.mp4") << 19 << true;
        QTest::newRow("odd-size.webm") << 20 << true;
        QTest::newRow("no-times.avi") << 40 << false;
    }
    void anyRangeMatchesAStraightRead() {
        QFETCH(int, frames);
        QFETCH(bool, isSeekable);
        const fs::path path = clip(QTest::currentDataTag());
        const Playback straight = play(path);
        QCOMPARE(straight.causes, QStringList());
        QCOMPARE(straight.frames.size(), frames);
        QCOMPARE(straight.frames.back().index, frames - 1);
        QCOMPARE(straight.frames.front().timestamp, 0.0);
        QVERIFY(play(path, {.threads = 3}).frames == straight.frames);
        QCOMPARE(VideoIndex(path).frameCount(), frames);
        QCOMPARE(VideoIndex(path).isSeekable(), isSeekable);
        compareRangesWithStraightRead(path, frames / 6);
    }

    void splitsFallOnKeyFrames() {
        const VideoIndex index(clip("open-gop.mp4"));
        QCOMPARE(index.split(100), (std::vector<FrameRange>{{0, 250}, {250, 500}, {500}}));
        QCOMPARE(index.split(100, 200), (std::vector<FrameRange>{{200, 500}, {500}}));
        QCOMPARE(play(clip("open-gop.mp4"), {.range = {500}}).frames.size(), 120);
    }

    void timestampsArePresentationTimes() {
        const std::vector<FrameRecord> frames = play(clip("variable-rate.mp4")).frames;
        QCOMPARE(frames[19].timestamp, 19 / 30.0);
        QCOMPARE(frames[22].timestamp, 30 / 30.0);
    }

    void subSamplingKeepsSourceNumbers() {
        const std::vector<FrameRecord> even = play(clip("gradual-refresh.mkv"), {.maxFps = 5}).frames;
        QCOMPARE(even.size(), 10);
        for (size_t i = 0; i < even.size(); ++i) QCOMPARE(even[i].index, int64_t(6 * i));
        // The last frame is at 619 / 29.97 = 20.65 s.
        QCOMPARE(play(clip("open-gop.mp4"), {.maxFps = 5}).frames.size(), 104);
        QCOMPARE(VideoIndex(clip("open-gop.mp4")).countSampled(5), 104);
        QCOMPARE(play(clip("broadcast.ts"), {.maxFps = 100}).frames.size(), 48);
    }

    void aRecordingMayStartBetweenKeyFrames() {
        const fs::path path = m_folder.write("late.ts", readFile(clip("broadcast.ts")).substr(188 * 14));
        const std::vector<FrameRecord> frames = play(path).frames, whole = play(clip("broadcast.ts")).frames;
        QCOMPARE(frames.size(), 36);
        QCOMPARE(frames.front(), (FrameRecord{0, 0, whole[12].pixelHash}));
        compareRangesWithStraightRead(path, 7);
    }

    void joinedRecordingsKeepTimeMovingOn() {
        const std::string part = readFile(clip("broadcast.ts"));
        const fs::path path = m_folder.write("joined.ts", part + part);
        const std::vector<FrameRecord> frames = play(path).frames;
        QCOMPARE(frames.size(), 96);
        QCOMPARE(qRound(frames.back().timestamp * 30), 95);
        compareRangesWithStraightRead(path, 20);
    }

    void aCutOffFileGivesItsFramesAndThenFails() {
        const std::string whole = readFile(clip("open-gop.mp4"));
        const std::string start = whole.substr(0, whole.size() * 2 / 3);
        const std::vector<FrameRecord> good = play(clip("open-gop.mp4")).frames;
        for (const std::string& bytes : {start, start + std::string(whole.size() - start.size(), '\0')}) {
            const Playback playback = play(m_folder.write("cut.mp4", bytes));
            QCOMPARE(playback.causes.value(playback.causes.size() - 1), "undecodable");
            QCOMPARE_GT(playback.frames.size(), 350);
            QVERIFY(std::equal(good.begin(), good.begin() + 350, playback.frames.begin()));
        }
    }

    void aHeaderThatPromisesMoreIsOnlyAWarning() {
        const std::string whole = readFile(clip("gradual-refresh.mkv"));
        const Playback playback = play(m_folder.write("cut.mkv", whole.substr(0, whole.size() / 3)));
        QCOMPARE(playback.causes, QStringList("truncated"));
        QVERIFY(!playback.frames.empty());
    }

    void framesAfterDamageKeepTheirNumbers() {
        std::string bytes = readFile(clip("open-gop.mp4"));
        bytes.replace(bytes.size() / 3, 2000, 2000, '\0');
        const fs::path path = m_folder.write("scratched.mp4", bytes);
        const Playback playback = play(path);
        QCOMPARE(playback.causes, QStringList("damaged"));
        QCOMPARE_LT(playback.frames.size(), 620);
        QCOMPARE(playback.frames.back(), play(path, {.range = {619}}).frames.at(0));
        QCOMPARE(playback.frames.back(), play(clip("open-gop.mp4")).frames.back());
    }

    void displayRotationIsApplied() {
        const cv::Mat stored = firstFrame(clip("variable-rate.mp4"));
        cv::Mat turned, mirrored;
        cv::rotate(stored, turned, cv::ROTATE_90_CLOCKWISE);
        cv::flip(stored, mirrored, 1);
        QCOMPARE(largestDifference(firstFrame(clip("clockwise.mp4")), turned), 0.0);
        QCOMPARE(largestDifference(firstFrame(clip("mirrored.mp4")), mirrored), 0.0);
        QCOMPARE(probeVideo(clip("clockwise.mp4")).size, (Size{144, 192}));
    }

    void hdrLooksLikeTheSameSceneInSdr() {
        for (const char* name : {"hdr-hlg.mp4", "hdr-pq.mp4"}) {
            const cv::Mat frame = firstFrame(clip(name));
            // By BT.1886, 26 of 203 cd/m² is the level 108. White stays under the top, to leave room above.
            const std::array<cv::Scalar, 6> bands{cv::Scalar::all(0),   cv::Scalar::all(108),
                                                  cv::Scalar::all(227), cv::Scalar::all(255),
                                                  {90, 60, 180},        {110, 150, 70}};
            for (int band = 0; band < 6; ++band)
                QCOMPARE_LE(largestDifference(frame(cv::Rect(32 * band + 12, 60, 8, 8)),
                                              cv::Mat(8, 8, CV_8UC3, bands[band])),
                            2.0);
        }
    }

    void hdrHasTheSameBitsInTheLayoutOfTheGpu() {
        const auto frameIn = [](AVPixelFormat format) {
            AVFrame frame{};
            frame.format = format;
            frame.width = frame.height = 16;
            frame.color_trc = AVCOL_TRC_ARIB_STD_B67;
            frame.crop_left = 2;
            return frame;
        };
        const auto attach = [](AVFrame& frame, const std::vector<cv::Mat>& planes) {
            for (size_t i = 0; i < planes.size(); ++i) {
                frame.data[i] = planes[i].data;
                frame.linesize[i] = int(planes[i].step);
            }
        };
        const std::vector<cv::Mat> apart{cv::Mat(16, 16, CV_16U), cv::Mat(8, 8, CV_16U),
                                         cv::Mat(8, 8, CV_16U)};
        for (cv::Mat plane : apart) cv::randu(plane, 0, 1024);
        std::vector<cv::Mat> shifted{apart[0] * 64, cv::Mat()};
        cv::merge(std::vector<cv::Mat>{apart[1] * 64, apart[2] * 64}, shifted[1]);
        AVFrame onCpu = frameIn(AV_PIX_FMT_YUV420P10), onGpu = frameIn(AV_PIX_FMT_P010);
        attach(onCpu, apart);
        attach(onGpu, shifted);
        QCOMPARE(toneMapped(onGpu).size(), cv::Size(14, 16));
        QCOMPARE(largestDifference(toneMapped(onCpu), toneMapped(onGpu)), 0.0);
    }

    void aRawStreamHasItsOwnRateOrThatOfItsNameOrOfTheUser_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<double>("fps");
        QTest::newRow("own_10fps.h264") << "raw-30.h264" << 30.0;
        QTest::newRow("cam_FR20_2024-05-01_08-00-00.h264") << "raw-untimed.h264" << 20.0;
        QTest::newRow("gate 12.5 FPS.hevc") << "raw-untimed.hevc" << 12.5;
        QTest::newRow("cam2_fps15.h264") << "raw-untimed.h264" << 15.0;
        QTest::newRow("site_FR20.h264") << "raw-untimed.h264" << 8.0;
        QTest::newRow("gate_12,5fps.h264") << "raw-untimed.h264" << 8.0;
        QTest::newRow("plain.hevc") << "raw-untimed.hevc" << 8.0;
    }
    void aRawStreamHasItsOwnRateOrThatOfItsNameOrOfTheUser() {
        QFETCH(QString, source);
        QFETCH(double, fps);
        const SampleFolder folder;
        const fs::path file = folder.path() / QTest::currentDataTag();
        fs::copy_file(clip(source.toStdString()), file);
        QCOMPARE(VideoReader(file, {.rawFps = 8}).info().fps, fps);
        QCOMPARE(play(file, {.rawFps = 8}).frames.at(10).timestamp, 10 / fps);
        QCOMPARE(play(file, {.rawFps = 8, .range = {10}}).frames.at(0).timestamp, 10 / fps);
        QCOMPARE(probeVideo(file).isRateKnown, fps != 8);
    }

    void topAndLeftMarginsAreCutOff() {
        const cv::Mat shown = firstFrame(clip("variable-rate.mp4"))(cv::Rect(8, 16, 184, 128));
        QCOMPARE(largestDifference(firstFrame(clip("margins.mp4")), shown), 0.0);

        // As the GPU's decoder gives a frame.
        const Ffmpeg<AVFrame> frame = adopt(av_frame_alloc());
        frame->format = AV_PIX_FMT_NV12;
        frame->width = frame->height = 32;
        QCOMPARE(av_frame_get_buffer(frame.get(), 0), 0);
        for (const int plane : {0, 1})
            cv::randu(cv::Mat(32 >> plane, frame->linesize[plane], CV_8UC1, frame->data[plane]), 0, 256);
        const cv::Mat whole = FrameColour().toBgr(*frame);
        frame->crop_left = 8;
        frame->crop_top = 6;
        QCOMPARE(largestDifference(FrameColour().toBgr(*frame), whole(cv::Rect(8, 6, 24, 26))), 0.0);
    }

    void colourTagsAreRead() {
        const cv::Mat patch(144, 192, CV_8UC3, cv::Scalar(90, 40, 200));
        for (const std::string tags : {"bt470bg-tv", "bt470bg-pc", "bt709-tv", "bt709-pc"})
            QCOMPARE_LE(largestDifference(firstFrame(clip("colour-" + tags + ".mp4")), patch), 3.0);
    }

    void theScalerAndTheKernelsArithmeticAgreeExactly() {
        const Ffmpeg<AVFrame> frame = adopt(av_frame_alloc());
        frame->format = AV_PIX_FMT_YUV420P;
        frame->width = 250;
        frame->height = 66;
        QCOMPARE(av_frame_get_buffer(frame.get(), 0), 0);
        cv::randu(cv::Mat(1, int(frame->buf[0]->size), CV_8U, frame->buf[0]->data), 0, 256);
        FrameColour colour;
        for (const AVColorSpace space : {AVCOL_SPC_UNSPECIFIED, AVCOL_SPC_BT709, AVCOL_SPC_BT2020_NCL})
            for (const AVColorRange range : {AVCOL_RANGE_MPEG, AVCOL_RANGE_JPEG}) {
                frame->colorspace = space;
                frame->color_range = range;
                const YuvFrame yuv = *asYuv420(*frame);
                cv::Mat ours(yuv.height, yuv.width, CV_8UC3);
                for (int y = 0; y < yuv.height; ++y)
                    for (int x = 0; x < yuv.width; ++x) ours.ptr<Bgr>(y)[x] = yuv.pixel(x, y);
                QCOMPARE(largestDifference(colour.toBgr(*frame), ours), 0.0);
            }
    }

    void deepAndOddFormatsShowTheSamePicture() {
        const cv::Mat expected = firstFrame(clip("variable-rate.mp4"));
        for (const char* name : {"open-gop-10-bit.mkv", "10-bit-422.mov", "odd-size.webm", "av1.mkv"})
            QCOMPARE_LT(meanDifference(firstFrame(clip(name))({0, 0, 192, 144}), expected), 20.0);
    }

    void namesAreNeverPatternsProtocolsOrPlaylists() {
        const std::string bytes = readFile(clip("clockwise.mp4"));
        const fs::path before = fs::current_path();
        const auto restore = qScopeGuard([&] { fs::current_path(before); });
        fs::current_path(m_folder.path());
        for (const char* name : {"frame%d.mp4", "concat:a|b.mp4", "12:30 영상.mp4", "a.mp4"}) {
            m_folder.write(name, bytes);
            QCOMPARE(play(name).frames.size(), 1);
        }
        QCOMPARE(play(m_folder.write("list.mp4", "ffconcat version 1.0\nfile a.mp4\n")).causes,
                 QStringList("not_a_video"));
    }

    void badFilesNameTheirCause() {
        QCOMPARE(play(m_folder.write("empty.mp4", "")).causes, QStringList("empty_file"));
        QCOMPARE(play(m_folder.write("code.ts", "export const a = 1;\n")).causes, QStringList("not_a_video"));
        QCOMPARE(
            play(m_folder.write("no-index.mp4", readFile(clip("variable-rate.mp4")).substr(0, 2000))).causes,
            QStringList("not_a_video"));
        QCOMPARE(play(m_folder.path() / "missing.mp4").causes, QStringList("unreadable"));
    }

    void stopsWhenAsked() {
        std::stop_source stop;
        VideoReader reader(clip("open-gop.mp4"), {.maxFps = 0.1, .stop = stop.get_token()});
        QVERIFY(reader.next());
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Stopped, reader.next());
    }

    void realFilesOfEveryFormatDecode() {
        SKIP_WITHOUT_SHARED_DATA();
        const std::vector<FormatSample> samples = formatSamples("video");
        QVERIFY(!samples.empty());
        for (const FormatSample& sample : samples) {
            const Playback playback = play(sample.path);
            QVERIFY2(playback.causes.empty() && std::ssize(playback.frames) == sample.frames &&
                         playback.frames.back().index == sample.frames - 1 &&
                         VideoIndex(sample.path).frameCount() == sample.frames &&
                         probeVideo(sample.path).size == sample.size &&
                         VideoReader(sample.path).next()->pixels->size() == sample.size,
                     sample.path.c_str());
            if (sample.size.area() < 500'000)
                compareRangesWithStraightRead(sample.path, sample.frames / 2 + 1);
        }
    }

private:
    SampleFolder m_folder;
};

FRAMEMILL_TEST(VideoReaderTest)
#include "video_reader_test.moc"
