#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "engine/blocks/transform/shapes.h"
#include "engine/vision/mask_outline.h"
#include "engine/vision/opencv.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

/// The outline's convex hull, simplified to `corners` corners if some tolerance achieves that.
Polygon simplifiedHull(const Polygon& outline, int corners) {
    std::vector<cv::Point> hull, simplified;
    cv::convexHull(toCv(outline), hull, true);
    double low = 1e-7, high = cv::arcLength(hull, true), tolerance = low + high / 2;
    for (int step = 0; step <= 1000; ++step) {
        cv::approxPolyDP(hull, simplified, tolerance, true);
        if (std::ssize(simplified) == corners) break;
        (std::ssize(simplified) > corners ? low : high) = tolerance;
        if (const double next = low + (high - low) / 2; std::exchange(tolerance, next) == next) break;
    }
    return toPolygon(simplified);
}

/// y = slope * x + intercept.
struct Line {
    double slope = 0;
    double intercept = 0;
};

/// Least squares. Points in one column give the solution of least norm, as NumPy's does.
std::optional<Line> fitLine(std::span<const Point> points) {
    if (points.size() < 2) return std::nullopt;
    PointF mean;
    for (const Point point : points) mean = {mean.x + point.x, mean.y + point.y};
    mean = {mean.x / double(points.size()), mean.y / double(points.size())};
    double spread = 0, covariance = 0;
    for (const Point point : points) {
        spread += (point.x - mean.x) * (point.x - mean.x);
        covariance += (point.x - mean.x) * (point.y - mean.y);
    }
    const double slope = spread > 0 ? covariance / spread : mean.x * mean.y / (mean.x * mean.x + 1);
    return Line{slope, mean.y - slope * mean.x};
}

/// The middle `fraction` of the outline's points from one corner to the next.
Polygon sideOf(const Polygon& outline, Point from, Point to, double fraction) {
    Polygon side = outline;
    std::ranges::rotate(side, std::ranges::find(side, from));
    side.erase(std::min(std::ranges::find(side, to), side.end() - 1) + 1, side.end());
    const int kept = roundToInt(double(side.size()) * fraction);
    if (kept <= 2 || kept >= std::ssize(side)) return side;
    const ptrdiff_t trimmed = (std::ssize(side) - kept) / 2;
    return {side.begin() + trimmed, side.end() - trimmed};
}

/// Moves each corner to where the lines fitted to its two sides cross.
Polygon fittedToOutline(const Polygon& corners, const Polygon& outline, double fraction) {
    const size_t count = corners.size();
    std::vector<std::optional<Line>> sides;
    sides.reserve(count);
    for (size_t i = 0; i < count; ++i)
        sides.push_back(fitLine(sideOf(outline, corners[(i + count - 1) % count], corners[i], fraction)));
    Polygon fitted;
    for (size_t i = 0; i < count; ++i) {
        const std::optional<Line>&first = sides[i], &second = sides[(i + 1) % count];
        if (!first || !second || std::abs(first->slope - second->slope) < 1e-9)
            throw FieldError("apply_least_squares",
                             "two sides of a zone do not cross. Turn this setting off.");
        const double x = (second->intercept - first->intercept) / (first->slope - second->slope);
        fitted.push_back({roundToInt(x), roundToInt(first->slope * x + first->intercept)});
    }
    return fitted;
}

void scaleAboutCentroid(Polygon& polygon, double scale) {
    const cv::Moments moments = cv::moments(toCv(polygon));
    if (scale == 1 || moments.m00 == 0) return;
    const PointF center{moments.m10 / moments.m00, moments.m01 / moments.m00};
    for (Point& point : polygon)
        point = {roundToInt((point.x - center.x) * scale + center.x),
                 roundToInt((point.y - center.y) * scale + center.y)};
}

struct DynamicZone {
    Detections predictions;
    int corners = 4;
    double scale = 1;
    bool fitsSides = false;
    double middleFraction = 1;

    void fields(Fields& f) {
        f("predictions", predictions, {.help = FM_TR("block", "Objects with masks."), .kinds = kind::masks});
        f("required_number_of_vertices", corners,
          {.help = FM_TR("block", "How many corners each zone has."),
           .required = true,
           .min = 1,
           .max = 10'000});
        f("scale_ratio", scale, {.help = FM_TR("block", "Enlarges or shrinks each zone about its centre.")});
        f("apply_least_squares", fitsSides,
          {.help =
               FM_TR("block",
                     "Fit each side to the mask's edge. This helps where corners are rounded or hidden.")});
        f("midpoint_fraction", middleFraction,
          {.help = FM_TR("block", "The share of each edge, around its middle, that the fit uses.")});
    }

    struct Output {
        std::vector<Polygon> zones;
        std::optional<Detections> predictions;
        bool hasConverged = false;

        void fields(Fields& f) {
            f("zones", zones, {.help = FM_TR("block", "The corners of each object's zone.")});
            f("predictions", predictions,
              {.help = FM_TR("block", "The objects, with their zones as masks.")});
            f("simplification_converged", hasConverged,
              {.help = FM_TR("block",
                             "Whether every zone came out with the right number of corners by itself.")});
        }
    };

    Output run() {
        if (predictions.empty() || !predictions.front().mask) return {};
        Output output{.hasConverged = true};
        for (Detection& row : predictions) {
            const Polygon outline = mainOutline(row);
            Polygon zone = simplifiedHull(outline, corners);
            if (fitsSides) zone = fittedToOutline(zone, outline, middleFraction);
            output.hasConverged &= std::ssize(zone) == corners;
            zone.resize(corners, Point(zone.back()));
            scaleAboutCentroid(zone, scale);
            row.mask = fillPolygon(zone, canvasOf(row));
            row.attach("polygon", zone);
            output.zones.push_back(std::move(zone));
        }
        output.predictions = std::move(predictions);
        return output;
    }
};

}  // namespace

void addDynamicZone(BlockRegistry& registry) {
    addBlock<DynamicZone>(
        registry,
        {.type = "roboflow_core/dynamic_zone",
         .title = FM_TR("block", "Dynamic Zone"),
         .help = FM_TR("block",
                       "Turns each mask into a zone with a few corners, such as a court or a parking space."),
         .aliases = "DynamicZone",
         .hasScalarSettings = true});
}

}  // namespace framemill::blocks
