#include "engine/vision/run_lengths.h"

#include <algorithm>

#include "engine/base/errors.h"

namespace framemill::inline vision {
namespace {

/// Those of an image.
constexpr int64_t longestSide = 1 << 20, largestArea = 1 << 30;

/// Five bits a character, lowest first, with a sign bit and a continuation bit.
int64_t takeNumber(std::string_view& text) {
    int64_t value = 0;
    for (int shift = 0; !text.empty() && shift < 50; shift += 5) {
        const int64_t group = text.front() - '0';
        text.remove_prefix(1);
        value |= (group & 31) << shift;
        if ((group & 32) == 0) return (group & 16) != 0 ? value - (int64_t{32} << shift) : value;
    }
    return value;
}

/// The runs of set pixels, cut where a column ends.
std::vector<Rect> columnsOf(std::string_view text, Size imageSize) {
    std::vector<Rect> columns;
    std::vector<int64_t> runs;
    for (int64_t position = 0; !text.empty() && position < imageSize.area();) {
        const int64_t length = takeNumber(text) + (runs.size() > 2 ? runs[runs.size() - 2] : 0);
        runs.push_back(std::clamp<int64_t>(length, 0, imageSize.area() - position));
        const int64_t end = position + runs.back();
        while (runs.size() % 2 == 0 && position < end) {
            const int y = int(position % imageSize.height);
            const int height = int(std::min<int64_t>(end - position, imageSize.height - y));
            columns.push_back({int(position / imageSize.height), y, 1, height});
            position += height;
        }
        position = end;
    }
    return columns;
}

}  // namespace

Mask decodeRunLengths(std::string_view text, Size imageSize) {
    if (std::min(imageSize.width, imageSize.height) < 0 ||
        std::max(imageSize.width, imageSize.height) > longestSide)
        throw InputError(Cause::BadRow, "A mask's size is negative, or more than 1,048,576 pixels a side.");
    const std::vector<Rect> columns = columnsOf(text, imageSize);
    Rect bounds;
    for (const Rect& column : columns) bounds = bounds.united(column);
    if (bounds.empty()) return {};
    if (bounds.size().area() > largestArea)
        throw InputError(Cause::BadRow, "A mask spans more than 2^30 pixels.");
    const size_t wordsPerRow = Mask::wordsPerRow(bounds.width);
    std::vector<uint32_t> words(wordsPerRow * bounds.height);
    for (const Rect& column : columns) {
        const Rect part = column.translated(-bounds.origin());
        for (int y = part.y; y < part.bottom(); ++y)
            words[y * wordsPerRow + part.x / 32] |= 1U << part.x % 32;
    }
    return {bounds, std::move(words)};
}

}  // namespace framemill::inline vision
