#include "engine/cuda/device_pixels.h"

#include <opencv2/imgcodecs.hpp>

#include "engine/media/video_writer.h"
#include "engine/vision/image.h"
#include "engine/vision/opencv.h"
#include "tests/media/samples.h"
#include "tests/support/gpu.h"

using namespace framemill;
using namespace framemill::cuda;

class DevicePixelsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { SKIP_WITHOUT_GPU(); }

    void anyRegionComesBackUnchanged() {
        cv::Mat matrix(37, 101, CV_8UC3);
        cv::randu(matrix, 0, 256);
        const Rect region{3, 5, 90, 30};
        QCOMPARE(cv::norm(DevicePixels::upload(matrix)->read(region), matrix(toCv(region)), cv::NORM_INF),
                 0.0);
    }

    void largeMatricesAreReusedOnlyWhenNobodyHoldsThem() {
        const cv::Mat first = media::scene({1000, 700}, 1), second = media::scene({1000, 700}, 2);
        const Rect whole{0, 0, 1000, 700};
        cv::Mat held = DevicePixels::upload(first)->read(whole).rowRange(0, 9);
        const uchar* address = held.data;
        const cv::Mat other = DevicePixels::upload(second)->read(whole);
        QCOMPARE(media::largestDifference(held, first.rowRange(0, 9)), 0.0);
        QCOMPARE(media::largestDifference(other, second), 0.0);
        held.release();
        QVERIFY(DevicePixels::upload(first)->read(whole).data == address);
    }

    void itsJpegsAreAsGoodAsLibjpegsAndAlwaysTheSame() {
        const auto errorOf = [](std::string bytes, const cv::Mat& original) {
            const cv::Mat file(1, int(bytes.size()), CV_8U, bytes.data());
            return media::meanDifference(cv::imdecode(file, cv::IMREAD_COLOR), original);
        };
        const cv::Mat odd = media::scene({1001, 603});
        const std::string bytes = models::openGpu().encodeJpeg(odd, 95);
        QCOMPARE_LT(errorOf(bytes, odd), 1.2 * errorOf(media::encoded(".jpg", odd), odd));
        for (const Size size : {Size{4000, 3001}, Size{65'500, 4}, Size{4, 65'500}}) {
            const cv::Mat other = media::scene(size, 2);
            QCOMPARE_LT(errorOf(models::openGpu().encodeJpeg(other, 95), other),
                        1.2 * errorOf(media::encoded(".jpg", other), other) + 1);
            QVERIFY(models::openGpu().encodeJpeg(odd, 95) == bytes);
        }
    }

    void aSegmentIsWrittenWithOrWithoutTheCardsEncoder() {
        const media::SampleFolder folder;
        const cv::Mat picture = media::scene({640, 480});
        qInfo() << "NVENC opens:" << media::canEncodeVideo(models::openGpu());
        media::writeVideoSegment(folder.path() / "segment", {{640, 480}, 10},
                                 {media::VideoPicture(Image(hostPixels(picture), "image"), 0)},
                                 &models::openGpu());
        media::VideoReader reader(folder.path() / "segment");
        QCOMPARE_LT(media::meanDifference(media::matrixOf(*reader.next().value().pixels), picture), 10.0);
    }
};

FRAMEMILL_TEST(DevicePixelsTest)
#include "device_pixels_test.moc"
