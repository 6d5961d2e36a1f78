#include "engine/blocks/transform/text_lines.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

namespace framemill::blocks {
namespace {

double centerX(const TextPiece& piece) {
    return piece.box.center().x;
}

double centerY(const TextPiece& piece) {
    return piece.box.center().y;
}

double middleOf(const TextLine& line) {
    double sum = 0;
    for (const TextPiece& piece : line) sum += centerY(piece);
    return sum / double(line.size());
}

double medianHeight(std::vector<TextPiece> pieces) {
    std::ranges::sort(pieces, {}, [](const TextPiece& piece) { return piece.box.height(); });
    return (pieces[(pieces.size() - 1) / 2].box.height() + pieces[pieces.size() / 2].box.height()) / 2;
}

double meanOf(std::span<const double> numbers) {
    return std::accumulate(numbers.begin(), numbers.end(), 0.0) / double(numbers.size());
}

}  // namespace

std::vector<TextLine> linesByBand(std::vector<TextPiece> pieces, int bandHeight) {
    std::ranges::stable_sort(pieces, {}, [](const TextPiece& piece) { return roundToInt(piece.box.x1); });
    std::map<int, TextLine> bands;
    for (const TextPiece& piece : pieces)
        bands[roundToInt(std::nearbyint(piece.box.y1) / bandHeight)].push_back(piece);
    std::vector<TextLine> lines;
    lines.reserve(bands.size());
    for (auto& [band, line] : bands) lines.push_back(std::move(line));
    return lines;
}

std::vector<TextLine> linesByMiddle(std::vector<TextPiece> pieces) {
    if (pieces.empty()) return {};
    const double tolerance = medianHeight(pieces) / 2;
    std::ranges::stable_sort(pieces, {}, centerY);
    std::vector<TextLine> lines;
    for (const TextPiece& piece : pieces) {
        if (lines.empty() || std::abs(centerY(piece) - middleOf(lines.back())) > tolerance)
            lines.emplace_back();
        lines.back().push_back(piece);
    }
    for (TextLine& line : lines) std::ranges::stable_sort(line, {}, centerX);
    return lines;
}

std::vector<TextLine> linesByChain(std::vector<TextPiece> pieces, int tolerance) {
    std::ranges::stable_sort(pieces, {}, centerX);
    std::vector<TextLine> lines;
    for (const TextPiece& piece : pieces) {
        const auto found = std::ranges::find_if(lines, [&](const TextLine& line) {
            const double reach = std::max(line.back().box.height(), piece.box.height()) / 2 + tolerance;
            return std::abs(centerY(line.back()) - centerY(piece)) < reach;
        });
        (found == lines.end() ? lines.emplace_back() : *found).push_back(piece);
    }
    std::ranges::stable_sort(lines, {}, middleOf);
    return lines;
}

double gapBetween(const TextPiece& first, const TextPiece& second) {
    const double width = (first.box.width() + second.box.width()) / 2;
    return width > 0 ? (std::abs(centerX(second) - centerX(first)) - width) / width : 0;
}

double wordGap(std::span<const TextLine> lines) {
    constexpr double leastWordGap = 0.3;
    std::vector<double> gaps;
    for (const TextLine& line : lines)
        for (size_t i = 1; i < line.size(); ++i) gaps.push_back(gapBetween(line[i - 1], line[i]));
    std::ranges::sort(gaps);

    const int bins = std::min(int(gaps.size()), 50);
    double bestSpread = 0, best = std::numeric_limits<double>::infinity();
    for (int bin = 0; bin < bins; ++bin) {
        const double threshold = std::lerp(gaps.front(), gaps.back(), (bin + 0.5) / bins);
        const auto split = std::ranges::upper_bound(gaps, threshold);
        const std::span<const double> narrow(gaps.begin(), split), wide(split, gaps.end());
        if (narrow.empty() || wide.empty()) continue;
        const double separation = meanOf(wide) - meanOf(narrow);
        const double spread = double(narrow.size() * wide.size()) * separation * separation;
        if (spread <= bestSpread) continue;
        bestSpread = spread;
        const bool areTwoKinds = meanOf(wide) > leastWordGap && separation > leastWordGap;
        best = areTwoKinds ? threshold : std::numeric_limits<double>::infinity();
    }
    return best;
}

}  // namespace framemill::blocks
