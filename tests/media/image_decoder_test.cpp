#include "engine/media/image_decoder.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <tiffio.h>

#include "engine/base/files.h"
#include "engine/media/image_encoder.h"
#include "engine/media/image_probe.h"
#include "engine/media/tiff_file.h"
#include "engine/media/tiff_pixels.h"
#include "engine/vision/image.h"
#include "engine/vision/opencv.h"
#include "engine/vision/pixels.h"
#include "tests/media/samples.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::media;
namespace fs = std::filesystem;

namespace {

DecodedImage decode(const fs::path& file) {
    return ImageDecoder().decode({&file, 1}).front();
}

/// Checks the pixels and the probed size against OpenCV's loader, which is Roboflow's.
void compareWithOpenCv(const fs::path& file) {
    const cv::Mat expected = cv::imread(file);
    QVERIFY2(largestDifference(matrixOf(*readImage(file)), expected) == 0, file.c_str());
    QVERIFY2(probeImage(file).size == (Size{expected.cols, expected.rows}), file.c_str());
}

/// In tiles of 64 pixels if `stripRows` is 0. Rows of `rgb` repeat if `height` is greater than its own.
void writeTiff(const fs::path& path, const cv::Mat& rgb, int height, int stripRows, int orientation) {
    constexpr int tile = 64;
    const std::unique_ptr<TIFF, void (*)(TIFF*)> file(TIFFOpen(path.c_str(), "w"), TIFFClose);
    const auto set = [&](uint32_t tag, int value) { TIFFSetField(file.get(), tag, value); };
    set(TIFFTAG_IMAGEWIDTH, rgb.cols);
    set(TIFFTAG_IMAGELENGTH, height);
    set(TIFFTAG_SAMPLESPERPIXEL, 3);
    set(TIFFTAG_BITSPERSAMPLE, 8);
    set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_COMPRESSION, COMPRESSION_PACKBITS);
    set(TIFFTAG_ORIENTATION, orientation);
    if (stripRows > 0) {
        set(TIFFTAG_ROWSPERSTRIP, stripRows);
        for (int y = 0; y < height; ++y) TIFFWriteScanline(file.get(), rgb.row(y % rgb.rows).data, y, 0);
        return;
    }
    set(TIFFTAG_TILEWIDTH, tile);
    set(TIFFTAG_TILELENGTH, tile);
    cv::Mat padded;
    cv::copyMakeBorder(rgb, padded, 0, tile, 0, tile, cv::BORDER_CONSTANT);
    for (int y = 0; y < height; y += tile)
        for (int x = 0; x < rgb.cols; x += tile)
            TIFFWriteTile(file.get(), padded({x, y, tile, tile}).clone().data, x, y, 0, 0);
}

}  // namespace

class ImageDecoderTest : public QObject {
    Q_OBJECT
private slots:
    void everyKindOfPixelComesOutAsOpenCvGivesIt() {
        const cv::Mat colour = scene({101, 67});
        cv::Mat grey, withAlpha, deep, deepGrey;
        cv::cvtColor(colour, grey, cv::COLOR_BGR2GRAY);
        cv::merge(std::vector{colour, grey}, withAlpha);
        colour.convertTo(deep, CV_16U, 255.5);
        grey.convertTo(deepGrey, CV_16U, 255.5);
        for (const std::string extension : {".jpg", ".png", ".tif", ".bmp", ".webp", ".jp2"})
            for (const cv::Mat& matrix : {colour, grey})
                compareWithOpenCv(m_folder.write("plain" + extension, encoded(extension, matrix)));
        for (const std::string extension : {".png", ".tif"})
            for (const cv::Mat& matrix : {withAlpha, deep, deepGrey}) {
                const fs::path file = m_folder.write("special" + extension, encoded(extension, matrix));
                compareWithOpenCv(file);
                QVERIFY(decode(file).warnings.empty());
            }
    }

    void contentsDecideTheFormatNotTheName() {
        compareWithOpenCv(m_folder.write("really-a-png.jpg", encoded(".png", scene({20, 10}))));
    }

    void exifOrientationIsApplied() {
        for (const std::string extension : {".jpg", ".png", ".webp"})
            for (int tag = 1; tag <= 8; ++tag) {
                const fs::path file =
                    m_folder.write("turned" + extension, encodedTurned(extension, scene({48, 32}), tag));
                compareWithOpenCv(file);
                QCOMPARE(probeImage(file).size.width, tag < 5 ? 48 : 32);
            }
    }

    void heicIsAssembledCroppedAndTurned() {
        cv::Mat expected(141, 203, CV_8UC3);
        for (int y = 0; y < expected.rows; ++y)
            for (int x = 0; x < expected.cols; ++x)
                expected.at<cv::Vec3b>(y, x) = cv::Vec3i(255 - x, y + 50, x);
        cv::rotate(expected, expected, cv::ROTATE_90_CLOCKWISE);
        for (const char* name : {"clockwise.heic", "clockwise-grid.heic"}) {
            const fs::path file = testData("media/stills") / name;
            QCOMPARE(probeImage(file).size, (Size{141, 203}));
            QCOMPARE_LT(meanDifference(matrixOf(*readImage(file)), expected), 2.0);
        }
    }

    void heicOfAndroidPhonesIsRead() {
        const fs::path file = testData("media/stills/no-property.heic");
        const cv::Mat picture = matrixOf(*readImage(file));
        QCOMPARE_LT(meanDifference(picture, cv::imread(testData("conformance/media/trio.png"))), 2.0);
        // Samsung appends records of its own.
        const fs::path longer =
            m_folder.write("trailer.heic", readFile(file) + std::string(40, '\x7f') + "SEFT");
        QCOMPARE(largestDifference(matrixOf(*readImage(longer)), picture), 0.0);
    }

    void badFilesFailAloneWithTheirCause() {
        const std::string png = encoded(".png", scene({64, 64}));
        std::string boastful = png;
        boastful.replace(16, 8, std::string("\0\1\0\0\0\1\0\0", 8));
        const std::vector<fs::path> files{m_folder.write("empty.jpg", ""),
                                          m_folder.write("text.jpg", "Not found"),
                                          m_folder.write("good.png", png),
                                          m_folder.path() / "missing.jpg",
                                          m_folder.write("half.png", png.substr(0, png.size() / 2)),
                                          m_folder.write("boastful.png", boastful)};
        QStringList causes;
        for (const DecodedImage& image : ImageDecoder().decode(files)) {
            QCOMPARE(image.pixels == nullptr, image.error.has_value());
            if (image.error) VERIFY_CONTAINS(image.error->what(), files[causes.size()].string());
            causes << (image.error ? QString::fromStdString(image.error->cause().name()) : "");
        }
        QCOMPARE(causes,
                 (QStringList{"empty_file", "not_an_image", "", "unreadable", "undecodable", "too_large"}));
    }

    void aFileCutInItsHeaderIsAnError() {
        for (const std::string extension : {".jpg", ".png", ".tif", ".bmp", ".webp", ".jp2"}) {
            const std::string whole = encoded(extension, scene({64, 64}));
            for (size_t length = 1; length < 40; length += 3)
                QVERIFY(decode(m_folder.write("cut" + extension, whole.substr(0, length))).error);
        }
    }

    void aCutOffJpegIsFilledAsOpenCvDoesWithAWarning() {
        const std::string whole = encoded(".jpg", scene({320, 240}));
        const std::string half = whole.substr(0, whole.size() / 2);
        const fs::path file = m_folder.write("battery-died.jpg", half);
        compareWithOpenCv(file);
        const std::vector<InputWarning> warnings = decode(file).warnings;
        QCOMPARE(warnings.size(), 1);
        QCOMPARE(warnings[0].cause, "truncated");
        VERIFY_CONTAINS(warnings[0].message, "battery-died.jpg");
        QVERIFY(decode(m_folder.write("whole.jpg", whole)).warnings.empty());
    }

    void twelveBitDataInSixteenBitsGetsAWarning() {
        cv::Mat sensor;
        scene({64, 64}).convertTo(sensor, CV_16U, 16);
        for (const std::string extension : {".png", ".tif"}) {
            const DecodedImage image =
                decode(m_folder.write("sensor" + extension, encoded(extension, sensor)));
            QCOMPARE(image.warnings.size(), 1);
            QCOMPARE(image.warnings[0].cause, "dark_16_bit");
        }
    }

    void windowsOfATiffMatchTheWholePicture_data() {
        QTest::addColumn<int>("stripRows");
        QTest::addColumn<int>("orientation");
        QTest::newRow("tiles") << 0 << 1;
        QTest::newRow("tiles, turned") << 0 << 6;
        QTest::newRow("short strips, mirrored") << 7 << 2;
        QTest::newRow("long strips") << 1100 << 1;
        QTest::newRow("one strip, turned") << 2301 << 8;
    }
    void windowsOfATiffMatchTheWholePicture() {
        QFETCH(int, stripRows);
        QFETCH(int, orientation);
        cv::Mat expected = scene({2111, 2301}), rgb;
        cv::cvtColor(expected, rgb, cv::COLOR_BGR2RGB);
        const fs::path file = m_folder.path() / "mosaic.tif";
        writeTiff(file, rgb, rgb.rows, stripRows, orientation);
        if (orientation == 2) cv::flip(expected, expected, 1);
        if (orientation == 6) cv::rotate(expected, expected, cv::ROTATE_90_CLOCKWISE);
        if (orientation == 8) cv::rotate(expected, expected, cv::ROTATE_90_COUNTERCLOCKWISE);

        QCOMPARE(largestDifference(matrixOf(*readImage(file)), expected), 0.0);
        const auto pixels = windowedPixels(std::make_unique<TiffFile>(file), 100'000);
        for (const Rect region : {Rect{1470, 1450, 640, 640}, Rect{0, 0, 1, 1}, Rect{63, 900, 700, 300}})
            QCOMPARE(largestDifference(pixels->read(region), expected(toCv(region))), 0.0);
        const Rect region{10, 20, 2000, 1900};
        cv::Mat small;
        cv::resize(expected(toCv(region)), small, {301, 170}, 0, 0, cv::INTER_AREA);
        QCOMPARE_LE(largestDifference(matrixOf(*pixels->resized(region, {301, 170})), small), 1.0);
    }

    void aHugeTiffStaysInItsFile() {
        const fs::path file = m_folder.path() / "huge.tif";
        writeTiff(file, cv::Mat(1, 12'000, CV_8UC3, cv::Scalar::all(77)), 12'000, 16, 1);
        const ImageInfo info = probeImage(file);
        QVERIFY(info.readByWindow);
        QCOMPARE_LT(info.memory, size_t(info.size.area()));
        const auto pixels = readImage(file);
        QCOMPARE(cv::mean(pixels->read({11'900, 11'900, 100, 100}))[0], 77.0);
        fs::resize_file(file, 1000);
        QVERIFY_THROWS_EXCEPTION(InputError, pixels->read({0, 6000, 100, 100}));
    }

    void encodedImagesReadBack() {
        const cv::Mat matrix = scene({64, 48});
        const Image crop = Image(hostPixels(matrix), "image").cropped({8, 4, 40, 30}, "crop");
        const auto readBack = [&](ImageFormat format) {
            return cv::imread(m_folder.write("saved", encodeImage(crop, format)));
        };
        QCOMPARE(largestDifference(readBack(ImageFormat::Png), crop.read()), 0.0);
        QCOMPARE(encodeImage(crop, ImageFormat::Jpeg), encoded(".jpg", crop.read()));
        const Image wide(hostPixels(cv::Mat::zeros(1, 70'000, CV_8UC3)), "image");
        VERIFY_CONTAINS(messageOf<StepError>([&] { encodeImage(wide, ImageFormat::Jpeg); }), "65500");
    }

    void realFilesOfEveryFormatDecode() {
        SKIP_WITHOUT_SHARED_DATA();
        const std::vector<FormatSample> samples = formatSamples("image");
        QVERIFY(!samples.empty());
        for (const FormatSample& sample : samples) {
            const auto pixels = readImage(sample.path);
            QVERIFY2(pixels->size() == sample.size && probeImage(sample.path).size == sample.size,
                     sample.path.c_str());
            // OpenCV reads no HEIF, and converts the colours of AVIF with another library.
            const fs::path extension = sample.path.extension();
            if (extension != ".heic" && extension != ".heif" && extension != ".avif")
                compareWithOpenCv(sample.path);
        }
        const fs::path avif = sharedData("media/formats/avif-8bit.avif");
        QCOMPARE_LT(meanDifference(matrixOf(*readImage(avif)), cv::imread(avif)), 3.0);
    }

private:
    SampleFolder m_folder;
};

FRAMEMILL_TEST(ImageDecoderTest)
#include "image_decoder_test.moc"
