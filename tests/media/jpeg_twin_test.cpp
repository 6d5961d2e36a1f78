// The GPU's JPEG decoder, as its CPU twin, against libjpeg-turbo and FFmpeg.

#include <opencv2/imgcodecs.hpp>

#include "engine/base/files.h"
#include "engine/media/frame_colour.h"
#include "engine/media/image_decoder.h"
#include "engine/media/jpeg.h"
#include "engine/media/video_file.h"
#include "tests/media/jpeg_samples.h"
#include "tests/media/samples.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::media;
namespace fs = std::filesystem;

namespace {

/// Null if the picture is not for the GPU, or is refused there.
std::shared_ptr<const Pixels> decodeWithTwin(std::string_view bytes) {
    const std::optional<jpeg::Picture> picture = plainJpegIn(bytes);
    return picture ? TwinHardware().decodeJpegs({&*picture, 1}).front() : nullptr;
}

/// Whether libjpeg gives these very pixels, and no warning.
bool matchesLibjpeg(const Pixels& pixels, std::string_view bytes) {
    std::vector<InputWarning> warnings;
    return largestDifference(matrixOf(pixels), decodeJpeg("", bytes, warnings)) == 0 && warnings.empty();
}

/// Every packet through FFmpeg's own decoder.
std::vector<size_t> hashesFromFfmpeg(const fs::path& path) {
    VideoFile file(path);
    const Ffmpeg<AVCodecContext> codec =
        adopt(avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_MJPEG)));
    const Ffmpeg<AVFrame> frame = adopt(av_frame_alloc());
    avcodec_parameters_to_context(codec.get(), file.stream().codecpar);
    avcodec_open2(codec.get(), nullptr, nullptr);
    std::vector<size_t> hashes;
    while (const AVPacket* packet = file.readPacket())
        if (avcodec_send_packet(codec.get(), packet) == 0 &&
            avcodec_receive_frame(codec.get(), frame.get()) == 0)
            hashes.push_back(recordOf({.pixels = hostPixels(FrameColour().toBgr(*frame))}).pixelHash);
    return hashes;
}

std::vector<size_t> hashesOf(const Playback& playback) {
    std::vector<size_t> hashes;
    hashes.reserve(playback.frames.size());
    for (const FrameRecord& frame : playback.frames) hashes.push_back(frame.pixelHash);
    return hashes;
}

std::vector<std::string> framesOf(Size size, int count, JpegRecipe recipe = {}) {
    std::vector<std::string> frames;
    for (int i = 0; i < count; ++i) {
        cv::Mat noise(size.height, size.width, CV_8UC3);
        cv::RNG(i).fill(noise, cv::RNG::UNIFORM, 0, 256);
        recipe.quality = 100 - i * 37 % 90;
        frames.push_back(jpegOf(i % 2 == 0 ? scene(size, i + 1) : noise, recipe));
    }
    return frames;
}

}  // namespace

class JpegTwinTest : public QObject {
    Q_OBJECT
private slots:
    void soundPicturesHaveThePixelsOfLibjpeg() {
        for (int number = 0; const std::string& bytes : soundJpegs()) {
            const auto pixels = decodeWithTwin(bytes);
            QVERIFY2(pixels && matchesLibjpeg(*pixels, bytes), std::to_string(number++).c_str());
        }
    }

    void aScratchedPictureIsRefusedOrHasThePixelsOfLibjpeg() {
        int decoded = 0, refused = 0;
        for (const std::string& bytes : scratchedJpegs(3000)) {
            const auto pixels = decodeWithTwin(bytes);
            QVERIFY2(!pixels || matchesLibjpeg(*pixels, bytes), std::to_string(decoded + refused).c_str());
            ++(pixels ? decoded : refused);
        }
        QCOMPARE_GT(decoded, 300);
        QCOMPARE_GT(refused, 300);
    }

    void aPictureThatLacksAnyPartIsRefused() {
        const std::string whole = jpegOf(scene({320, 240}), {.restartInterval = 4});
        QVERIFY(decodeWithTwin(whole));
        QVERIFY(!decodeWithTwin(whole.substr(0, whole.size() - 2)));
        QVERIFY(!decodeWithTwin(whole.substr(0, whole.size() - 4) + "\xff\xd9"));
        QVERIFY(!decodeWithTwin(std::string(whole).erase(whole.rfind("\xff\xd3"), 2)));
        QVERIFY(!decodeWithTwin(std::string(whole).insert(whole.rfind("\xff\xd3"), "extra")));
    }

    void paddingBeforeAMarkerIsPassedOver() {
        std::string padded = jpegOf(scene({320, 240}), {.restartInterval = 4});
        padded.insert(padded.size() - 2, 100'000, '\0').insert(padded.rfind("\xff\xd3"), "\xff\xff");
        const auto pixels = decodeWithTwin(padded);
        QVERIFY(pixels && matchesLibjpeg(*pixels, padded));
    }

    void aSmallFileCannotClaimTheMemoryOfALargePicture() {
        std::string bytes = jpegOf(scene({64, 64}));
        QVERIFY(!plainJpegIn(bytes.replace(bytes.find("\xff\xc0") + 5, 4, "\x20\x20\x20\x20")));
    }

    void largeFlatAreasSettle() {
        // Whether a flat stretch falls into step by itself depends on the bit at which it begins.
        for (const jpeg::Sampling chroma : {jpeg::Sampling{1, 1}, {}})
            for (int seed = 1; seed <= 4; ++seed) {
                cv::Mat sky(2000, 2400, CV_8UC3, cv::Scalar::all(255));
                scene({2400, 16}, seed).copyTo(sky.rowRange(0, 16));
                QVERIFY(decodeWithTwin(jpegOf(sky, {.chroma = chroma})));
            }
    }

    void whatTheGpuLeavesIsDecodedAsWithoutIt() {
        const std::string whole = jpegOf(scene({640, 480}));
        std::vector<fs::path> files;
        for (const std::string& bytes :
             {whole, jpegThatNeverSettles(), whole.substr(0, whole.size() / 2), whole.substr(0, 100),
              encoded(".jpg", scene({99, 77}), {cv::IMWRITE_JPEG_PROGRESSIVE, 1}),
              encoded(".png", scene({50, 40})), encodedTurned(".jpg", scene({320, 200}), 6)})
            files.push_back(m_folder.write(std::to_string(files.size()) + ".jpg", bytes));
        TwinHardware twin;
        const std::vector<DecodedImage> actual = ImageDecoder(&twin).decode(files),
                                        expected = ImageDecoder().decode(files);
        QCOMPARE(twin.decoded, 2);
        QCOMPARE(twin.refused, 2);
        QCOMPARE(actual[2].warnings.at(0).cause, "truncated");
        QCOMPARE(actual[3].error->cause().name(), "undecodable");
        for (const int i : {0, 1, 2, 4, 5, 6})
            QCOMPARE(largestDifference(matrixOf(*actual[i].pixels), matrixOf(*expected[i].pixels)), 0.0);
    }

    void realPhotosHaveThePixelsOfLibjpeg() {
        SKIP_WITHOUT_SHARED_DATA();
        int photos = 0;
        for (const auto& entry : fs::recursive_directory_iterator(sharedData("media"))) {
            const fs::path& file = entry.path();
            if (file.extension() != ".jpg") continue;
            const std::string bytes = readFile(file);
            if (!plainJpegIn(bytes)) continue;
            const auto pixels = decodeWithTwin(bytes);
            QVERIFY2(pixels && matchesLibjpeg(*pixels, bytes), file.c_str());
            ++photos;
        }
        QCOMPARE_GT(photos, 20);
    }

    void motionJpegHasThePixelsOfFfmpeg_data() {
        QTest::addColumn<Size>("size");
        QTest::addColumn<JpegRecipe>("recipe");
        QTest::addColumn<bool>("isOnGpu");
        QTest::newRow("4:2:0") << Size{200, 150} << JpegRecipe{.hasOwnCodes = true} << true;
        QTest::newRow("4:2:0, odd") << Size{201, 151} << JpegRecipe{.restartInterval = 5} << true;
        QTest::newRow("4:2:2") << Size{202, 150} << JpegRecipe{.luma = {2, 1}, .omitsCodes = true} << true;
        QTest::newRow("FFmpeg's 4:2:2") << Size{200, 150} << JpegRecipe{.chroma = {1, 2}} << true;
        QTest::newRow("4:2:2, odd") << Size{200, 151} << JpegRecipe{.luma = {2, 1}} << false;
        QTest::newRow("4:4:4") << Size{200, 150} << JpegRecipe{.luma = {1, 1}} << false;
    }
    void motionJpegHasThePixelsOfFfmpeg() {
        QFETCH(Size, size);
        QFETCH(JpegRecipe, recipe);
        QFETCH(bool, isOnGpu);
        std::vector<std::string> frames = framesOf(size, 12, recipe);
        frames[4].resize(frames[4].size() - 2);
        const fs::path file = video(size, frames);
        TwinHardware twin;
        const Playback playback = play(file, {.gpu = &twin});
        QCOMPARE(hashesOf(playback), hashesFromFfmpeg(file));
        QVERIFY(playback.frames == play(file).frames);
        QCOMPARE(playback.causes.join(' '), isOnGpu ? "" : "software_decoding");
        QCOMPARE(twin.decoded, isOnGpu ? 12 : 0);
    }

    void aLimitedRangeOfColoursIsKept() {
        std::vector<std::string> frames = framesOf({64, 48}, 3);
        const std::vector<size_t> fullRange = hashesFromFfmpeg(video({64, 48}, frames));
        for (std::string& frame : frames)
            frame.insert(2, std::string("\xff\xfe\0\x0c"
                                        "CS=ITU601\0",
                                        14));
        const fs::path file = video({64, 48}, frames);
        TwinHardware twin;
        QCOMPARE(hashesOf(play(file, {.gpu = &twin})), hashesFromFfmpeg(file));
        QCOMPARE_NE(hashesFromFfmpeg(file), fullRange);
        QCOMPARE(twin.decoded, 3);
    }

    void skippedFramesAreNotDecoded() {
        const fs::path file = video({64, 48}, framesOf({64, 48}, 61));
        const std::vector<FrameRecord> all = play(file).frames;
        TwinHardware twin;
        QVERIFY(play(file, {.gpu = &twin, .maxFps = 1}).frames == (std::vector{all[0], all[30], all[60]}));
        QCOMPARE(twin.decoded, 3);
        QVERIFY(play(file, {.maxFps = 1, .range = {20}}).frames == (std::vector{all[30], all[60]}));
    }

    void aDamagedFrameNeverShowsAnEarlierOne() {
        const Size size{200, 150};
        std::vector<std::string> frames = framesOf(size, 8);
        frames[3] = "no picture";
        frames[7].resize(frames[7].size() / 2);
        const fs::path file = video(size, frames);
        TwinHardware twin;
        const Playback playback = play(file, {.gpu = &twin});
        QCOMPARE(playback.causes.join(' '), "damaged");
        QCOMPARE(playback.frames.size(), 7);
        QCOMPARE(playback.frames.back().index, 7);
        QVERIFY(playback.frames == play(file).frames);

        for (const int first : {6, 7}) {
            const Playback end = play(file, {.range = {first}});
            QCOMPARE(end.frames.back(), playback.frames.back());
            QCOMPARE(end.causes.join(' '), "damaged");
        }
    }

    void aFrameWithoutItsScanIsGreyAndGivesAWarning() {
        std::vector<std::string> frames = framesOf({64, 48}, 8);
        frames[5][frames[5].find("\xff\xda") + 4] = 9;  // the number of components
        VideoReader reader(video({64, 48}, frames));
        for (int i = 0; i < 5; ++i) QVERIFY(reader.next() && reader.takeWarnings().empty());
        const cv::Mat grey(48, 64, CV_8UC3, cv::Scalar::all(128));
        QCOMPARE(largestDifference(matrixOf(*reader.next()->pixels), grey), 0.0);
        QCOMPARE(reader.takeWarnings().at(0).cause, "damaged");
    }

    void scratchedFramesAreTheSameWithAndWithoutTheGpu() {
        const Size size{64, 48};
        std::vector<std::string> frames = framesOf(size, 1000);
        cv::RNG random(1);
        for (std::string& bytes : std::span(frames).subspan(1))
            bytes[random.uniform(int(bytes.find("\xff\xda")), int(bytes.size()))] =
                char(random.uniform(0, 256));
        const fs::path file = video(size, frames);
        TwinHardware twin;
        QVERIFY(play(file, {.gpu = &twin}).frames == play(file).frames);
        QCOMPARE_GT(twin.decoded, 100);
        QCOMPARE_GT(twin.refused, 100);
    }

private:
    fs::path video(Size size, const std::vector<std::string>& frames) const {
        fs::path file = m_folder.path() / "trap.avi";
        writeMotionJpeg(file, size, frames);
        return file;
    }

    SampleFolder m_folder;
};

FRAMEMILL_TEST(JpegTwinTest)
#include "jpeg_twin_test.moc"
