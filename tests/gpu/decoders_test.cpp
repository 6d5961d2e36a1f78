#include <future>
#include <map>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "engine/base/files.h"
#include "engine/cuda/device_pixels.h"
#include "engine/jobs/pipeline/split_video_reader.h"
#include "engine/media/codec_support.h"
#include "engine/media/image_decoder.h"
#include "engine/media/jpeg.h"
#include "engine/media/media_hardware.h"
#include "engine/media/upright.h"
#include "engine/media/video_decoder.h"
#include "engine/media/video_decoder_pool.h"
#include "engine/media/video_file.h"
#include "engine/media/video_writer.h"
#include "engine/vision/image.h"
#include "kernels/stream.h"
#include "kernels/upright_bgr.h"
#include "tests/media/jpeg_samples.h"
#include "tests/media/samples.h"
#include "tests/support/gpu.h"

using namespace framemill;
using namespace framemill::cuda;
namespace fs = std::filesystem;

namespace {

BgrSurface surfaceOf(const DevicePixels& pixels) {
    return {pixels.data(), pixels.pitch(), pixels.size().width, pixels.size().height};
}

media::DecodedImage decodeAlone(const fs::path& file) {
    return media::ImageDecoder(&models::openGpu()).decode({&file, 1}).front();
}

void compareWithCpu(const fs::path& file) {
    const media::DecodedImage image = decodeAlone(file);
    QVERIFY2(dynamic_cast<const DevicePixels*>(image.pixels.get()), file.c_str());
    const cv::Mat actual = media::matrixOf(*image.pixels),
                  expected = media::matrixOf(*media::readImage(file));
    QVERIFY2(media::largestDifference(actual, expected) == 0, file.c_str());
}

/// Returns the GPU's warnings.
QStringList playLikeCpu(const fs::path& file, media::VideoReadOptions options = {}) {
    const media::Playback expected = media::play(file, options);
    options.gpu = &models::openGpu();
    const media::Playback actual = media::play(file, options);
    return !expected.frames.empty() && actual.frames == expected.frames ? actual.causes
                                                                        : QStringList("differs");
}

}  // namespace

class DecodersTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { SKIP_WITHOUT_GPU(); }

    void kernelsMatchTheirCpuTwinsInEveryOrientation() {
        const Stream stream;
        turnUpright({}, {}, {}, stream);
        for (const Size size : {Size{1, 1}, Size{33, 17}, Size{64, 48}}) {
            cv::Mat noise(size.height, size.width + 1, CV_8UC3);
            cv::randu(noise, 0, 256);
            const auto source = DevicePixels::upload(noise);
            for (int tag = 1; tag <= 8; ++tag)
                for (const int bits : {8, 16})
                    compareYuv(noise, *source, size, bits, Orientation::fromExif(tag));
        }
    }

    void theJpegKernelsDecodeAndRefuseAsTheirTwinDoes() {
        std::vector<std::string> files = media::scratchedJpegs(1000);
        files.insert(files.end(), media::soundJpegs().begin(), media::soundJpegs().end());
        files.push_back(media::jpegThatNeverSettles());
        std::vector<jpeg::Picture> pictures;
        for (const std::string& bytes : files)
            if (const std::optional<jpeg::Picture> picture = media::plainJpegIn(bytes))
                pictures.push_back(*picture);
        QVERIFY(models::openGpu().decodeJpegs({}).empty());

        media::TwinHardware twin;
        for (std::span rest(pictures); !rest.empty();) {
            const std::span batch = rest.first(rest.size() % 37 == 0 ? 37 : 1 + rest.size() % 37 / 2);
            rest = rest.subspan(batch.size());
            const auto actual = models::openGpu().decodeJpegs(batch), expected = twin.decodeJpegs(batch);
            for (size_t i = 0; i < batch.size(); ++i) {
                QCOMPARE(actual[i] != nullptr, expected[i] != nullptr);
                if (!expected[i]) continue;
                QCOMPARE(media::largestDifference(media::matrixOf(*actual[i]), media::matrixOf(*expected[i])),
                         0.0);
            }
        }
        QCOMPARE_GT(twin.decoded, std::ssize(media::soundJpegs()));
        QCOMPARE_GT(twin.refused, 100);
    }

    void aPictureGivesTheSameBitsAloneAndInAnyBatch() {
        cv::Mat grey;
        cv::cvtColor(media::scene({200, 300}), grey, cv::COLOR_BGR2GRAY);
        const std::string plain = media::encoded(".jpg", media::scene({640, 480}));
        const std::string half = plain.substr(0, plain.size() / 2);
        std::vector<fs::path> files;
        for (const std::string& bytes :
             {plain, media::encoded(".jpg", grey), media::encoded(".jpg", media::scene({1921, 1081})), half,
              half + "\xff\xd9", std::string(plain).replace(plain.size() / 2, 300, 300, 'x'),
              media::encoded(".png", media::scene({50, 40})),
              media::encodedTurned(".jpg", media::scene({320, 200}), 6),
              media::encoded(".jpg", media::scene({20'000, 64})),
              media::encoded(".jpg", media::scene({99, 77}), {cv::IMWRITE_JPEG_PROGRESSIVE, 1}),
              media::encoded(".jpg", media::scene({99, 77}),
                             {cv::IMWRITE_JPEG_SAMPLING_FACTOR, cv::IMWRITE_JPEG_SAMPLING_FACTOR_444})})
            files.push_back(m_folder.write(std::to_string(files.size()) + ".jpg", bytes));
        for (const fs::path& file : files) compareWithCpu(file);
        std::map<fs::path, cv::Mat> alone;
        for (const fs::path& file : files) alone[file] = media::matrixOf(*decodeAlone(file).pixels);

        const auto differing = [&](int seed) {
            cv::RNG random(seed);
            QStringList names;
            for (int round = 0; round < 3; ++round) {
                std::vector<fs::path> batch(random.uniform(1, 20));
                for (fs::path& file : batch) file = files[random.uniform(0, int(files.size()))];
                const std::vector<media::DecodedImage> images =
                    media::ImageDecoder(&models::openGpu()).decode(batch);
                for (size_t i = 0; i < batch.size(); ++i)
                    if (media::largestDifference(media::matrixOf(*images[i].pixels), alone.at(batch[i])) > 0)
                        names << batch[i].filename().c_str();
            }
            return names;
        };
        std::vector<std::future<QStringList>> threads;
        for (int seed = 1; seed <= 12; ++seed)
            threads.push_back(std::async(std::launch::async, differing, seed));
        QStringList names;
        for (auto& thread : threads) names << thread.get();
        QCOMPARE(names.join(' '), "");
    }

    void aCutOffJpegIsTreatedAsOnTheCpu() {
        const std::string whole = media::encoded(".jpg", media::scene({640, 480}));
        const fs::path file = m_folder.write("cut.jpg", whole.substr(0, whole.size() / 2));
        const media::DecodedImage image = decodeAlone(file);
        QCOMPARE(media::largestDifference(media::matrixOf(*image.pixels), cv::imread(file)), 0.0);
        QCOMPARE(image.warnings.at(0).cause, "truncated");
    }

    void motionJpegHasTheBitsOfTheCpu() {
        constexpr Size size{330, 250};
        for (const jpeg::Sampling luma : {jpeg::Sampling{2, 2}, {2, 1}}) {
            std::vector<std::string> frames;
            for (int seed = 1; seed <= 20; ++seed)
                frames.push_back(media::jpegOf(media::scene(size, seed), {.luma = luma, .omitsCodes = true}));
            const fs::path file = m_folder.path() / "trap.avi";
            media::writeMotionJpeg(file, size, frames);
            QCOMPARE(playLikeCpu(file).join(' '), "");
            QCOMPARE(playLikeCpu(file, {.maxFps = 7, .range = {9}}).join(' '), "");
            frames[5].resize(frames[5].size() / 2);
            media::writeMotionJpeg(file, size, frames);
            QCOMPARE(playLikeCpu(file).join(' '), "damaged");
        }
    }

    void videoFramesHaveTheBitsOfTheCpu_data() {
        QTest::addColumn<QStringList>("warnings");
        for (const char* name :
             {"open-gop.mp4", "open-gop-10-bit.mkv", "gradual-refresh.mkv", "broadcast.ts", "edit-list.mp4",
              "no-times.avi", "clockwise.mp4", "mirrored.mp4", "margins.mp4", "colour-bt709-pc.mp4",
              "colour-bt709-tv.mp4", "colour-bt470bg-pc.mp4", "hdr-hlg.mp4", "hdr-pq.mp4", "raw-30.h264"})
            QTest::newRow(name) << QStringList();
        QTest::newRow("odd-size.webm") << QStringList("software_decoding");
        QTest::newRow("av1.mkv") << QStringList("software_decoding");
        QTest::newRow("10-bit-422.mov") << QStringList("software_decoding");
    }
    void videoFramesHaveTheBitsOfTheCpu() {
        QFETCH(QStringList, warnings);
        const fs::path file = media::clip(QTest::currentDataTag());
        const QStringList given = playLikeCpu(file);
        // Cards from RTX 30 on take AV1.
        if (file.filename() == "av1.mkv" && given.empty()) warnings.clear();
        QCOMPARE(given.join(' '), warnings.join(' '));
        if (const int64_t count = media::VideoIndex(file).frameCount(); count > 10)
            QCOMPARE(playLikeCpu(file, {.maxFps = 7, .range = {count / 2}}).join(' '), warnings.join(' '));
    }

    void aDecoderThatWasUsedBeforeGivesTheSameFrames() {
        media::VideoDecoderPool pool;
        for (const char* name : {"open-gop.mp4", "open-gop-10-bit.mkv", "gradual-refresh.mkv", "broadcast.ts",
                                 "edit-list.mp4", "colour-bt709-pc.mp4", "colour-bt709-tv.mp4"}) {
            const int64_t middle = media::VideoIndex(media::clip(name)).frameCount() / 2;
            for (const media::FrameRange range : {media::FrameRange{}, {0, middle + 1}, {middle}, {}})
                QVERIFY2(playLikeCpu(media::clip(name), {.decoders = &pool, .range = range}).empty(), name);
        }
    }

    void damageNeverShowsAnEarlierVideo() {
        const fs::path sound = media::clip("open-gop.mp4");
        const std::string whole = readFile(sound);
        const size_t firstFrame = whole.find("mdat");
        QStringList differing;
        for (size_t offset = 100; offset < 4000; offset += 300) {
            const fs::path file = m_folder.write(
                "scratched.mp4", std::string(whole).replace(firstFrame + offset, 200, 200, '\0'));
            const auto playAfter = [&](int64_t earlierFrames) {
                media::VideoDecoderPool pool;
                media::play(sound,
                            {.gpu = &models::openGpu(), .decoders = &pool, .range = {0, earlierFrames}});
                return media::play(file, {.gpu = &models::openGpu(), .decoders = &pool, .range = {0, 5}})
                    .frames;
            };
            if (playAfter(0) != playAfter(100)) differing << QString::number(offset);
        }
        QCOMPARE(differing.join(' '), "");
    }

    void damageDeepInsideAFrameIsTreatedAsOnTheCpu() {
        const fs::path sound = m_folder.path() / "sound.mkv";
        std::vector<media::VideoPicture> pictures;
        pictures.reserve(12);
        for (int frame = 0; frame < 12; ++frame)
            pictures.emplace_back(Image(hostPixels(media::scene({640, 480}, frame + 1)), "frame"),
                                  frame / 10.0);
        media::writeVideoSegment(sound, {{640, 480}, 10}, pictures);
        const std::string whole = readFile(sound);
        int noticed = 0;
        QStringList missed;
        for (size_t offset = whole.size() / 20; offset < whole.size() * 9 / 10; offset += whole.size() / 40) {
            const fs::path file =
                m_folder.write("scratched.mkv", std::string(whole).replace(offset, 60, 60, 'U'));
            if (!media::play(file).causes.contains("damaged")) continue;
            ++noticed;
            if (!playLikeCpu(file).contains("damaged")) missed << QString::number(offset);
        }
        QCOMPARE_GT(noticed, 5);
        // Unlike FFmpeg, NVDEC does not mind well-formed codes that predict from outside the picture.
        QVERIFY2(missed.size() * 10 <= noticed,
                 qPrintable(QString("Of %1: ").arg(noticed) + missed.join(' ')));
    }

    void onlyTheCodecsThatGoToTheGpuAreSaidTo() {
        QStringList names;
        for (const media::CodecSupport& codec : media::videoCodecSupport())
            if (codec.hasGpuPath) names << codec.name.c_str();
        QCOMPARE(names.join(' '), "h264 hevc vp9 av1");
    }

    void aCutOffVideoEndsAsOnTheCpu() {
        const std::string whole = readFile(media::clip("open-gop.mp4"));
        QCOMPARE(playLikeCpu(m_folder.write("cut.mp4", whole.substr(0, whole.size() / 5))).join(' '),
                 "undecodable");
    }

    void framesAfterDamageKeepTheirNumbers() {
        std::string bytes = readFile(media::clip("open-gop.mp4"));
        bytes.replace(bytes.size() / 3, 2000, 2000, '\0');
        const media::Playback playback =
            media::play(m_folder.write("scratched.mp4", bytes), {.gpu = &models::openGpu()});
        QCOMPARE(playback.causes.join(' '), "damaged");
        QCOMPARE(playback.frames.back(),
                 media::play(media::clip("open-gop.mp4"), {.range = {619}}).frames.at(0));
    }

    void theGpuTakesOverAgainAfterDamage() {
        std::string bytes = readFile(media::clip("open-gop.mp4"));
        bytes.replace(bytes.size() / 10, 2000, 2000, '\0');
        const fs::path file = m_folder.write("scratched.mp4", bytes);
        media::VideoDecoderPool pool;
        const media::Playback playback = media::play(file, {.gpu = &models::openGpu(), .decoders = &pool});
        QCOMPARE(playback.causes.join(' '), "damaged");
        QCOMPARE(playback.frames.size(), media::play(file).frames.size());
        // Only a decoder that ran on the GPU, and met no damage, is kept.
        QVERIFY(pool.take(file, media::VideoFile(file, {}).stream()));
    }

    void aSplitVideoGivesTheFramesOfOneReader() {
        const std::string sound = readFile(media::clip("open-gop.mp4"));
        for (const std::string& bytes :
             {sound, std::string(sound).replace(sound.size() / 2, 2000, 2000, '\0')}) {
            const fs::path file = m_folder.write("long.mp4", bytes);
            media::VideoDecoderPool pool;
            jobs::Admission room({int64_t{1} << 30, 8});
            int parts = 0;
            const auto admit = [&](int64_t, int64_t) {
                ++parts;
                return room.tryAcquire({});
            };
            jobs::SplitVideoReader reader(file, {.gpu = &models::openGpu(), .decoders = &pool},
                                          {[] { return true; }, admit, 50});
            std::vector<media::FrameRecord> frames;
            while (const std::optional<media::VideoFrame> frame = reader.next()) {
                frames.push_back(media::recordOf(*frame));
                if (parts == 0) QTest::qSleep(20);
            }
            QCOMPARE_GT(parts, 0);
            QVERIFY(frames == media::play(file, {.gpu = &models::openGpu()}).frames);
        }
    }

    void realFilesOfEveryFormatMatchTheCpu() {
        if (sharedData("media/formats").empty()) QSKIP("FRAMEMILL_SHARED does not name the real media");
        QVERIFY(!media::formatSamples("image").empty());
        for (const media::FormatSample& sample : media::formatSamples("image")) compareWithCpu(sample.path);
        QStringList differing;
        for (const media::FormatSample& sample : media::formatSamples("video")) {
            const QStringList causes = playLikeCpu(sample.path);
            if (!causes.empty() && causes != QStringList("software_decoding"))
                differing << sample.path.filename().c_str();
        }
        QCOMPARE(differing.join(' '), "");
    }

private:
    /// Reads the bytes of `noise`, of which `copy` is a copy, as NV12 or P016.
    static void compareYuv(const cv::Mat& noise, const DevicePixels& copy, Size size, int bits,
                           Orientation orientation) {
        const auto frameAt = [&](const uint8_t* data, size_t pitch) {
            const int table[] = {117489, 138438, 13975, 34925};
            return YuvFrame{data,     data, data + bits / 8, pitch,       pitch,
                            bits / 4, bits, size.width,      size.height, YuvMatrix::from(table, false)};
        };
        cv::Mat expected(size.height, size.width, CV_8UC3);
        for (int y = 0; y < size.height; ++y)
            for (int x = 0; x < size.width; ++x)
                expected.ptr<Bgr>(y)[x] = frameAt(noise.data, noise.step).pixel(x, y);
        const Stream stream;
        const DevicePixels target(media::upright(size, orientation));
        turnUpright(frameAt(copy.data(), copy.pitch()), orientation, surfaceOf(target), stream);
        stream.wait();
        QCOMPARE(media::largestDifference(media::matrixOf(target), media::upright(expected, orientation)),
                 0.0);
    }

    media::SampleFolder m_folder;
};

FRAMEMILL_TEST(DecodersTest)
#include "decoders_test.moc"
