// The annotators that put pictures into a picture.

#include <cmath>

#include <opencv2/imgproc.hpp>

#include "engine/blocks/drawing/annotator.h"
#include "engine/vision/opencv.h"
#include "engine/vision/pixels.h"

namespace framemill::blocks {
namespace {

/// A picture scaled to fit a frame, and its place in the middle of that.
struct Inset {
    cv::Mat pixels;
    Point offset;
};

Inset fitted(const Image& image, Size frame, cv::InterpolationFlags interpolation) {
    const double ratio = double(image.size().width) / image.size().height;
    const bool isWider = ratio >= double(frame.width) / frame.height;
    const Size size =
        isWider ? Size{frame.width, int(frame.width / ratio)} : Size{int(frame.height * ratio), frame.height};
    Inset inset{.offset = {(frame.width - size.width) / 2, (frame.height - size.height) / 2}};
    if (size.area() > 0) cv::resize(image.readBgr(), inset.pixels, toCv(size), 0, 0, interpolation);
    return inset;
}

struct CropAnnotator : PaletteAnnotator {
    /// Of one enlarged object: 768 MiB of pixels.
    static constexpr int64_t maxArea = int64_t{1} << 28;

    Anchor position = Anchor::TopCenter;
    double scale = 2;
    int border = 2;

    void fields(Fields& f) {
        declareInputsAndPalette(f);
        declarePosition(f, position);
        f("scale_factor", scale,
          {.help = FM_TR("block", "How many times larger each object is shown."), .above = 0});
        f("border_thickness", border,
          {.help = FM_TR("block", "The width of the frame around it in pixels."),
           .min = 0,
           .max = maxDrawnLength});
    }

    Output run() const {
        for (const Detection& row : predictions)
            if (enlargedSize(visiblePart(truncated(row.box))).area() > maxArea)
                throw FieldError("scale_factor",
                                 "an object would become too large to hold. Use a smaller factor.");
        const auto drawCrop = [*this](Canvas& canvas, const Mark& mark) {
            const Rect source = visiblePart(mark.box);
            const Size size = enlargedSize(source);
            if (size.area() == 0) return;
            cv::Mat enlarged;
            cv::resize(image.read()(toCv(source)), enlarged, toCv(size));
            const Rect frame = placedBeside(mark.anchor, size, position);
            canvas.paste(enlarged, frame.origin());
            canvas.rectangle(frame, mark.color, border);
        };
        return drawEach(drawCrop, position);
    }

    Rect visiblePart(const Rect& box) const { return box.intersected(Rect::covering(image.size())); }
    Size enlargedSize(const Rect& box) const {
        return {truncateToInt(box.width * scale), truncateToInt(box.height * scale)};
    }
};

struct IconAnnotator : Annotator {
    enum class Mode { Static, Dynamic };

    Image icon;
    Mode mode = Mode::Dynamic;
    std::optional<Detections> predictions;
    Size size{64, 64};
    std::optional<Anchor> position = Anchor::TopCenter;
    std::optional<int> x = 10;
    std::optional<int> y = 10;

    void fields(Fields& f) {
        declareImage(f);
        f("icon", icon, {.help = FM_TR("block", "The small picture to place, such as a generated QR code.")});
        f("mode", mode,
          {.help = FM_TR("block", "One icon at a fixed place (static), or one on each object (dynamic)."),
           .choices = "static|dynamic"});
        f("predictions", predictions,
          {.help = FM_TR("block", "The objects that get an icon in dynamic mode.")});
        f("icon_width", size.width,
          {.help = FM_TR("block", "The greatest width of the icon in pixels."),
           .min = 1,
           .max = maxDrawnLength});
        f("icon_height", size.height,
          {.help = FM_TR("block", "The greatest height of the icon in pixels."),
           .min = 1,
           .max = maxDrawnLength});
        f("position", position,
          {.help = FM_TR("block", "The place on each object in dynamic mode."), .choices = anchorChoices});
        f("x_position", x,
          {.help = FM_TR("block", "In static mode, pixels from the left edge; below 0, from the right.")});
        f("y_position", y,
          {.help = FM_TR("block", "In static mode, pixels from the top edge; below 0, from the bottom.")});
    }

    Output run() const {
        return {drawnOn(inColor(image), [icon = icon, size = size, centers = centers()](Canvas& canvas) {
            const Inset inset = fitted(icon, size, cv::INTER_LINEAR);
            for (const Point center : centers) {
                const Point corner =
                    truncated(PointF{center.x - size.width / 2.0, center.y - size.height / 2.0});
                canvas.paste(inset.pixels, corner + inset.offset);
            }
        })};
    }

    Polygon centers() const {
        if (mode == Mode::Static) {
            const auto center = [](int margin, int length, int imageLength) {
                return margin < 0 ? imageLength + margin - length / 2.0 : margin + length / 2.0;
            };
            return {truncated(PointF{center(x.value_or(10), size.width, image.size().width),
                                     center(y.value_or(10), size.height, image.size().height)})};
        }
        if (!predictions)
            throw FieldError("predictions", "dynamic mode needs objects. Connect some, or use static mode.");
        Polygon centers;
        if (position)
            for (const Detection& row : *predictions)
                centers.push_back(truncated(anchorPoint(row, *position)));
        return centers;
    }
};

struct GridAnnotator {
    std::vector<Image> images;
    Size size{2560, 1440};

    void fields(Fields& f) {
        f("images", images, {.help = FM_TR("block", "A list of images, from Buffer or Dimension Collapse.")});
        f("width", size.width,
          {.help = FM_TR("block", "The grid's width in pixels."), .min = 1, .max = 16'384});
        f("height", size.height,
          {.help = FM_TR("block", "The grid's height in pixels."), .min = 1, .max = 16'384});
    }

    struct Output {
        Image image;
        void fields(Fields& f) {
            f("image", image, {.help = FM_TR("block", "The images in rows, on black.")});
        }
    };

    Output run(Call& call) const {
        return {call.input().withMovedPixels(deferredPixels(size, 3, [*this] { return arranged(); }),
                                             call.newPicture())};
    }

    cv::Mat arranged() const {
        cv::Mat sheet(toCv(size), CV_8UC3, cv::Scalar());
        Canvas canvas(sheet);
        const int side = std::max(int(std::ceil(std::sqrt(images.size()))), 1);
        const Size cell{size.width / side, size.height / side};
        if (cell.area() == 0) return sheet;
        for (int i = 0; i < std::ssize(images); ++i) {
            const Inset inset = fitted(images[i], cell, cv::INTER_AREA);
            canvas.paste(inset.pixels, Point{i % side * cell.width, i / side * cell.height} + inset.offset);
        }
        return sheet;
    }
};

}  // namespace

void addInsetAnnotators(BlockRegistry& registry) {
    addBlock<CropAnnotator>(registry,
                            {.type = "roboflow_core/crop_visualization",
                             .title = FM_TR("block", "Crop Visualization"),
                             .help = FM_TR("block", "Shows an enlarged copy of each object beside it."),
                             .aliases = "CropVisualization"});
    addBlock<IconAnnotator>(
        registry, {.type = "roboflow_core/icon_visualization",
                   .title = FM_TR("block", "Icon Visualization"),
                   .help = FM_TR("block", "Puts a small picture on each object, or at a fixed place."),
                   .aliases = "IconVisualization"});
    addBlock<GridAnnotator>(
        registry, {.type = "roboflow_core/grid_visualization",
                   .title = FM_TR("block", "Grid Visualization"),
                   .help = FM_TR("block", "Arranges a list of images side by side in one picture.")});
}

}  // namespace framemill::blocks
