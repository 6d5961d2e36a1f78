#include "engine/vision/pixels.h"

#include <mutex>

#include <opencv2/imgproc.hpp>

#include "engine/vision/opencv.h"

namespace framemill::inline vision {
namespace {

class HostPixels : public Pixels {
public:
    explicit HostPixels(cv::Mat matrix)
        : Pixels({matrix.cols, matrix.rows}, matrix.channels()), m_matrix(std::move(matrix)) {}

    cv::Mat read(const Rect& region) const override { return m_matrix(toCv(region)); }

private:
    cv::Mat m_matrix;
};

class DeferredPixels : public Pixels {
public:
    DeferredPixels(Size size, int channels, std::function<cv::Mat()> produce)
        : Pixels(size, channels), m_produce(std::move(produce)) {}

    cv::Mat read(const Rect& region) const override {
        const std::lock_guard lock(m_mutex);
        if (m_produce) {
            m_matrix = m_produce();
            m_produce = nullptr;  // lets go of the pixels it was drawn from
        }
        return m_matrix(toCv(region));
    }

private:
    mutable std::mutex m_mutex;
    mutable std::function<cv::Mat()> m_produce;
    mutable cv::Mat m_matrix;
};

class BlankPixels : public Pixels {
public:
    explicit BlankPixels(Size size) : Pixels(size, 3) {}

    cv::Mat read(const Rect& region) const override {
        return cv::Mat::zeros(region.height, region.width, CV_8UC3);
    }
    std::shared_ptr<const Pixels> resized(const Rect&, Size size) const override { return blankPixels(size); }
};

}  // namespace

cv::Mat Pixels::copy(const Rect& region) const {
    return read(region).clone();
}

std::shared_ptr<const Pixels> Pixels::resized(const Rect& region, Size size) const {
    cv::Mat scaled;
    cv::resize(read(region), scaled, toCv(size), 0, 0, cv::INTER_AREA);
    return hostPixels(std::move(scaled));
}

std::shared_ptr<const Pixels> hostPixels(cv::Mat matrix) {
    return std::make_shared<HostPixels>(std::move(matrix));
}

std::shared_ptr<const Pixels> blankPixels(Size size) {
    return std::make_shared<BlankPixels>(size);
}

std::shared_ptr<const Pixels> deferredPixels(Size size, int channels, std::function<cv::Mat()> produce) {
    return std::make_shared<DeferredPixels>(size, channels, std::move(produce));
}

}  // namespace framemill::inline vision
