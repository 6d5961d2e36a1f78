#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "engine/blocks/classical/edge_map.h"
#include "engine/blocks/classical/image_filter.h"
#include "engine/vision/opencv.h"

namespace framemill::blocks {
namespace {

using Outline = std::vector<cv::Point>;

/// A wider search takes seconds for each mask.
constexpr int maxReach = 200;

/// The part of the image within `reach` pixels of a mask's bounds.
Rect surroundings(const Mask& mask, int reach, Size imageSize) {
    const Rect& bounds = mask.bounds();
    if (bounds.empty()) return {};
    return Rect{bounds.x - reach, bounds.y - reach, bounds.width + 2 * reach, bounds.height + 2 * reach}
        .intersected(Rect::covering(imageSize));
}

/// Moves the points of one mask's outlines along their normals. All is in the frame of the mask's
/// surroundings.
class Snapper {
public:
    Snapper(cv::Mat mask, const cv::Mat& edges, const cv::Mat& strength, int tolerance)
        : m_mask(std::move(mask)), m_pull(m_mask.size(), 0.0F), m_tolerance(tolerance) {
        cv::Mat depth;
        cv::distanceTransform(m_mask, depth, cv::DIST_L2, cv::DIST_MASK_PRECISE);
        strength.copyTo(m_pull, edges & (depth <= tolerance));
    }

    /// Holes are filled.
    cv::Mat snappedMask() const {
        std::vector<Outline> outlines;
        cv::findContours(m_mask, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
        cv::Mat result = cv::Mat::zeros(m_mask.size(), CV_8U);
        for (const Outline& outline : outlines) cv::fillPoly(result, std::vector{snapped(outline)}, 255);
        return result;
    }

private:
    Outline snapped(const Outline& outline) const {
        constexpr size_t tangentSpan = 5;
        const size_t count = outline.size(), span = tangentSpan % count;
        Outline moved = outline;
        for (size_t i = 0; i < count; ++i) {
            const cv::Point2d tangent = outline[(i + span) % count] - outline[(i + count - span) % count];
            if (const double length = cv::norm(tangent); length > 0)
                moved[i] = bestEdge(outline[i], cv::Point2d(-tangent.y, tangent.x) / length);
        }
        return moved;
    }

    /// Nearer edges count for more. As in Roboflow, one under the point itself does not count.
    cv::Point bestEdge(cv::Point from, cv::Point2d outward) const {
        cv::Point best = from;
        double bestScore = 0;
        for (const int side : {1, -1}) {
            for (int distance = 1; distance <= m_tolerance; ++distance) {
                const cv::Point at = cv::Point2d(from) + side * distance * outward;
                if (!at.inside({{}, m_pull.size()})) continue;
                const double score = m_pull(at) * (1 - distance / (m_tolerance + 1.0));
                if (score <= bestScore) continue;
                best = at;
                bestScore = score;
            }
        }
        return best;
    }

    cv::Mat m_mask;
    /// The strength of the edges that may be snapped to, and 0 elsewhere.
    cv::Mat_<float> m_pull;
    int m_tolerance;
};

struct MaskEdgeSnap {
    Image image;
    Detections rows;
    int tolerance = 15;
    double sigma = 1;
    double minArea = 50;
    int closingSteps = 2;
    int bandWidth = 15;
    int window = 41;

    void fields(Fields& f) {
        f("image", image,
          {.help = FM_TR("block", "The image whose edges the masks should follow."), .alias = "images"});
        f("segmentation", rows,
          {.help = FM_TR("block", "The objects that were found on this image."), .kinds = kind::masks});
        f("pixel_tolerance", tolerance,
          {.help = FM_TR("block", "How far a point of an outline may move, in pixels."),
           .min = 0,
           .max = maxReach});
        f("sigma", sigma,
          {.help = FM_TR("block",
                         "By how many standard deviations an edge must stand out from its surroundings.")});
        f("min_contour_area", minArea,
          {.help = FM_TR("block", "Edges that enclose fewer square pixels are ignored.")});
        f("dilation_iterations", closingSteps,
          {.help = FM_TR("block", "Each one closes gaps in the edges that are two pixels wider."),
           .min = 0,
           .max = maxReach});
        f("boundary_band_width", bandWidth,
          {.help = FM_TR("block", "How far from an outline edges are looked for, in pixels."),
           .min = 0,
           .max = maxReach});
        f("adaptive_window_size", window,
          {.help = FM_TR("block", "The side, in pixels, of the surroundings that an edge is compared with."),
           .min = 0,
           .max = maxKernelSize});
    }

    struct Output {
        Detections refined;
        Detections edges;

        void fields(Fields& f) {
            f("refined_segmentation", refined,
              {.help = FM_TR("block", "The objects with their new masks. Their boxes stay as they were."),
               .kinds = kind::masks});
            f("edges", edges,
              {.help = FM_TR("block", "One mask of all the edges that were found."), .kinds = kind::masks});
        }
    };

    Output run(Call& call) {
        const cv::Mat strength = Gradients(readIsolated(inGrey(image))).strength;
        const cv::Mat edges = findEdges(strength, call);
        for (Detection& row : rows) {
            if (call.stop().stop_requested()) throw Stopped();
            const Rect region = row.mask ? surroundings(*row.mask, tolerance + 1, image.size()) : Rect{};
            if (region.empty()) continue;
            const Snapper snapper(row.mask->toMatrix(region), edges(toCv(region)), strength(toCv(region)),
                                  tolerance);
            row.mask = Mask::fromMatrix(snapper.snappedMask(), region.origin());
        }
        return {std::move(rows), asDetections(edges, call)};
    }

    cv::Mat findEdges(const cv::Mat& strength, const Call& call) const {
        cv::Mat edges = outstandingEdges(strength, std::max(window | 1, 3), sigma);
        if (closingSteps > 0) bridgeGaps(edges, closingSteps);
        if (std::ranges::any_of(rows, [](const Detection& row) { return row.mask.has_value(); }))
            edges &= bandAroundOutlines(call);
        dropSmallPieces(edges, minArea);
        return edges;
    }

    cv::Mat bandAroundOutlines(const Call& call) const {
        const int reach = std::max(bandWidth, 1);
        const cv::Mat disc = cv::getStructuringElement(cv::MORPH_ELLIPSE, {2 * reach + 1, 2 * reach + 1});
        cv::Mat bands = cv::Mat::zeros(toCv(image.size()), CV_8U);
        for (const Detection& row : rows) {
            if (call.stop().stop_requested()) throw Stopped();
            const Rect region = row.mask ? surroundings(*row.mask, reach, image.size()) : Rect{};
            if (region.empty()) continue;
            cv::Mat band;
            cv::morphologyEx(row.mask->toMatrix(region), band, cv::MORPH_GRADIENT, disc);
            bands(toCv(region)) |= band;
        }
        return bands;
    }

    Detections asDetections(const cv::Mat& edges, Call& call) const {
        const cv::Rect bounds = cv::boundingRect(edges);
        if (bounds.empty()) return {};
        const Box box{double(bounds.x), double(bounds.y), double(bounds.br().x), double(bounds.br().y)};
        return {{.box = box,
                 .confidence = 1,
                 .className = "edges",
                 .id = call.newId(),
                 .mask = Mask::fromMatrix(edges(bounds), {bounds.x, bounds.y}),
                 .ownToInput = std::make_shared<const Transform>(image.toInput())}};
    }
};

}  // namespace

void addMaskEdgeSnap(BlockRegistry& registry) {
    addBlock<MaskEdgeSnap>(
        registry, {.type = "roboflow_core/mask_edge_snap",
                   .title = FM_TR("block", "Mask Edge Snap"),
                   .help = FM_TR("block", "Moves the outlines of masks onto nearby edges of the image.")});
}

}  // namespace framemill::blocks
