#include "engine/vision/mask.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include <opencv2/core/mat.hpp>

#include "engine/vision/mask_column.h"

namespace framemill::inline vision {
namespace {

/// The 32 bits of `row` from bit `first` on. It may start before the row and end after it.
uint32_t bitsAt(std::span<const uint32_t> row, int first) {
    const int index = first >> 5;
    const auto word = [&](int i) -> uint64_t { return i >= 0 && i < std::ssize(row) ? row[i] : 0; };
    return uint32_t((word(index) | word(index + 1) << 32) >> (first & 31));
}

/// Sets the mask's bits in `words`, which are laid out over other bounds.
void paint(const Mask& mask, const Rect& bounds, std::vector<uint32_t>& words) {
    const Rect shared = bounds.intersected(mask.bounds());
    if (shared.empty()) return;
    const size_t length = Mask::wordsPerRow(bounds.width);
    uint32_t* const top = &words[(shared.y - bounds.y) * length];
    for (int word = (shared.x - bounds.x) / 32; bounds.x + 32 * word < shared.right(); ++word) {
        const MaskColumn column(mask, shared, bounds.x + 32 * word);
        for (int row = 0; row < shared.height; ++row) top[row * length + word] |= column[row];
    }
}

std::vector<uint32_t> wordsOver(const Mask& mask, const Rect& bounds) {
    if (bounds == mask.bounds() && !bounds.empty())
        return {mask.row(bounds.y).data(), std::to_address(mask.row(bounds.bottom() - 1).end())};
    std::vector<uint32_t> words(size_t(Mask::wordsPerRow(bounds.width)) * bounds.height);
    paint(mask, bounds, words);
    return words;
}

/// Eight bits as eight bytes of 0 or 255, lowest bit first.
uint64_t spreadToBytes(uint8_t bits) {
    const uint64_t isolated = (bits * 0x0101010101010101ULL) & 0x8040201008040201ULL;
    return (((isolated + 0x7F7F7F7F7F7F7F7FULL) >> 7) & 0x0101010101010101ULL) * 255;
}

/// The reverse: one bit for each byte that is not zero.
uint32_t gatherToBits(uint64_t bytes) {
    constexpr uint64_t low = 0x7F7F7F7F7F7F7F7FULL;
    const uint64_t nonZero = ((((bytes & low) + low) | bytes) & ~low) >> 7;
    return uint32_t(nonZero * 0x0102040810204080ULL >> 56);
}

}  // namespace

Mask::Mask(const Rect& bounds, std::vector<uint32_t> words)
    : m_bounds(bounds.empty() ? Rect{} : bounds),
      m_words(std::make_shared<const std::vector<uint32_t>>(std::move(words))) {}

Mask Mask::fromMatrix(const cv::Mat& matrix, Point origin) {
    const size_t length = wordsPerRow(matrix.cols);
    std::vector<uint32_t> words(length * matrix.rows);
    for (int y = 0; y < matrix.rows; ++y) {
        for (int x = 0; x < matrix.cols; x += 8) {
            uint64_t bytes = 0;
            if (x + 8 <= matrix.cols)
                std::memcpy(&bytes, matrix.ptr(y) + x, 8);
            else
                std::memcpy(&bytes, matrix.ptr(y) + x, matrix.cols - x);
            words[y * length + x / 32] |= gatherToBits(bytes) << (x % 32);
        }
    }
    return {{origin.x, origin.y, matrix.cols, matrix.rows}, std::move(words)};
}

bool Mask::contains(Point pixel) const {
    const int column = pixel.x - m_bounds.x;
    if (column < 0 || column >= m_bounds.width || pixel.y < m_bounds.y || pixel.y >= m_bounds.bottom())
        return false;
    return (row(pixel.y)[column / 32] >> (column % 32) & 1) != 0;
}

int64_t Mask::area() const {
    int64_t count = 0;
    if (m_words)
        for (const uint32_t word : *m_words) count += std::popcount(word);
    return count;
}

Rect Mask::tightBounds() const {
    Rect tight;
    for (int y = m_bounds.y; y < m_bounds.bottom(); ++y) {
        int x = m_bounds.x;
        for (const uint32_t word : row(y)) {
            const int first = std::countr_zero(word);
            if (word != 0) tight = tight.united({x + first, y, int(std::bit_width(word)) - first, 1});
            x += 32;
        }
    }
    return tight;
}

cv::Mat Mask::toMatrix(const Rect& region) const {
    cv::Mat matrix = cv::Mat::zeros(region.height, region.width, CV_8UC1);
    const Rect shared = region.intersected(m_bounds);
    for (int y = shared.y; y < shared.bottom(); ++y) {
        uint8_t* target = matrix.ptr(y - region.y) + (shared.x - region.x);
        for (int x = 0; x < shared.width; x += 32) {
            const uint32_t bits = bitsAt(row(y), shared.x - m_bounds.x + x);
            if (bits == 0) continue;
            const uint64_t bytes[] = {spreadToBytes(bits), spreadToBytes(bits >> 8),
                                      spreadToBytes(bits >> 16), spreadToBytes(bits >> 24)};
            std::memcpy(target + x, bytes, std::min(32, shared.width - x));
        }
    }
    return matrix;
}

Mask Mask::translated(Point by) const {
    Mask moved = *this;
    moved.m_bounds = m_bounds.translated(by);
    return moved;
}

Mask Mask::clipped(const Rect& region) const {
    const Rect bounds = m_bounds.intersected(region);
    return bounds == m_bounds ? *this : Mask(bounds, wordsOver(*this, bounds));
}

Mask Mask::united(const Mask& other) const {
    const Rect bounds = m_bounds.united(other.m_bounds);
    std::vector<uint32_t> words = wordsOver(*this, bounds);
    paint(other, bounds, words);
    return {bounds, std::move(words)};
}

Mask Mask::intersected(const Mask& other) const {
    const Rect bounds = m_bounds.intersected(other.m_bounds);
    std::vector<uint32_t> words = wordsOver(*this, bounds);
    std::ranges::transform(words, wordsOver(other, bounds), words.begin(), std::bit_and());
    return {bounds, std::move(words)};
}

}  // namespace framemill::inline vision
