#include <cmath>

#include <fmt/format.h>

#include "engine/blocks/video/polygons.h"
#include "engine/blocks/video/tracking.h"
#include "engine/vision/mask_outline.h"
#include "engine/workflow/block.h"
#include "engine/workflow/drawn_shape.h"

namespace framemill::blocks {
namespace {

/// Bounds the bitmap that a zone is drawn into.
constexpr int maxCoordinate = 32768;

/// Polygons as Roboflow tests them: drawn into pixels, so that the border is inside.
class Zone {
public:
    bool isDrawn() const { return !m_polygons.empty(); }

    void draw(const std::vector<Polygon>& polygons, Anchor anchor) {
        m_anchor = anchor;
        if (polygons == m_polygons) return;
        m_polygons = polygons;
        m_masks.clear();
    }

    bool contains(const Detection& row) {
        while (m_masks.size() < m_polygons.size())
            m_masks.push_back(
                fillPolygon(m_polygons[m_masks.size()], {maxCoordinate + 1, maxCoordinate + 1}));
        const PointF point = anchorPoint(row, m_anchor);
        const Point pixel{roundToInt(point.x), roundToInt(point.y)};
        return std::ranges::any_of(m_masks, [&](const Mask& mask) { return mask.contains(pixel); });
    }

    void members(StateArchive& archive) { archive(m_polygons, m_anchor); }

private:
    std::vector<Polygon> m_polygons;
    Anchor m_anchor = Anchor::Center;
    std::vector<Mask> m_masks;
};

struct TimeInZone {
    FrameField frame;
    Detections detections;
    DrawnShape<Polygons<Point>> zones;
    Anchor anchor = Anchor::Center;
    bool removesOutsiders = true;
    bool resetsOutsiders = true;

    void fields(Fields& f) {
        frame.declareImage(f);
        if (f.version() == 1) frame.declareMetadata(f);
        f("detections", detections, {.help = FM_TR("block", "The objects to time, from a tracker.")});
        f("zone", zones,
          {.help = FM_TR("block",
                         "The zone's corners, as [[x, y], ...]. Version 3 also takes a list of such zones."),
           .required = true,
           .role = FieldRole::Zone});
        f("triggering_anchor", anchor,
          {.help = FM_TR("block", "The point of an object that must be in the zone."),
           .choices = anchorChoices});
        f("remove_out_of_zone_detections", removesOutsiders,
          {.help = FM_TR("block", "Leave out the objects that are outside the zone.")});
        f("reset_out_of_zone_detections", resetsOutsiders,
          {.help = FM_TR("block", "Start an object's time again when it leaves and comes back.")});
    }

    struct Output {
        Detections timed;
        void fields(Fields& f) {
            f("timed_detections", timed,
              {.help = FM_TR("block", "The objects, each with its time in the zone in seconds."),
               .role = FieldRole::TimedObjects});
        }
    };

    struct State : SavedState<State> {
        Zone zone;
        TrackMemory<std::optional<double>> entryTimes;

        void members(StateArchive& archive) { archive(zone, entryTimes); }
    };

    const VideoMetadata& video() const { return frame.video(); }

    void check(const Services&) const {
        for (const Polygon& polygon : zones.points) {
            if (polygon.size() < 3) throw FieldError("zone", "a zone needs at least three points.");
            for (const Point point : polygon)
                if (std::max(std::abs(point.x), std::abs(point.y)) > maxCoordinate)
                    throw FieldError("zone", fmt::format("a zone's points must lie within {} pixels of the "
                                                         "image's top left corner.",
                                                         maxCoordinate));
        }
    }

    void noteIfOutOfSight(const Polygon& polygon, const Call& call) const {
        std::vector<PointF> corners;
        for (const Point corner : polygon) corners.emplace_back(corner.x, corner.y);
        if (const auto why = whyOutOfSight("zone", corners, detections)) call.note(*why);
    }

    Output run(State& state, Call& call) {
        requireTrackerIds(detections);
        const Polygons<Point> polygons = zones.on(frame.image.size());
        for (const Polygon& polygon : polygons) noteIfOutOfSight(polygon, call);
        if (call.version() < 3 && polygons.size() != 1)
            throw FieldError("zone",
                             "this version takes exactly one zone. For several, use time_in_zone@v3.");
        // Before version 3, the first frame's zone holds for the whole video.
        if (call.version() >= 3 || !state.zone.isDrawn()) state.zone.draw(polygons, anchor);

        const double now = frame.seconds();
        Output output;
        output.timed.reserve(detections.size());
        for (Detection& row : detections) {
            const bool isInside = state.zone.contains(row);
            std::optional<double>& entryTime = state.entryTimes[*row.trackerId];
            if (isInside && !entryTime) entryTime = now;
            if (!isInside && (resetsOutsiders || !removesOutsiders)) entryTime.reset();
            if (isInside || !removesOutsiders)
                output.timed.emplace_back(std::move(row))
                    .attach("time_in_zone", isInside ? now - *entryTime : 0);
        }
        return output;
    }
};

}  // namespace

void addTimeInZone(BlockRegistry& registry) {
    addBlock<TimeInZone>(
        registry, {.type = "roboflow_core/time_in_zone",
                   .lastVersion = 3,
                   .title = FM_TR("block", "Time in Zone"),
                   .help = FM_TR("block", "Measures how long each tracked object has been in a zone.")});
}

}  // namespace framemill::blocks
