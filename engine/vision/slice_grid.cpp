#include "engine/vision/slice_grid.h"

#include <algorithm>

namespace framemill::inline vision {
namespace {

/// The slices along one side of the image.
class Axis {
public:
    Axis(int imageLength, int sliceLength, double overlap, EdgeSlices edges)
        : m_imageLength(imageLength),
          m_shifted(edges == EdgeSlices::Shifted),
          m_sliceLength(m_shifted ? std::min(sliceLength, imageLength) : sliceLength),
          m_stride(std::max(1, m_sliceLength - int(overlap * m_sliceLength))) {}

    int count() const {
        return m_shifted ? strides(m_imageLength - m_sliceLength) + 1 : strides(m_imageLength);
    }
    int start(int index) const {
        return m_shifted ? std::min(index * m_stride, m_imageLength - m_sliceLength) : index * m_stride;
    }
    int length(int index) const { return std::min(m_sliceLength, m_imageLength - start(index)); }

private:
    int strides(int distance) const { return int((int64_t{distance} + m_stride - 1) / m_stride); }

    int m_imageLength;
    bool m_shifted;
    int m_sliceLength;
    int m_stride;
};

Axis across(Size image, const SliceSpec& spec) {
    return {image.width, spec.width, spec.overlapX, spec.edges};
}

Axis down(Size image, const SliceSpec& spec) {
    return {image.height, spec.height, spec.overlapY, spec.edges};
}

}  // namespace

Size sliceCounts(Size image, const SliceSpec& spec) {
    return {across(image, spec).count(), down(image, spec).count()};
}

std::vector<Rect> sliceGrid(Size image, const SliceSpec& spec) {
    const Axis columns = across(image, spec), rows = down(image, spec);
    std::vector<Rect> grid;
    for (int row = 0; row < rows.count(); ++row)
        for (int column = 0; column < columns.count(); ++column)
            grid.push_back(
                {columns.start(column), rows.start(row), columns.length(column), rows.length(row)});
    return grid;
}

std::vector<Rect> overviewGrid(Size image, SliceSpec spec) {
    // What the usual overlap cannot hold is then still 16 pixels in a 640-pixel model.
    constexpr int64_t mostReduction = 8;
    if (sliceCounts(image, spec).area() <= 1) return {};
    spec.width = int(std::min<int64_t>(spec.width * mostReduction, image.width));
    spec.height = int(std::min<int64_t>(spec.height * mostReduction, image.height));
    return sliceGrid(image, spec);
}

}  // namespace framemill::inline vision
