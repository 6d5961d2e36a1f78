#include "engine/blocks/transform/perspective_correction.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "engine/base/text.h"
#include "engine/blocks/transform/shapes.h"
#include "engine/blocks/video/saved_state.h"
#include "engine/vision/mask_outline.h"
#include "engine/vision/opencv.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

using Quadrilateral = std::vector<cv::Point2f>;

/// Empty if no polygon has four corners.
Quadrilateral largestQuadrilateral(const Polygons<PointF>& polygons) {
    Quadrilateral largest;
    for (const std::vector<PointF>& polygon : polygons) {
        if (polygon.size() != 4) continue;
        Quadrilateral corners;
        for (const PointF point : polygon) corners.emplace_back(point.x, point.y);
        if (largest.empty() || cv::contourArea(corners) > cv::contourArea(largest)) largest = corners;
    }
    return largest;
}

/// Bottom left, top left, top right, bottom right.
Quadrilateral cornersFromBottomLeft(cv::Point2f least, cv::Point2f greatest) {
    return {{least.x, greatest.y}, least, {greatest.x, least.y}, greatest};
}

Quadrilateral clockwiseFromBottomLeft(Quadrilateral corners) {
    const auto [left, right] = std::ranges::minmax(corners, {}, &cv::Point2f::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &cv::Point2f::y);
    const Quadrilateral upright = cornersFromBottomLeft({left.x, top.y}, {right.x, bottom.y});
    const cv::Point2d center = (upright[1] + upright[3]) / 2;
    std::ranges::sort(corners, {},
                      [&](cv::Point2f point) { return std::atan2(point.y - center.y, point.x - center.x); });

    const auto distanceFromUpright = [&](int start) {
        double sum = 0;
        for (int i = 0; i < 4; ++i) sum += cv::norm(corners[(start + i) % 4] - upright[i]);
        return sum;
    };
    std::ranges::rotate(corners, corners.begin() + std::ranges::min({0, 3, 2, 1}, {}, distanceFromUpright));
    return corners;
}

/// A quadrilateral, clockwise from the bottom left, whose sides move outward to take in objects.
class GrowingView {
public:
    explicit GrowingView(const Quadrilateral& corners)
        : m_corners(corners.begin(), corners.end()),
          m_firstSize(std::max(length(0, 3), length(1, 2)), std::max(length(0, 1), length(2, 3))) {}

    Quadrilateral corners() const { return {m_corners.begin(), m_corners.end()}; }

    /// Without an anchor, the whole box. Corners are rounded at every move, so Roboflow's order matters.
    void takeIn(const Detection& row, std::optional<Anchor> anchor) {
        const auto pushSide = [&](int side, int measured, Anchor first, Anchor second) {
            const double moved = push(side, measured, anchorPoint(row, anchor.value_or(first)));
            return anchor ? moved : moved + push(side, measured, anchorPoint(row, second));
        };
        m_growth.width += pushSide(0, 0, Anchor::BottomLeft, Anchor::TopLeft);
        m_growth.width += pushSide(2, 3, Anchor::BottomRight, Anchor::TopRight);
        m_growth.height += pushSide(3, 0, Anchor::BottomRight, Anchor::BottomLeft);
        m_growth.height += pushSide(1, 1, Anchor::TopRight, Anchor::TopLeft);
    }

    /// `size`, enlarged as the view was.
    Size enlarged(Size size) const {
        return {size.width + roundToInt(size.width * m_growth.width / m_firstSize.width),
                size.height + roundToInt(size.height * m_growth.height / m_firstSize.height)};
    }

private:
    double length(int from, int to) const { return cv::norm(m_corners[from] - m_corners[to]); }

    /// Slides the side that begins at corner `side` along its neighbours until `point` is not beyond it.
    /// Gives how far the corner `measured` moved.
    double push(int side, int measured, PointF point) {
        cv::Point2d &from = m_corners[side], &to = m_corners[(side + 1) % 4];
        const cv::Point2d along = to - from, target(point.x, point.y), before = m_corners[measured];
        if (along.cross(target - from) >= 0) return 0;
        const auto slide = [&](cv::Point2d& corner, cv::Point2d neighbour) {
            corner +=
                (neighbour - corner) * ((target - corner).cross(along) / (neighbour - corner).cross(along));
            corner = cv::Point(roundToInt(corner.x), roundToInt(corner.y));
        };
        slide(from, m_corners[(side + 3) % 4]);
        slide(to, m_corners[(side + 2) % 4]);
        return cv::norm(m_corners[measured] - before);
    }

    std::vector<cv::Point2d> m_corners;
    cv::Size2d m_firstSize;
    cv::Size2d m_growth;
};

/// Single precision and then rounded, as in Roboflow.
Polygon transformed(const std::vector<PointF>& points, const cv::Matx33d& matrix) {
    Polygon moved;
    for (const PointF point : points) {
        const cv::Vec3d image = matrix * cv::Vec3d(float(point.x), float(point.y), 1);
        moved.push_back({roundToInt(float(image[0] / image[2])), roundToInt(float(image[1] / image[2]))});
    }
    return moved;
}

struct PerspectiveCorrection {
    static constexpr int maxSide = 32'000;

    Image image;
    std::optional<Detections> predictions;
    Polygons<PointF> polygons;
    Size size{1000, 1000};
    bool warpsImage = false;
    std::string extensionAnchor;

    void fields(Fields& f) {
        f("images", image, {.help = FM_TR("block", "The image that is seen at an angle."), .alias = "image"});
        f("predictions", predictions,
          {.help = FM_TR("block", "Objects to move into the straightened view.")});
        f("perspective_polygons", polygons,
          {.help = FM_TR("block",
                         "The four corners, as [[x, y], ...], of something that is really a rectangle. "
                         "Of several such zones the largest is used."),
           .required = true});
        f("transformed_rect_width", size.width,
          {.help = FM_TR("block", "The straightened view's width in pixels."), .min = 1, .max = maxSide});
        f("transformed_rect_height", size.height,
          {.help = FM_TR("block", "The straightened view's height in pixels."), .min = 1, .max = maxSide});
        f("warp_image", warpsImage, {.help = FM_TR("block", "Straighten the picture too.")});
        f("extend_perspective_polygon_by_detections_anchor", extensionAnchor,
          {.help = FM_TR("block",
                         "Grow the view to take in this point of every object, such as BOTTOM_CENTER, or ALL "
                         "of its box. If empty, the view stays.")});
    }

    struct Output {
        std::optional<Detections> corrected;
        Image warped;
        Size size;

        void fields(Fields& f) {
            f("corrected_coordinates", corrected,
              {.help = FM_TR("block", "The objects in the straightened view.")});
            f("warped_image", warped,
              {.help = FM_TR("block", "The straightened picture if asked for, else the original.")});
            f("extended_transformed_rect_width", size.width, {.help = FM_TR("block", "The view's width.")});
            f("extended_transformed_rect_height", size.height,
              {.help = FM_TR("block", "The view's height.")});
        }
    };

    /// The first frame's view holds for the whole video, unless it grows with the objects.
    struct State : SavedState<State> {
        std::optional<std::array<double, 9>> matrix;

        void members(StateArchive& archive) { archive(matrix); }
    };

    const VideoMetadata& video() const { return image.video(); }
    /// Corners that are known before the job give the same view on every frame anyway.
    bool keepsState() const { return polygons.empty(); }

    bool grows() const { return !extensionAnchor.empty(); }

    void check(const Services&) const { anchor(); }

    /// Nothing for "" and for ALL.
    std::optional<Anchor> anchor() const {
        if (extensionAnchor.empty() || extensionAnchor == "ALL") return std::nullopt;
        const std::vector<std::string> names = split(anchorChoices, '|');
        if (const auto found = std::ranges::find(names, extensionAnchor); found != names.end())
            return Anchor(found - names.begin());
        throw FieldError("extend_perspective_polygon_by_detections_anchor",
                         "it must be empty, ALL, or an anchor such as BOTTOM_CENTER." +
                             didYouMean(extensionAnchor, names));
    }

    Output run(State& state, Call&) {
        if (!state.matrix || grows()) state.matrix = findMatrix();
        const cv::Matx33d matrix(state.matrix->data());
        if (predictions && predictions->empty()) predictions = Detections();  // without a size
        if (predictions)
            for (Detection& row : *predictions) correct(row, matrix);
        return {std::move(predictions), warpsImage ? warped(matrix) : image, size};
    }

    std::array<double, 9> findMatrix() {
        Quadrilateral corners = largestQuadrilateral(polygons);
        if (corners.empty())
            throw FieldError("perspective_polygons", "it needs a zone with exactly four corners.");
        corners = clockwiseFromBottomLeft(corners);
        if (predictions && grows()) growAroundObjects(corners);
        const cv::Matx33d matrix = cv::getPerspectiveTransform(
            corners, cornersFromBottomLeft({}, cv::Point(size.width - 1, size.height - 1)));
        return std::to_array(matrix.val);
    }

    /// Enlarges `size` too.
    void growAroundObjects(Quadrilateral& corners) {
        GrowingView view(corners);
        const std::optional<Anchor> point = anchor();
        for (const Detection& row : *predictions) view.takeIn(row, point);
        corners = view.corners();
        size = view.enlarged(size);
        if (std::max(size.width, size.height) > maxSide)
            throw StepError(
                "the view would grow to more than 32000 pixels across. Give it a smaller width and height.");
    }

    void correct(Detection& row, const cv::Matx33d& matrix) const {
        const Polygon moved =
            transformed(row.mask ? toPointsF(mainOutline(row)) : cornersOf(row.box), matrix);
        row.box = boundsOf(moved);
        const Transform back =
            row.attachment("polygon") || row.attachment("rect")
                ? Transform::unknown(
                      "Perspective Correction moves their boxes, but not their outlines. "
                      "Output them as they were before that step.")
                : Transform{.matrix = std::to_array(matrix.val), .varies = grows()}.inverse();
        row.setToInput(back.then(row.toInput()));
        if (row.mask) row.mask = fillPolygon(moved, size);
        if (row.keypoints)
            for (Keypoint& point : *row.keypoints)
                point.position = toPointsF(transformed({point.position}, matrix))[0];
    }

    Image warped(const cv::Matx33d& matrix) const {
        Transform warp = Transform::ofPixelCenters(std::to_array(matrix.val));
        warp.varies = grows();
        return image.withMovedPixels(deferredPixels(size, image.channels(),
                                                    [source = image, matrix, target = size] {
                                                        cv::Mat pixels;
                                                        cv::warpPerspective(source.read(), pixels, matrix,
                                                                            toCv(target));
                                                        return pixels;
                                                    }),
                                     warp);
    }
};

}  // namespace

Warp straighteningOf(const Polygons<PointF>& polygons, Size size) {
    return {PerspectiveCorrection{.polygons = polygons, .size = size}.findMatrix(), size};
}

void addPerspectiveCorrection(BlockRegistry& registry) {
    addBlock<PerspectiveCorrection>(
        registry,
        {.type = "roboflow_core/perspective_correction",
         .title = FM_TR("block", "Perspective Correction"),
         .help = FM_TR("block", "Shows a flat area that was filmed at an angle as if from straight above."),
         .aliases = "PerspectiveCorrection"});
}

}  // namespace framemill::blocks
