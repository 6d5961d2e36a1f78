#include "engine/blocks/transform/qr_symbol.h"

#include <algorithm>
#include <array>
#include <bit>

#include <opencv2/core.hpp>

#include "engine/blocks/transform/qr_codewords.h"

namespace framemill::blocks {
namespace {

using Modules = cv::Mat_<uint8_t>;

/// A module that no fixed pattern has taken.
constexpr uint8_t vacant = 2;

/// Nested squares, of which the one at `lightRing` and the one at 4 are light.
void drawRings(Modules& modules, cv::Point center, int radius, int lightRing) {
    for (int y = std::max(0, center.y - radius); y <= std::min(modules.rows - 1, center.y + radius); ++y)
        for (int x = std::max(0, center.x - radius); x <= std::min(modules.cols - 1, center.x + radius);
             ++x) {
            const int ring = std::max(std::abs(x - center.x), std::abs(y - center.y));
            modules(y, x) = uint8_t(ring != lightRing && ring != 4);
        }
}

/// `value`, followed by the remainder of its division by `generator`: a BCH code.
unsigned withRemainder(unsigned value, unsigned generator) {
    const auto width = std::bit_width(generator);
    unsigned rest = value << (width - 1);
    while (std::bit_width(rest) >= width) rest ^= generator << (std::bit_width(rest) - width);
    return value << (width - 1) | rest;
}

void drawFormat(Modules& modules, unsigned bits) {
    const int size = modules.rows;
    for (int i = 0; i < 15; ++i) {
        const auto bit = uint8_t(bits >> i & 1);
        modules(i < 6 ? i : i < 8 ? i + 1 : size - 15 + i, 8) = bit;
        modules(8, i < 8 ? size - 1 - i : i == 8 ? 7 : 14 - i) = bit;
    }
    modules(size - 8, 8) = uint8_t(bits != 0);
}

void drawVersion(Modules& modules, unsigned bits) {
    constexpr int sizeOfVersion7 = 45;
    if (modules.rows < sizeOfVersion7) return;
    for (int i = 0; i < 18; ++i) {
        const int across = modules.rows - 11 + i % 3;
        modules(i / 3, across) = modules(across, i / 3) = uint8_t(bits >> i & 1);
    }
}

/// With the format and the version left light, as they are while masks are compared.
Modules fixedPatterns(int version) {
    const int size = 17 + 4 * version, count = qrAlignmentCount(version);
    Modules modules(size, size, vacant);
    for (const cv::Point center : {cv::Point(3, 3), {size - 4, 3}, {3, size - 4}})
        drawRings(modules, center, 4, 2);
    const auto position = [&](int index) {
        const int step = (8 * version + 3 * count + 5) / (4 * count - 4) * 2;
        return index == 0 ? 6 : size - 7 - (count - 1 - index) * step;
    };
    for (int row = 0; row < count; ++row)
        for (int column = 0; column < count; ++column)
            if (const cv::Point center(position(column), position(row)); modules(center) == vacant)
                drawRings(modules, center, 2, 1);
    for (int i = 8; i < size - 8; ++i) modules(6, i) = modules(i, 6) = uint8_t(i % 2 == 0);
    drawFormat(modules, 0);
    drawVersion(modules, 0);
    return modules;
}

bool isInverted(int mask, int x, int y) {
    const int remainders[] = {(x + y) % 2,
                              y % 2,
                              x % 3,
                              (x + y) % 3,
                              (y / 2 + x / 3) % 2,
                              x * y % 2 + x * y % 3,
                              (x * y % 2 + x * y % 3) % 2,
                              (x * y % 3 + (x + y) % 2) % 2};
    return remainders[mask] == 0;
}

/// Fills pairs of columns from the right, upwards and downwards in turn.
Modules withData(const Modules& patterns, const std::vector<uint8_t>& bytes, int mask) {
    Modules modules = patterns.clone();
    size_t next = 0;
    bool goesUp = true;
    for (int right = modules.cols - 1; right > 0; right -= right == 8 ? 3 : 2, goesUp = !goesUp)
        for (int step = 0; step < 2 * modules.rows; ++step) {
            const int x = right - step % 2, y = goesUp ? modules.rows - 1 - step / 2 : step / 2;
            if (modules(y, x) != vacant) continue;
            const bool bit = next / 8 < bytes.size() && (bytes[next / 8] >> (7 - next % 8) & 1) != 0;
            modules(y, x) = uint8_t(bit != isInverted(mask, x, y));
            ++next;
        }
    return modules;
}

/// For long runs of one colour, and for what looks like a finder pattern.
int penaltyOfRows(const Modules& modules) {
    int penalty = 0;
    for (int y = 0; y < modules.rows; ++y)
        for (int x = 0, run = 0, recent = 0; x < modules.cols; ++x) {
            run = x > 0 && modules(y, x) == modules(y, x - 1) ? run + 1 : 1;
            if (run >= 5) penalty += run == 5 ? 3 : 1;
            recent = (recent << 1 | modules(y, x)) & 0x7FF;
            if (x >= 10 && (recent == 0b10111010000 || recent == 0b00001011101)) penalty += 40;
        }
    return penalty;
}

int penaltyOf(const Modules& modules) {
    int penalty = penaltyOfRows(modules) + penaltyOfRows(modules.t());
    for (int y = 1; y < modules.rows; ++y)
        for (int x = 1; x < modules.cols; ++x)
            if ((modules(y, x) + modules(y, x - 1) + modules(y - 1, x) + modules(y - 1, x - 1)) % 4 == 0)
                penalty += 3;
    const double darkPercent = 100 * (cv::countNonZero(modules) / double(modules.total()));
    return penalty + 10 * int(std::abs(darkPercent - 50) / 5);
}

}  // namespace

cv::Mat qrSymbol(std::string_view text, QrCorrection correction) {
    const QrCodewords codewords = qrCodewords(text, correction);
    const Modules patterns = fixedPatterns(codewords.version);
    std::array<int, 8> penalties{};
    for (int mask = 0; mask < std::ssize(penalties); ++mask)
        penalties[mask] = penaltyOf(withData(patterns, codewords.bytes, mask));
    const int mask = int(std::ranges::min_element(penalties) - penalties.begin());

    Modules modules = withData(patterns, codewords.bytes, mask);
    drawFormat(modules, withRemainder((int(correction) ^ 1) << 3 | mask, 0x537) ^ 0x5412);
    drawVersion(modules, withRemainder(codewords.version, 0x1F25));
    return modules;
}

}  // namespace framemill::blocks
