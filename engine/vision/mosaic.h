#pragma once

// Pictures too large for memory, and the way of their slices to a model.

#include <functional>
#include <span>
#include <vector>

#include "engine/vision/detections.h"
#include "engine/vision/image.h"
#include "engine/vision/pixels.h"

namespace framemill::inline vision {

/// BGR pixels that stay in their file, and are decoded as they are read. Threads that read at once share
/// that work. Reading throws InputError where the file is damaged.
class Mosaic : public Pixels {
public:
    /// A sketch's sides are so many times shorter. An overview's sketch is thus as large as a slice.
    static constexpr int sketchReduction = 8;

    explicit Mosaic(Size size) : Pixels(size, 3) {}

    /// Whether the file marks all of `region` as lying outside the survey.
    virtual bool holdsOnlyNodata(const Rect& region) const = 0;
    /// `region` reduced by averaging, and placed to half a pixel of the result. What has been read once is
    /// not decoded again for it.
    virtual cv::Mat sketch(const Rect& region) const = 0;
};

/// What a model may do with a view of a mosaic, instead of looking at each of its pixels.
enum class Leeway { SkipNodata, TakeSketch };

/// The same image to everyone but findInViews(). It changes nothing for a view of other pixels.
Image withLeeway(const Image& view, Leeway leeway);

using Finder = std::function<std::vector<Detections>(std::span<const Image>)>;

/// What `find` gives for each of `views`. Those of mosaics reach it in groups, each of which all cores have
/// read while it worked on the one before.
std::vector<Detections> findInViews(std::span<const Image> views, const Finder& find);

/// What to scale into a network's input for `image`: the sketch that findInViews() gave it, or itself.
const Image& sketchOrSelf(const Image& image);

}  // namespace framemill::inline vision
