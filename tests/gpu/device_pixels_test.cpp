#include "engine/cuda/device_pixels.h"

#include "engine/vision/opencv.h"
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
};

FRAMEMILL_TEST(DevicePixelsTest)
#include "device_pixels_test.moc"
