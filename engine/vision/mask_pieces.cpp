#include "engine/vision/mask_pieces.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace framemill::inline vision {
namespace {

/// The steps to a pixel's neighbours, anticlockwise from the right.
constexpr std::array<Point, 8> steps{{{1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

constexpr int opposite(int direction) {
    return direction ^ 4;
}

/// `around` holds 3 x 3 pixels, row by row from its lowest bit.
constexpr bool hasNeighbour(unsigned around, int direction) {
    return (around >> (3 * (steps[direction].y + 1) + steps[direction].x + 1) & 1) != 0;
}

/// Where the border goes on, by the step that led to a pixel and by what is around it.
constexpr auto nextDirections = [] {
    std::array<std::array<uint8_t, 512>, 8> table{};
    for (int last = 0; last < 8; ++last)
        for (unsigned around = 0; around < 512; ++around) {
            int next = (opposite(last) + 1) % 8;
            while (next != opposite(last) && !hasNeighbour(around, next)) next = (next + 1) % 8;
            table[last][around] = uint8_t(next);
        }
    return table;
}();

/// Each bit becomes the parity of itself and all lower ones.
uint32_t runningParity(uint32_t bits) {
    for (int shift = 1; shift < 32; shift *= 2) bits ^= bits << shift;
    return bits;
}

Rect boundsOf(const Polygon& outline) {
    Point least = outline.front(), most = least;
    for (const Point point : outline) {
        least = {std::min(least.x, point.x), std::min(least.y, point.y)};
        most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
    return {least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

/// Follows the border from the first pixel that is left, and takes away all that it encloses.
///
/// Its bitmaps have a clear row above and below and a clear word before each row, so that every pixel has
/// neighbours. A *place* is the number of a bit in them.
class PieceCutter {
public:
    explicit PieceCutter(const Mask& mask)
        : m_origin(mask.bounds().origin() + Point{-32, -1}),
          m_rowWords(Mask::wordsPerRow(mask.bounds().width) + 1),
          m_left(m_rowWords * (mask.bounds().height + 2) + 1),
          m_marks(m_left.size()) {
        // By columns, since a row is too short to be worth a call of memmove.
        const Rect bounds = mask.bounds();
        for (int64_t word = 1; word < m_rowWords; ++word)
            for (int y = 0; y < bounds.height; ++y)
                m_left[(y + 1) * m_rowWords + word] = mask.row(bounds.y + y)[word - 1];
        for (int i = 0; i < 8; ++i) m_strides[i] = steps[i].y * m_rowWords * 32 + steps[i].x;
    }

    std::vector<MaskPiece> cutAll() {
        std::vector<MaskPiece> pieces;
        const auto isSet = [](uint32_t word) { return word != 0; };
        for (auto word = std::ranges::find_if(m_left, isSet); word != m_left.end();
             word = std::find_if(word, m_left.end(), isSet)) {
            Polygon outline = followBorder(32 * (word - m_left.begin()) + std::countr_zero(*word));
            Mask filled = cutOut(boundsOf(outline));
            pieces.push_back({std::move(outline), std::move(filled)});
        }
        std::ranges::reverse(pieces);
        return pieces;
    }

private:
    struct Marks {
        uint32_t border = 0;
        /// Flipped by each step between that pixel and the row below.
        uint32_t crossings = 0;
    };

    unsigned threePixelsAt(int64_t middle) const {
        static_assert(std::endian::native == std::endian::little);
        uint16_t bits = 0;
        std::memcpy(&bits, reinterpret_cast<const char*>(m_left.data()) + ((middle - 1) >> 3), sizeof bits);
        return bits >> ((middle - 1) & 7) & 7;
    }

    unsigned around(int64_t place) const {
        const int64_t row = m_rowWords * 32;
        return threePixelsAt(place - row) | threePixelsAt(place) << 3 | threePixelsAt(place + row) << 6;
    }

    void mark(int64_t place, int direction) {
        const int down = steps[direction].y;
        const int64_t upper = down < 0 ? place + m_strides[direction] : place;
        m_marks[place >> 5].border |= 1U << (place & 31);
        m_marks[upper >> 5].crossings ^= uint32_t{down != 0} << (upper & 31);
    }

    /// Gives the corners, and leaves the marks.
    Polygon followBorder(int64_t start) {
        Point point = m_origin + Point{int(start % (m_rowWords * 32)), int(start / (m_rowWords * 32))};
        // Nothing lies above the start or to its left, so the border comes back by one of the other four.
        int closing = 4;
        while (closing > 0 && !hasNeighbour(around(start), opposite(closing))) --closing;
        if (closing == 0) {
            mark(start, 0);
            return {point};
        }

        // Corners are too irregular to branch on: every point is written, and only they are kept.
        size_t corners = 0;
        int64_t place = start;
        int last = closing;
        do {
            const int next = nextDirections[last][around(place)];
            if (corners == m_points.size()) m_points.resize(2 * corners + 256);
            m_points[corners] = point;
            corners += next != last ? 1 : 0;
            mark(place, next);
            place += m_strides[next];
            point = point + steps[next];
            last = next;
        } while (place != start || last != closing);
        return {m_points.data(), m_points.data() + corners};
    }

    /// Turns the marks into a mask, and clears both them and its pixels.
    Mask cutOut(const Rect& bounds) {
        const int left = bounds.x - m_origin.x, length = Mask::wordsPerRow(bounds.width);
        std::vector<uint32_t> filled(size_t(length) * bounds.height);
        uint32_t* target = filled.data();
        for (int y = bounds.y; y < bounds.bottom(); ++y) {
            int64_t word = (y - m_origin.y) * m_rowWords + left / 32;
            uint32_t inside = 0;
            const auto takeWord = [&] {
                const Marks marks = std::exchange(m_marks[word], {});
                inside = runningParity(marks.crossings ^ inside >> 31);
                m_left[word++] &= ~(inside | marks.border);
                return inside | marks.border;
            };
            // The last word may be the clear one before the next row.
            uint64_t pixels = takeWord();
            for (int i = 0; i < length; ++i, pixels >>= 32) {
                pixels |= uint64_t{takeWord()} << 32;
                *target++ = uint32_t(pixels >> (left % 32));
            }
        }
        return {bounds, std::move(filled)};
    }

    /// Of place 0, in the image.
    Point m_origin;
    int64_t m_rowWords;
    std::array<int64_t, 8> m_strides{};
    std::vector<uint32_t> m_left;
    std::vector<Marks> m_marks;
    Polygon m_points;
};

}  // namespace

std::vector<MaskPiece> piecesOf(const Mask& mask) {
    return PieceCutter(mask).cutAll();
}

}  // namespace framemill::inline vision
