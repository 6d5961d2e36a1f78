#include <cmath>
#include <cstring>
#include <map>

#include <opencv2/imgproc.hpp>

#include "engine/blocks/drawing/annotator.h"
#include "engine/blocks/video/saved_state.h"
#include "engine/vision/opencv.h"

namespace framemill::blocks {
namespace {

struct HeatStyle {
    double opacity = 0.2;
    int kernelSize = 25;
    int hottestHue = 0;
    int coldestHue = 125;
};

void drawHeat(Canvas& canvas, const cv::Mat1i& heat, const HeatStyle& style) {
    const double hottest = std::max(cv::norm(heat, cv::NORM_INF), 1.0);
    cv::Mat1b hues(heat.size());
    std::transform(heat.begin(), heat.end(), hues.begin(), [&](int visits) {
        return uint8_t(style.coldestHue - visits / hottest * (style.coldestHue - style.hottestHue));
    });
    cv::blur(hues, hues, {style.kernelSize, style.kernelSize});
    const cv::Mat1b full(heat.size(), 255);
    cv::Mat colors;
    cv::merge(std::vector<cv::Mat>{hues, full, full}, colors);
    cv::cvtColor(colors, colors, cv::COLOR_HSV2BGR);
    canvas.blend(style.opacity, [&](Canvas& layer) { colors.copyTo(layer.pixels(), heat > 0); });
}

struct HeatmapAnnotator : DetectionAnnotator {
    Anchor position = Anchor::BottomCenter;
    int radius = 40;
    HeatStyle style;
    bool ignoresStationary = true;
    int motionThreshold = 25;

    void fields(Fields& f) {
        declareInputs(f);
        f.ignore("metadata");
        declarePosition(f, position);
        declareOpacity(f, style.opacity);
        f("radius", radius,
          {.help = FM_TR("block", "How far an object's heat reaches, in pixels."),
           .min = 0,
           .max = maxDrawnLength});
        f("kernel_size", style.kernelSize,
          {.help = FM_TR("block", "How far colours blur into each other, in pixels."),
           .min = 1,
           .max = 1000});
        f("top_hue", style.hottestHue,
          {.help = FM_TR("block", "The hue of the busiest places: 0 is red, 60 green and 120 blue."),
           .min = 0,
           .max = 255});
        f("low_hue", style.coldestHue,
          {.help = FM_TR("block", "The hue of the quietest places."), .min = 0, .max = 255});
        f("ignore_stationary", ignoresStationary,
          {.help = FM_TR("block", "Count a tracked object only when it has moved.")});
        f("motion_threshold", motionThreshold,
          {.help = FM_TR("block", "How many pixels an object must move to count again.")});
    }

    struct State : SavedState<State> {
        /// For each pixel, the number of frames with an object near it. Pictures that are not drawn yet share
        /// it, so it is replaced, never changed.
        cv::Mat1i heat;
        /// By tracker id, where the object was first seen or last counted.
        std::map<int64_t, PointF> places;

        void members(StateArchive& archive) {
            Size size{heat.cols, heat.rows};
            std::string bytes(heat.datastart, heat.dataend);
            archive(places, size.width, size.height, bytes);
            if (std::ssize(bytes) != size.area() * int64_t{sizeof(int)}) throw StepError("it is damaged.");
            if (heat.empty() && !bytes.empty()) {
                heat.create(toCv(size));
                std::memcpy(heat.data, bytes.data(), bytes.size());
            }
        }
    };

    Output run(State& state, Call&) const {
        if (state.heat.empty()) state.heat = cv::Mat1i(toCv(image.size()), 0);
        if (state.heat.size() != toCv(image.size()))
            throw StepError("a heatmap needs frames of one size. Draw it on the whole frame, not on crops.");
        if (const Polygon sources = heatSources(state); !sources.empty())
            state.heat = heated(state.heat, sources);
        return {drawnOn(inColor(image), [heat = state.heat, style = style](Canvas& canvas) {
            drawHeat(canvas, heat, style);
        })};
    }

    Polygon heatSources(State& state) const {
        Polygon sources;
        for (const Detection& row : predictions) {
            const PointF place = anchorPoint(row, position);
            if (ignoresStationary && row.trackerId) {
                const auto [known, isNew] = state.places.try_emplace(*row.trackerId, place);
                PointF& last = known->second;
                if (isNew || std::hypot(place.x - last.x, place.y - last.y) < motionThreshold) continue;
                last = place;
            }
            sources.push_back(truncated(place));
        }
        return sources;
    }

    cv::Mat1i heated(const cv::Mat1i& heat, const Polygon& sources) const {
        cv::Mat1i sum(heat.size(), 0);
        for (const Point source : sources) cv::circle(sum, toCv(source), radius, 1, filled);
        sum += heat;
        return sum;
    }
};

}  // namespace

void addHeatmapVisualization(BlockRegistry& registry) {
    addBlock<HeatmapAnnotator>(
        registry, {.type = "roboflow_core/heatmap_visualization",
                   .title = FM_TR("block", "Heatmap Visualization"),
                   .help = FM_TR("block", "Colours the places where objects have been, by how often."),
                   .aliases = "HeatmapVisualization"});
}

}  // namespace framemill::blocks
