#include "engine/vision/box_index.h"

#include <algorithm>
#include <cmath>

namespace framemill::inline vision {

BoxIndex::BoxIndex(std::vector<Box> boxes) : m_boxes(std::move(boxes)) {
    if (!m_boxes.empty()) m_extent = m_boxes.front();
    double widths = 1, heights = 1;
    for (const Box& box : m_boxes) {
        m_extent = m_extent.united(box);
        widths += std::abs(box.width());
        heights += std::abs(box.height());
    }
    const auto count = double(m_boxes.size());
    const int mostCells = int(std::sqrt(count)) + 1;
    m_grid = {std::clamp(truncateToInt(m_extent.width() * count / widths), 1, mostCells),
              std::clamp(truncateToInt(m_extent.height() * count / heights), 1, mostCells)};
    m_cells.resize(m_grid.area());
    for (int index = 0; index < std::ssize(m_boxes); ++index) {
        const Rect cells = cellsUnder(m_boxes[index]);
        for (int y = cells.y; y < cells.bottom(); ++y)
            for (int x = cells.x; x < cells.right(); ++x) m_cells[y * m_grid.width + x].push_back(index);
    }
}

std::vector<int> BoxIndex::overlapping(const Box& query) const {
    std::vector<int> found;
    const Rect cells = cellsUnder(query);
    for (int y = cells.y; y < cells.bottom(); ++y)
        for (int x = cells.x; x < cells.right(); ++x)
            for (const int index : m_cells[y * m_grid.width + x])
                if (intersectionOverUnion(query, m_boxes[index]) > 0) found.push_back(index);
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

Rect BoxIndex::cellsUnder(const Box& box) const {
    const auto cell = [](double offset, double length, int count) {
        return std::clamp(truncateToInt(offset / length * count), 0, count - 1);
    };
    const auto column = [&](double x) { return cell(x - m_extent.x1, m_extent.width(), m_grid.width); };
    const auto row = [&](double y) { return cell(y - m_extent.y1, m_extent.height(), m_grid.height); };
    return {column(box.x1), row(box.y1), column(box.x2) - column(box.x1) + 1, row(box.y2) - row(box.y1) + 1};
}

}  // namespace framemill::inline vision
