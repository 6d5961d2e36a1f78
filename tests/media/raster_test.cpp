#include "engine/media/raster.h"

#include <QProcess>
#include <atomic>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <tiffio.h>

#include "engine/base/files.h"
#include "engine/base/os/machine.h"
#include "engine/media/georeference.h"
#include "engine/media/image_decoder.h"
#include "engine/media/image_probe.h"
#include "engine/media/raster_pixels.h"
#include "engine/vision/mosaic.h"
#include "engine/vision/opencv.h"
#include "engine/vision/slice_grid.h"
#include "tests/media/samples.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::media;
namespace fs = std::filesystem;

namespace {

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

class CountingRaster : public Raster {
public:
    CountingRaster(const fs::path& file, std::atomic<int>& reads) : m_real(openRaster(file)), m_reads(reads) {
        layout = m_real->layout;
    }

    RasterBlock read(int64_t block) const override {
        ++m_reads;
        return m_real->read(block);
    }

private:
    std::unique_ptr<Raster> m_real;
    std::atomic<int>& m_reads;
};

/// From black to white.
cv::Mat fullScene() {
    cv::Mat picture;
    cv::normalize(scene({300, 200}), picture, 0, 255, cv::NORM_MINMAX);
    return picture;
}

DecodedImage decodeRaster(const fs::path& file, const Bands& bands = {}) {
    return ImageDecoder(nullptr, bands).decode({&file, 1}).front();
}

}  // namespace

class RasterTest : public QObject {
    Q_OBJECT
private slots:
    void whatGdalWritesGivesThePicture_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<Bands>("bands");
        const auto row = [](const char* name, const char* options, const Bands& bands = {}) {
            QTest::newRow(name) << options << bands;
        };
        row("16 bits, tagged as grey",
            "-ot UInt16 -scale 0 255 0 65535 -co PHOTOMETRIC=MINISBLACK -colorinterp "
            "gray,undefined,undefined");
        row("12 bits", "-ot UInt16 -scale 0 255 0 4080 -co NBITS=12");
        row("signed", "-ot Int16 -scale 0 255 -300 720");
        row("reflectance", "-ot Float32 -scale 0 255 0.1 0.6 -co INTERLEAVE=BAND");
        row("blue first", "-b 3 -b 2 -b 1 -b 1 -b 1 -colorinterp blue,green,red,undefined,undefined");
        row("infrared as alpha", "-b 1 -b 2 -b 3 -b 1 -scale_4 100 255 0 200 -colorinterp_4 alpha");
        row("white for nodata", "-a_nodata 255");
        row("the user's bands", "-b 1 -b 3 -b 2 -b 1", {4, 3, 2});
    }
    void whatGdalWritesGivesThePicture() {
        QFETCH(QString, options);
        QFETCH(Bands, bands);
        const DecodedImage image = decodeRaster(translated(fullScene(), options), bands);
        QVERIFY2(image.pixels, image.error ? image.error->what() : "");
        QCOMPARE(largestDifference(matrixOf(*image.pixels), fullScene()), 0.0);
        QVERIFY(image.warnings.empty());
    }

    void otherColourSpacesComeOutAsOpenCvGivesThem() {
        for (const char* options :
             {"-b 1 -co PHOTOMETRIC=MINISWHITE", "-b 1 -scale 0 255 0 1 -co NBITS=1",
              "-b 1 -scale 0 255 0 15 -co NBITS=4 -co PHOTOMETRIC=MINISBLACK",
              "-b 1 -b 2 -b 3 -b 1 -co PHOTOMETRIC=CMYK", "-co COMPRESS=JPEG -co PHOTOMETRIC=YCBCR"}) {
            const fs::path file = translated(fullScene(), options);
            // OpenCV reads no 4-bit grey.
            cv::Mat expected = cv::imread(file);
            if (expected.empty()) expected = cv::imread(translated(fullScene(), "-b 1", "plain.tif"));
            QVERIFY2(largestDifference(matrixOf(*readImage(file)), expected) <=
                         (QString(options).contains("=4") ? 9 : 0),
                     options);
        }
    }

    void bandsThatAreUnnamedOrMissingAreSaid() {
        const fs::path file = translated(fullScene(),
                                         "-b 1 -b 2 -b 3 -b 1 -b 2 -co PHOTOMETRIC=MINISBLACK -colorinterp "
                                         "gray,undefined,undefined,undefined,undefined");
        QCOMPARE(decodeRaster(file).warnings.at(0).cause, "bands_guessed");
        QVERIFY(decodeRaster(file, {5}).warnings.empty());
        VERIFY_CONTAINS(decodeRaster(file, {6}).error.value().what(), "5 bands");
        QCOMPARE(parseBands(" 4, 3,2"), (Bands{4, 3, 2}));
        for (const char* text : {"0", "1,2", "1,2,3,4", "1,,2", "red", "1.5", "99999999999"})
            QVERIFY_THROWS_EXCEPTION(Refusal, parseBands(text));
    }

    void aSmallWarmBodyStandsOut_data() {
        QTest::addColumn<float>("border");
        QTest::addColumn<QString>("options");
        QTest::newRow("zeros") << 0.0F << "-ot UInt16";
        QTest::newRow("nodata") << 100.0F << "-ot UInt16 -a_nodata 100";
        QTest::newRow("undeclared nodata") << -9999.0F << "";
        QTest::newRow("not a number") << NAN << "";
    }
    void aSmallWarmBodyStandsOut() {
        QFETCH(float, border);
        QFETCH(QString, options);
        cv::Mat kelvins(200, 200, CV_32F);
        cv::RNG(1).fill(kelvins, cv::RNG::UNIFORM, 28'800, 28'900);
        kelvins.colRange(0, 50) = border;
        kelvins({100, 100, 3, 3}) = 30'000;
        kelvins.at<float>(9, 60) = 65'000;
        const cv::Mat shown = matrixOf(*readImage(translated(kelvins, options)));
        QCOMPARE(cv::norm(shown.colRange(0, 50), cv::NORM_INF), 0.0);
        QCOMPARE(shown.at<cv::Vec3b>(101, 101), cv::Vec3b::all(255));
        const double warmestGround = cv::norm(shown.rowRange(150, 200), cv::NORM_INF);
        QVERIFY2(warmestGround > 150 && warmestGround < 190, qPrintable(QString::number(warmestGround)));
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
        const auto pixels = openMosaic(openRaster(file), 100'000);
        for (const Rect region : {Rect{1470, 1450, 640, 640}, Rect{0, 0, 1, 1}, Rect{63, 900, 700, 300}})
            QCOMPARE(largestDifference(pixels->read(region), expected(toCv(region))), 0.0);
        const Rect region{10, 20, 2000, 1900};
        cv::Mat small;
        cv::resize(expected(toCv(region)), small, {301, 170}, 0, 0, cv::INTER_AREA);
        QCOMPARE_LE(largestDifference(matrixOf(*pixels->resized(region, {301, 170})), small), 1.0);
        cv::resize(expected(toCv(region)), small, {250, 238}, 0, 0, cv::INTER_AREA);
        cv::Mat sketch;
        cv::resize(pixels->sketch(region), sketch, small.size());
        QCOMPARE_LT(meanDifference(sketch, small), 4.0);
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

    void slicingDecodesEachBlockOnceAndSkipsNodata_data() {
        QTest::addColumn<QString>("options");
        QTest::newRow("sparse tiles") << "-a_nodata 0 -co TILED=YES -co SPARSE_OK=YES";
        QTest::newRow("strips with alpha") << "-b 1 -b 2 -b 3 -b 1 -scale_4 0 1 0 255 -colorinterp_4 alpha";
        QTest::newRow("a mask") << "-mask 1 -co TILED=YES --config GDAL_TIFF_INTERNAL_MASK YES";
        QTest::newRow("one strip") << "-a_nodata 0 -co COMPRESS=PACKBITS -co BLOCKYSIZE=6144";
    }
    void slicingDecodesEachBlockOnceAndSkipsNodata() {
        QFETCH(QString, options);
        // The cache holds only a part of it, and its slices make several groups.
        const Size size{2560, 6144};
        cv::Mat picture = cv::Mat::zeros(toCv(size), CV_8UC3);
        const Rect surveyed{0, 0, 1000, 6144};
        picture(toCv(surveyed)) = cv::Scalar(50, 100, 150);
        std::atomic<int> reads = 0;
        auto raster = std::make_unique<CountingRaster>(translated(picture, options), reads);
        const int64_t blocks = raster->layout.grid().area();
        const Image mosaic(openMosaic(std::move(raster), 3 * size_t(size.area()) * 2 / 3), "mosaic");

        const SliceSpec spec{.width = 320, .height = 320, .overlapX = 0.5, .overlapY = 0.2};
        std::vector<Image> views;
        for (const Rect& rect : sliceGrid(size, spec))
            views.push_back(withLeeway(mosaic.cropped(rect, "slice"), Leeway::SkipNodata));
        for (const Rect& rect : overviewGrid(size, spec))
            views.push_back(withLeeway(mosaic.cropped(rect, "overview"), Leeway::TakeSketch));
        const std::vector<Detections> found = findInViews(views, [](std::span<const Image> images) {
            std::vector<Detections> rows;
            for (const Image& image : images) {
                const cv::Mat seen = sketchOrSelf(image).read();
                const bool isRight = seen.cols == 320 && seen.at<cv::Vec3b>(0, 0) == cv::Vec3b(50, 100, 150);
                rows.emplace_back(isRight ? 1 : 2);
            }
            return rows;
        });
        QCOMPARE_GE(reads.load(), blocks);
        // A thread that the system holds up may find that its block has left the cache.
        QCOMPARE_LE(reads.load(), blocks + std::min(usableCores(), 4));
        QCOMPARE(found.size(), views.size());
        for (size_t i = 0; i < views.size(); ++i)
            QCOMPARE(found[i].size(), views[i].provenance()->parent.offset.x < surveyed.right() ? 1 : 0);

        // Roboflow's slicer gives no leeway.
        const Image empty = mosaic.cropped({2000, 0, 320, 320}, "slice");
        const auto findOne = [](std::span<const Image> images) {
            return std::vector(images.size(), Detections(1));
        };
        QCOMPARE(findInViews({&empty, 1}, findOne).at(0).size(), 1);
    }

    void damageIsNotTakenForNodata() {
        const fs::path file = translated(fullScene(), "-a_nodata 0 -co TILED=YES -co COMPRESS=DEFLATE");
        std::string bytes = readFile(file);
        QVERIFY(decodeRaster(m_folder.write("cut.tif", bytes.substr(0, bytes.size() - 100))).error);
        // As a download that reserved its space and then broke off.
        std::fill(bytes.begin() + std::ssize(bytes) / 2, bytes.end(), '\0');
        QCOMPARE(decodeRaster(m_folder.write("holed.tif", bytes)).error.value().cause(), Cause::Undecodable);
    }

    void noDamageToADeflateStreamGivesWrongPixels_data() {
        QTest::addColumn<QString>("options");
        const QString tiles = "-co TILED=YES -co BLOCKXSIZE=128 -co BLOCKYSIZE=128 ";
        QTest::newRow("tiles") << tiles;
        QTest::newRow("differences") << tiles + "-co PREDICTOR=2";
        QTest::newRow("strips by band") << "-co INTERLEAVE=BAND -co BLOCKYSIZE=48";
        QTest::newRow("16 bits") << tiles + "-ot UInt16 -scale 0 255 0 65535 -co PREDICTOR=2";
        QTest::newRow("one long strip") << "-outsize 30 2100 -co BLOCKYSIZE=2100";
        QTest::newRow("long strips by band") << "-outsize 30 2100 -co BLOCKYSIZE=2100 -co INTERLEAVE=BAND";
        QTest::newRow("mask") << tiles + "-mask 1";
    }
    void noDamageToADeflateStreamGivesWrongPixels() {
        QFETCH(QString, options);
        const fs::path file = translated(fullScene(), "-co COMPRESS=DEFLATE " + options);
        const DecodedImage intact = decodeRaster(file);
        QVERIFY2(intact.pixels, intact.error ? intact.error->what() : "");
        const std::string bytes = readFile(file);
        constexpr size_t trials = 60, headerBytes = 1000;
        for (size_t trial = 0; trial < trials; ++trial) {
            std::string damaged = bytes;
            damaged[headerBytes + (bytes.size() - headerBytes) * trial / trials] ^= char(1 << trial % 8);
            const DecodedImage image = decodeRaster(m_folder.write("damaged.tif", damaged));
            if (image.pixels)
                QCOMPARE(largestDifference(matrixOf(*image.pixels), matrixOf(*intact.pixels)), 0.0);
        }
    }

    void areasAreThoseOnTheGround() {
        const std::vector<PointF> square{{0, 0}, {100, 0}, {100, 100}, {0, 100}};
        const auto areaIn = [&](const QString& options) {
            return readGeoreference(translated(fullScene(), options))->squareMetres(square).value();
        };
        // UTM shrinks lengths by 0.9996 on its central meridian.
        QCOMPARE_LT(std::abs(areaIn("-a_srs EPSG:32652 -a_ullr 500000 200 500300 0") - 1e4 / 0.9996 / 0.9996),
                    0.01);
        // Web Mercator doubles them at 60 degrees north, on a sphere. This square lies across the
        // antimeridian.
        QCOMPARE_LT(std::abs(areaIn("-a_srs EPSG:3857 -a_ullr 20037458 8399788 20037758 8399588") - 2508.4),
                    1.0);
        QVERIFY(!readGeoreference(translated(fullScene(), "")));
    }

    void aFileCannotLeadGdalToAnother() {
        const fs::path other = translated(fullScene(), "", "other.tif");
        const std::string link =
            R"(<VRTDataset rasterXSize="300" rasterYSize="200"><VRTRasterBand dataType="Byte" band="1"><SimpleSource><SourceFilename>)" +
            other.string() + "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>";
        QVERIFY_THROWS_EXCEPTION(InputError, openRaster(m_folder.write("link.tif", link)));
        const std::string window = "/vsisubfile/0," + other.string();
        QVERIFY_THROWS_EXCEPTION(InputError, openRaster(window));
    }

private:
    fs::path translated(const cv::Mat& picture, const QString& options,
                        const std::string& name = "made.tif") {
        const fs::path source =
            m_folder.write("source.tif", encoded(".tif", picture, {cv::IMWRITE_TIFF_COMPRESSION, 1}));
        fs::path target = m_folder.path() / name;
        const QStringList words = QProcess::splitCommand("-q " + options) << source.c_str() << target.c_str();
        if (QProcess::execute("gdal_translate", words) != 0)
            throw std::runtime_error("gdal_translate failed");
        return target;
    }

    SampleFolder m_folder;
};

FRAMEMILL_TEST(RasterTest)
#include "raster_test.moc"
