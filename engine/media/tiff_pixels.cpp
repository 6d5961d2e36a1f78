#include "engine/media/tiff_pixels.h"

#include <algorithm>
#include <list>
#include <mutex>

#include <opencv2/imgproc.hpp>

#include "engine/media/tiff_file.h"
#include "engine/media/upright.h"
#include "engine/vision/opencv.h"
#include "engine/vision/pixels.h"

namespace framemill::media {
namespace {

/// Shrinks a picture by area averaging as its rows arrive, in any order.
class AreaAverage {
public:
    AreaAverage(Size source, Size target)
        : m_sums(cv::Mat::zeros(toCv(target), CV_32FC3)), m_scale(double(target.height) / source.height) {}

    void add(const cv::Mat& rows, int firstRow) {
        cv::Mat wide, narrow;
        for (int y = 0; y < rows.rows; ++y) {
            rows.row(y).convertTo(wide, CV_32F);
            cv::resize(wide, narrow, {m_sums.cols, 1}, 0, 0, cv::INTER_AREA);
            const double top = (firstRow + y) * m_scale, bottom = top + m_scale;
            for (int row = int(top); row < bottom && row < m_sums.rows; ++row) {
                const double share = std::min<double>(bottom, row + 1) - std::max<double>(top, row);
                cv::scaleAdd(narrow, share, m_sums.row(row), m_sums.row(row));
            }
        }
    }

    cv::Mat result() const {
        cv::Mat matrix;
        m_sums.convertTo(matrix, CV_8U);
        return matrix;
    }

private:
    cv::Mat m_sums;
    double m_scale;
};

class TiffPixels : public Pixels {
public:
    TiffPixels(std::unique_ptr<TiffFile> file, size_t cacheBytes)
        : Pixels(upright(file->header().size, file->header().orientation), 3),
          m_orientation(file->header().orientation),
          m_blockSize(file->blockSize()),
          m_cacheCapacity(std::max<size_t>(cacheBytes / (m_blockSize.area() * 3), 1)),
          m_file(std::move(file)) {}

    cv::Mat read(const Rect& region) const override {
        return upright(readStored(storedRegion(region, size(), m_orientation)), m_orientation);
    }

    std::shared_ptr<const Pixels> resized(const Rect& region, Size target) const override {
        if (target.width > region.width || target.height > region.height)
            return Pixels::resized(region, target);
        constexpr int bandRows = 64;
        const Rect stored = storedRegion(region, size(), m_orientation);
        AreaAverage average(stored.size(), upright(target, m_orientation));
        for (int y = 0; y < stored.height; y += bandRows)
            average.add(
                readStored({stored.x, stored.y + y, stored.width, std::min(bandRows, stored.height - y)}), y);
        return hostPixels(upright(average.result(), m_orientation));
    }

private:
    struct Block {
        Point place;
        cv::Mat pixels;
    };

    cv::Mat readStored(const Rect& region) const {
        cv::Mat matrix(toCv(region.size()), CV_8UC3);
        for (int row = region.y / m_blockSize.height; row * m_blockSize.height < region.bottom(); ++row)
            for (int column = region.x / m_blockSize.width; column * m_blockSize.width < region.right();
                 ++column) {
                const Rect whole = m_file->blockRegion(column, row), part = whole.intersected(region);
                block({column, row})(toCv(part.translated(-whole.origin())))
                    .copyTo(matrix(toCv(part.translated(-region.origin()))));
            }
        return matrix;
    }

    cv::Mat block(Point place) const {
        const std::lock_guard lock(m_mutex);
        if (const auto found = std::ranges::find(m_cache, place, &Block::place); found != m_cache.end()) {
            m_cache.splice(m_cache.begin(), m_cache, found);
        } else {
            if (m_cache.size() == m_cacheCapacity) m_cache.pop_back();
            m_cache.push_front({place, m_file->readBlock(place.x, place.y)});
        }
        return m_cache.front().pixels;
    }

    Orientation m_orientation;
    Size m_blockSize;
    size_t m_cacheCapacity;
    mutable std::mutex m_mutex;
    std::unique_ptr<TiffFile> m_file;
    /// The latest used first.
    mutable std::list<Block> m_cache;
};

}  // namespace

std::shared_ptr<const Pixels> windowedPixels(std::unique_ptr<TiffFile> file, size_t cacheBytes) {
    return std::make_shared<TiffPixels>(std::move(file), cacheBytes);
}

size_t windowCacheBytes(Size size) {
    constexpr size_t rows = 2560, largest = size_t{768} << 20;
    return std::min(size_t(std::max(size.width, size.height)) * 3 * rows, largest);
}

}  // namespace framemill::media
