#include "engine/vision/mosaic.h"

#include <algorithm>
#include <future>
#include <optional>

#include <opencv2/core/mat.hpp>

#include "engine/base/os/machine.h"
#include "engine/base/parallel.h"

namespace framemill::inline vision {
namespace {

/// In pixels: 64 usual slices. Two groups are in memory at a time.
constexpr int64_t groupArea = int64_t{64} * 640 * 640;

const Mosaic* mosaicOf(const Image& view) {
    return dynamic_cast<const Mosaic*>(&view.pixels());
}

struct LenientView : Pixels {
    LenientView(Image ofMosaic, Leeway allowed, std::optional<Image> itsSketch = {})
        : Pixels(ofMosaic.size(), ofMosaic.channels()),
          view(std::move(ofMosaic)),
          leeway(allowed),
          sketch(std::move(itsSketch)) {}

    /// Null also for a part of one, since the leeway was given for the whole.
    static const LenientView* of(const Image& image) {
        return image.size() == image.pixels().size() ? dynamic_cast<const LenientView*>(&image.pixels())
                                                     : nullptr;
    }

    cv::Mat read(const Rect& region) const override {
        return view.pixels().read(region.translated(view.region().origin()));
    }
    std::shared_ptr<const Pixels> resized(const Rect& region, Size target) const override {
        return view.pixels().resized(region.translated(view.region().origin()), target);
    }

    Image view;
    Leeway leeway;
    std::optional<Image> sketch;
};

/// The pixels that reading `view` ahead would bring into memory.
int64_t areaToLoad(const Image& view) {
    const LenientView* lenient = LenientView::of(view);
    if (lenient && lenient->leeway == Leeway::TakeSketch)
        return view.size().area() / Mosaic::sketchReduction / Mosaic::sketchReduction + 1;
    return lenient || mosaicOf(view) ? view.size().area() : 0;
}

/// Nothing for a view that no model need see.
std::optional<Image> loaded(const Image& view) {
    if (const LenientView* lenient = LenientView::of(view)) {
        const Mosaic& mosaic = *mosaicOf(lenient->view);
        const Rect& region = lenient->view.region();
        if (lenient->leeway == Leeway::TakeSketch)
            return view.withPixels(std::make_shared<LenientView>(
                lenient->view, lenient->leeway, Image(hostPixels(mosaic.sketch(region)), "sketch")));
        if (mosaic.holdsOnlyNodata(region)) return std::nullopt;
    }
    const int64_t area = areaToLoad(view);
    return area > 0 && area <= groupArea ? view.withPixels(hostPixels(view.read())) : view;
}

/// As many of the first views as make a group.
std::vector<std::optional<Image>> loadGroup(std::span<const Image> views) {
    size_t count = 0;
    for (int64_t area = 0; count < views.size() && area < groupArea; ++count)
        area += areaToLoad(views[count]);
    std::vector<std::optional<Image>> group(count);
    forEachInParallel(count, usableCores(), [&](size_t index) { group[index] = loaded(views[index]); });
    return group;
}

}  // namespace

Image withLeeway(const Image& view, Leeway leeway) {
    return mosaicOf(view) ? view.withPixels(std::make_shared<LenientView>(view, leeway)) : view;
}

std::vector<Detections> findInViews(std::span<const Image> views, const Finder& find) {
    if (std::ranges::none_of(views, [](const Image& view) { return areaToLoad(view) > 0; }))
        return find(views);
    std::vector<Detections> results;
    for (auto next = std::async(std::launch::async, loadGroup, views); next.valid();) {
        const std::vector<std::optional<Image>> group = next.get();
        views = views.subspan(group.size());
        if (!views.empty()) next = std::async(std::launch::async, loadGroup, views);

        std::vector<Image> shown;
        for (const std::optional<Image>& view : group)
            if (view) shown.push_back(*view);
        std::vector<Detections> found = shown.empty() ? std::vector<Detections>() : find(shown);
        auto rows = found.begin();
        for (const std::optional<Image>& view : group)
            results.push_back(view ? std::move(*rows++) : Detections());
    }
    return results;
}

const Image& sketchOrSelf(const Image& image) {
    const LenientView* lenient = LenientView::of(image);
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): either one lives as long as `image`.
    return lenient && lenient->sketch ? *lenient->sketch : image;
}

}  // namespace framemill::inline vision
