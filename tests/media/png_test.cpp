#include "engine/media/png.h"

#include <opencv2/imgcodecs.hpp>

#include "tests/media/samples.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::media;

namespace {

cv::Mat randomPixels(Size size, int channels) {
    cv::Mat matrix(size.height, size.width, CV_8UC(channels));
    cv::RNG(7).fill(matrix, cv::RNG::UNIFORM, 0, 256);
    return matrix;
}

cv::Mat readByLibpng(std::string bytes, int flags = cv::IMREAD_COLOR) {
    return cv::imdecode(cv::Mat(1, int(bytes.size()), CV_8U, bytes.data()), flags);
}

}  // namespace

class PngTest : public QObject {
    Q_OBJECT
private slots:
    void everyFilterGivesLibpngsPixels() {
        for (const int filter :
             {cv::IMWRITE_PNG_FILTER_NONE, cv::IMWRITE_PNG_FILTER_SUB, cv::IMWRITE_PNG_FILTER_UP,
              cv::IMWRITE_PNG_FILTER_AVG, cv::IMWRITE_PNG_FILTER_PAETH, cv::IMWRITE_PNG_ALL_FILTERS})
            for (const cv::Mat& pixels : {randomPixels({1, 1}, 3), randomPixels({131, 67}, 3),
                                          randomPixels({131, 67}, 4), scene({320, 200})}) {
                const std::string bytes =
                    encoded(".png", pixels, {cv::IMWRITE_PNG_COMPRESSION, 6, cv::IMWRITE_PNG_FILTER, filter});
                const cv::Mat decoded = decodePlainPng(bytes);
                QVERIFY(!decoded.empty());
                QCOMPARE(largestDifference(decoded, readByLibpng(bytes)), 0.0);
            }
    }

    void otherKindsAndDamageAreLeftToLibpng() {
        QVERIFY(decodePlainPng(encoded(".png", randomPixels({9, 9}, 1))).empty());
        QVERIFY(decodePlainPng(encoded(".png", cv::Mat(9, 9, CV_16UC3, cv::Scalar(900)))).empty());
        const std::string whole = encoded(".png", randomPixels({9, 9}, 3));
        for (size_t place = 8; place < whole.size(); ++place) {
            std::string scratched = whole;
            scratched[place] ^= 4;
            QVERIFY(decodePlainPng(scratched).empty());
            QVERIFY(decodePlainPng(whole.substr(0, place)).empty());
        }
    }

    void libpngReadsWhatIsWritten() {
        for (const Size size : {Size{1, 1}, Size{700, 500}, Size{100'000, 2}})
            for (const int channels : {1, 3}) {
                const cv::Mat pixels = randomPixels(size, channels);
                QCOMPARE(largestDifference(readByLibpng(encodePng(pixels), cv::IMREAD_UNCHANGED), pixels),
                         0.0);
            }
        QCOMPARE_LT(std::ssize(encodePng(cv::Mat(1000, 1000, CV_8UC3, cv::Scalar(1, 2, 3)))), 40'000);
    }
};

FRAMEMILL_TEST(PngTest)
#include "png_test.moc"
