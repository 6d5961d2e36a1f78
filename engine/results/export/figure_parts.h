#pragma once

// What the report's figures share. Private to this folder.

#include <functional>
#include <span>

#include "engine/results/export/exported_objects.h"
#include "engine/vision/image.h"

namespace framemill::results {

constexpr double figureWidth = 720;
constexpr size_t mostColors = 7;

/// The leading classes in their colours, and all others in grey.
class Legend {
public:
    explicit Legend(const objects::Table& folded) : m_classes(folded.columns) {}

    std::string colorOf(int64_t classIndex) const;
    std::string html() const;

private:
    std::vector<objects::Heading> m_classes;
};

objects::Table leadingClassesOf(const ExportedObjects& exported,
                                objects::TableRequest request = {.rows = objects::Dimension::None});

std::string svgOf(const Box& view, std::string_view label, std::string_view content);
std::string svgText(PointF place, std::string_view anchor, std::string_view text,
                    std::string_view look = "axis");
std::string svgShape(std::string_view element, std::span<const PointF> points, std::string_view attributes);
/// It fills `place`, and is made small enough for a page.
std::string svgImage(const Image& image, const Box& place, int longestSide);

/// What `draw` makes of a picture, or nothing.
std::string drawPicture(ExportRun& run, const objects::Input& input, int64_t frame,
                        const std::function<std::string(const Image&)>& draw);

/// The least of 1, 2, 5, 10 and so on that reaches `least`.
double roundStep(double least);

}  // namespace framemill::results
