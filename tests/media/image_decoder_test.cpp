#include "engine/media/image_decoder.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "engine/base/files.h"
#include "engine/media/image_encoder.h"
#include "engine/media/image_probe.h"
#include "engine/vision/image.h"
#include "engine/vision/opencv.h"
#include "engine/vision/pixels.h"
#include "tests/media/jpeg_samples.h"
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

    void twelveBitDataInSixteenBitsIsStretched() {
        cv::Mat picture, sensor;
        cv::normalize(scene({64, 64}), picture, 0, 255, cv::NORM_MINMAX);
        picture.convertTo(sensor, CV_16U, 16);
        for (const std::string extension : {".png", ".tif"}) {
            const DecodedImage image =
                decode(m_folder.write("sensor" + extension, encoded(extension, sensor)));
            QCOMPARE(largestDifference(matrixOf(*image.pixels), picture), 0.0);
            QCOMPARE(image.stretch.value().high, 255 * 16);
        }
    }

    void encodedImagesReadBack() {
        const cv::Mat matrix = scene({64, 48});
        const Image crop = Image(hostPixels(matrix), "image").cropped({8, 4, 40, 30}, "crop");
        const auto readBack = [&](ImageFormat format) {
            return cv::imread(m_folder.write("saved", encodeImage(crop, format)));
        };
        QCOMPARE(largestDifference(readBack(ImageFormat::Png), crop.read()), 0.0);
        QCOMPARE(encodeImage(crop, ImageFormat::Jpeg), encoded(".jpg", crop.read()));
        TwinHardware gpu;
        const Image large(hostPixels(scene({800, 600})), "image");
        QCOMPARE(encodeImage(large, ImageFormat::Jpeg, 95, &gpu), "encoded by the GPU");
        QCOMPARE(encodeImage(crop, ImageFormat::Jpeg, 95, &gpu), encoded(".jpg", crop.read()));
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
            if (sample.path.filename().string().starts_with("tiff-grey16")) {
                // gdalinfo -mm gives these limits.
                cv::Mat stretched;
                cv::imread(sample.path, cv::IMREAD_COLOR | cv::IMREAD_ANYDEPTH)
                    .convertTo(stretched, CV_8U, 255.0 / (694 - 291), -291 * 255.0 / (694 - 291));
                QCOMPARE(largestDifference(matrixOf(*pixels), stretched), 0.0);
            } else if (extension != ".heic" && extension != ".heif" && extension != ".avif") {
                compareWithOpenCv(sample.path);
            }
        }
        const fs::path avif = sharedData("media/formats/avif-8bit.avif");
        QCOMPARE_LT(meanDifference(matrixOf(*readImage(avif)), cv::imread(avif)), 3.0);
    }

private:
    SampleFolder m_folder;
};

FRAMEMILL_TEST(ImageDecoderTest)
#include "image_decoder_test.moc"
