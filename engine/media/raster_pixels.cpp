#include "engine/media/raster_pixels.h"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>
#include <unordered_map>

#include <opencv2/imgproc.hpp>

#include "engine/base/os/machine.h"
#include "engine/base/parallel.h"
#include "engine/media/raster.h"
#include "engine/media/upright.h"
#include "engine/vision/mosaic.h"
#include "engine/vision/opencv.h"

namespace framemill::media {
namespace {

/// Less than this many pixels are not worth other threads.
constexpr int64_t areaForOneThread = 1 << 22;

size_t threadsFor(const RasterLayout& layout, int64_t area) {
    return area <= areaForOneThread ? 1 : std::min(layout.decoders, usableCores());
}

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

/// Where a region lies in the sketch of the whole picture. Neighbours stay neighbours.
Rect inSketch(const Rect& region) {
    const auto reduced = [](int place) {
        return (place + Mosaic::sketchReduction / 2) / Mosaic::sketchReduction;
    };
    const int x = reduced(region.x), y = reduced(region.y);
    return {x, y, reduced(region.right()) - x, reduced(region.bottom()) - y};
}

/// By halves, for which OpenCV has vector code.
cv::Mat sketchOf(cv::Mat pixels, Size size) {
    if (size.area() == 0) return {};
    for (int factor = Mosaic::sketchReduction / 2; factor >= 1; factor /= 2) {
        cv::Mat half;
        cv::resize(pixels, half, toCv(size) * factor, 0, 0, cv::INTER_AREA);
        pixels = half;
    }
    return pixels;
}

/// Each matrix shows the rectangle that comes with it.
void copyOverlap(const cv::Mat& source, const Rect& from, cv::Mat& target, const Rect& to) {
    if (const Rect part = from.intersected(to); !part.empty())
        source(toCv(part.translated(-from.origin()))).copyTo(target(toCv(part.translated(-to.origin()))));
}

/// A lock that so many threads can hold at once.
class Turnstile {
public:
    explicit Turnstile(int places) : m_free(places) {}

    void lock() {
        std::unique_lock guard(m_mutex);
        m_freed.wait(guard, [this] { return m_free > 0; });
        --m_free;
    }
    void unlock() {
        const std::lock_guard guard(m_mutex);
        ++m_free;
        m_freed.notify_one();
    }

private:
    std::mutex m_mutex;
    std::condition_variable m_freed;
    int m_free;
};

struct DecodedBlock : RasterBlock {
    cv::Mat sketch;
};

/// The blocks that were asked for last, decoded or about to be. Thread-safe.
class BlockCache {
public:
    using Future = std::shared_future<DecodedBlock>;

    explicit BlockCache(size_t capacity) : m_capacity(capacity) {}

    /// Calls `decode` unless the block is there, or another thread is at it.
    Future get(int64_t block, const auto& decode) {
        std::unique_lock lock(m_mutex);
        if (const auto found = std::ranges::find(m_entries, block, &Entry::first); found != m_entries.end()) {
            m_entries.splice(m_entries.begin(), m_entries, found);
            return found->second;
        }
        if (m_entries.size() == m_capacity) m_entries.pop_back();
        std::promise<DecodedBlock> promise;
        Future future = m_entries.emplace_front(block, promise.get_future().share()).second;
        lock.unlock();
        try {
            promise.set_value(decode());
        } catch (...) {
            promise.set_exception(std::current_exception());
            // Memory may suffice the next time.
            lock.lock();
            m_entries.remove_if([&](const Entry& entry) { return entry.first == block; });
        }
        return future;
    }

private:
    using Entry = std::pair<int64_t, Future>;

    size_t m_capacity;
    std::mutex m_mutex;
    /// The latest used first.
    std::list<Entry> m_entries;
};

class RasterMosaic : public Mosaic {
public:
    RasterMosaic(std::unique_ptr<Raster> raster, size_t cacheBytes)
        : Mosaic(upright(raster->layout.header.size, raster->layout.header.orientation)),
          m_raster(std::move(raster)),
          m_cache(std::max<size_t>(cacheBytes / (m_layout.blockSize.area() * 3), 2)),
          m_decoders(m_layout.decoders),
          m_sketchRoom(int64_t(sketchBytes(size()))) {}

    cv::Mat read(const Rect& region) const override { return upright(readStored(stored(region)), m_turn); }

    std::shared_ptr<const Pixels> resized(const Rect& region, Size target) const override {
        if (target.width > region.width || target.height > region.height)
            return Pixels::resized(region, target);
        constexpr int bandRows = 256;
        const Rect whole = stored(region);
        AreaAverage average(whole.size(), upright(target, m_turn));
        for (int y = 0; y < whole.height; y += bandRows)
            average.add(readStored({whole.x, whole.y + y, whole.width, std::min(bandRows, whole.height - y)}),
                        y);
        return hostPixels(upright(average.result(), m_turn));
    }

    bool holdsOnlyNodata(const Rect& region) const override {
        const Rect whole = stored(region);
        std::atomic<bool> hasData = false;
        visitBlocks(blocksIn(whole), [&](const DecodedBlock& block, const Rect& place) {
            const Rect part = place.intersected(whole).translated(-place.origin());
            if (block.valid.empty() || cv::countNonZero(block.valid(toCv(part))) > 0) hasData = true;
        });
        return !hasData;
    }

    cv::Mat sketch(const Rect& region) const override {
        const Rect whole = stored(region), reduced = inSketch(whole);
        if (reduced.empty()) return read(region);
        cv::Mat matrix(toCv(reduced.size()), CV_8UC3);
        // Rounding can reach into the next block.
        const Rect reach{reduced.x * sketchReduction, reduced.y * sketchReduction,
                         reduced.width * sketchReduction, reduced.height * sketchReduction};
        std::vector<int64_t> unseen;
        for (const int64_t block : blocksIn(reach.intersected(Rect::covering(m_layout.header.size)))) {
            const std::lock_guard lock(m_sketchMutex);
            if (const auto kept = m_sketches.find(block); kept != m_sketches.end())
                copyOverlap(kept->second, inSketch(m_layout.regionOf(block)), matrix, reduced);
            else
                unseen.push_back(block);
        }
        visitBlocks(unseen, [&](const DecodedBlock& block, const Rect& place) {
            copyOverlap(block.sketch, inSketch(place), matrix, reduced);
        });
        return upright(matrix, m_turn);
    }

private:
    Rect stored(const Rect& region) const { return storedRegion(region, size(), m_turn); }

    std::vector<int64_t> blocksIn(const Rect& region) const {
        const auto [width, height] = m_layout.blockSize;
        std::vector<int64_t> blocks;
        for (int row = region.y / height; row * height < region.bottom(); ++row)
            for (int column = region.x / width; column * width < region.right(); ++column)
                blocks.push_back(int64_t{row} * m_layout.grid().width + column);
        return blocks;
    }

    cv::Mat readStored(const Rect& region) const {
        cv::Mat matrix(toCv(region.size()), CV_8UC3);
        visitBlocks(blocksIn(region), [&](const DecodedBlock& block, const Rect& place) {
            copyOverlap(block.pixels, place, matrix, region);
        });
        return matrix;
    }

    using BlockVisitor = std::function<void(const DecodedBlock&, const Rect& place)>;

    /// From any threads. One that meets a block in the making goes on, so that readers of the same blocks
    /// decode different ones.
    void visitBlocks(const std::vector<int64_t>& blocks, const BlockVisitor& visit) const {
        // Slices are read by many threads anyway.
        constexpr size_t fewBlocks = 16;
        const int64_t area = blocks.size() <= fewBlocks ? 0 : std::ssize(blocks) * m_layout.blockSize.area();
        std::atomic<size_t> next = 0;
        onThreads(threadsFor(m_layout, area), [&] {
            std::vector<std::pair<BlockCache::Future, Rect>> awaited;
            std::unique_lock turn(m_decoders);
            for (size_t i = next++; i < blocks.size(); i = next++) {
                BlockCache::Future block = m_cache.get(blocks[i], [&] { return decode(blocks[i]); });
                if (block.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
                    visit(block.get(), m_layout.regionOf(blocks[i]));
                else
                    awaited.emplace_back(std::move(block), m_layout.regionOf(blocks[i]));
            }
            turn.unlock();
            for (const auto& [block, place] : awaited) visit(block.get(), place);
        });
    }

    DecodedBlock decode(int64_t number) const {
        DecodedBlock block{m_raster->read(number), {}};
        block.sketch = sketchOf(block.pixels, inSketch(m_layout.regionOf(number)).size());
        const std::lock_guard lock(m_sketchMutex);
        if (m_sketchRoom > 0 && m_sketches.emplace(number, block.sketch).second)
            m_sketchRoom -= 3 * int64_t(block.sketch.total());
        return block;
    }

    std::unique_ptr<const Raster> m_raster;
    const RasterLayout& m_layout = m_raster->layout;
    Orientation m_turn = m_layout.header.orientation;
    mutable BlockCache m_cache;
    mutable Turnstile m_decoders;

    mutable std::mutex m_sketchMutex;
    /// Of the blocks that have been decoded, while there was room.
    mutable std::unordered_map<int64_t, cv::Mat> m_sketches;
    mutable int64_t m_sketchRoom;
};

}  // namespace

cv::Mat readWhole(const Raster& raster) {
    const RasterLayout& layout = raster.layout;
    cv::Mat matrix(toCv(layout.header.size), CV_8UC3);
    forEachInParallel(layout.grid().area(), threadsFor(layout, layout.header.size.area()), [&](size_t block) {
        raster.read(int64_t(block)).pixels.copyTo(matrix(toCv(layout.regionOf(int64_t(block)))));
    });
    return matrix;
}

std::shared_ptr<const Mosaic> openMosaic(std::unique_ptr<Raster> raster, size_t cacheBytes) {
    return std::make_shared<RasterMosaic>(std::move(raster), cacheBytes);
}

size_t windowCacheBytes(Size size) {
    constexpr size_t rows = 2560, largest = size_t{768} << 20;
    return std::min(size_t(std::max(size.width, size.height)) * 3 * rows, largest);
}

size_t sketchBytes(Size size) {
    constexpr size_t largest = size_t{256} << 20;
    return std::min(size_t(inSketch(Rect::covering(size)).size().area()) * 3, largest);
}

}  // namespace framemill::media
