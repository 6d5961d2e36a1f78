// The objects of a recording: its tracks, with their lines, zones and speeds.

#include <algorithm>
#include <tuple>

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "engine/results/objects/building.h"
#include "engine/results/objects/workflow_shapes.h"

namespace framemill::results::objects {
namespace {

using Path = std::vector<SightingRef>;

/// Measures on the plane of the road.
class Speedometer {
public:
    Speedometer(const Calibration& calibration, Size frame)
        : m_corners(calibration.shape.on(frame)), m_frame(frame) {
        std::vector<cv::Point2f> pixels, metres;
        for (const PointF point : m_corners) pixels.emplace_back(float(point.x), float(point.y));
        for (const PointF point : calibration.onGround()) metres.emplace_back(float(point.x), float(point.y));
        m_toGround = cv::getPerspectiveTransform(pixels, metres);
    }

    /// In km/h, between the four points; NaN unless it was seen there twice.
    float speedOf(const ObjectSet& set, const Path& path) const {
        std::vector<std::pair<double, cv::Point2d>> steps;
        for (const SightingRef ref : path) {
            const Box box = set.sighting(ref).box();
            // Where it stands on the road.
            const PointF foot{box.center().x, box.y2};
            if (blocks::touchesEdge(box, m_frame) || !isInPolygon(foot, m_corners)) continue;
            const cv::Vec3d point = m_toGround * cv::Vec3d(foot.x, foot.y, 1);
            steps.emplace_back(set.secondsOf(ref), cv::Point2d(point[0], point[1]) / point[2]);
        }
        if (steps.size() < 2 || steps.back().first <= steps.front().first) return NAN;
        // From frame to frame, the jitter of a box would add to the way.
        constexpr double leastSeconds = 1, kmhInMetrePerSecond = 3.6;
        double metres = 0;
        for (auto from = steps.front(); const auto& step : steps)
            if (step.first - from.first >= leastSeconds || &step == &steps.back())
                metres += cv::norm(step.second - std::exchange(from, step).second);
        return float(kmhInMetrePerSecond * metres / (steps.back().first - steps.front().first));
    }

private:
    std::vector<PointF> m_corners;
    Size m_frame;
    cv::Matx33d m_toGround;
};

/// By the centre of its box, as Time in Zone has it. The time counts from its file's start.
std::optional<Passage> stayIn(const ObjectSet& set, const Path& path, int32_t zone,
                              const std::vector<PointF>& corners) {
    std::optional<Passage> stay;
    double lastInside = NAN;
    for (const SightingRef ref : path) {
        const bool isInside = isInPolygon(set.sighting(ref).box().center(), corners);
        const double seconds = set.secondsOf(ref);
        if (isInside && !stay)
            stay = Passage{Passage::Kind::Zone, zone, set.pictureOf(ref).seconds, 0, ref.input};
        if (isInside && !std::isnan(lastInside)) stay->seconds += seconds - lastInside;
        lastInside = isInside ? seconds : NAN;
    }
    return stay;
}

/// The lines, zones and calibration of one recording.
class Scene {
public:
    Scene(const Setup& setup, const Recording& recording, int output, CrossingMemory& memory,
          const std::stop_token& stop) {
        const Input* video = recording.front().found.get();
        for (int32_t index = 0; index < std::ssize(*setup.lines); ++index)
            if (const Shape& shape = (*setup.lines)[index].shape; shape.isFor(video->name))
                addLine(index, recording,
                        memory.crossingsOf(recording, output, shape.on(video->size()), stop));
        for (int32_t index = 0; index < std::ssize(*setup.zones); ++index)
            if (const Shape& shape = (*setup.zones)[index].shape; shape.isFor(video->name))
                m_zones[index] = shape.on(video->size());
        for (const Calibration& calibration : setup.calibrations)
            if (calibration.shape.isFor(video->name)) m_speedometer.emplace(calibration, video->size());
    }

    bool hasLines() const { return m_hasLines; }

    void describe(ObjectSet& set, Object& object, int32_t track, const Path& path) const {
        std::vector<Passage> passages;
        if (const auto crossings = m_crossings.find(track); crossings != m_crossings.end())
            passages = crossings->second;
        for (const auto& [zone, corners] : m_zones)
            if (const std::optional<Passage> stay = stayIn(set, path, zone, corners))
                passages.push_back(*stay);
        std::ranges::stable_sort(passages, {}, [&](const Passage& passage) {
            return set.origins[passage.input].offset + passage.time;
        });
        object.passages = {uint32_t(set.allPassages.size()), uint32_t(passages.size())};
        for (Passage& passage : passages) {
            passage.time += set.origins[passage.input].start;
            set.allPassages.push_back(passage);
        }
        if (m_speedometer) object.speed = m_speedometer->speedOf(set, path);
    }

private:
    void addLine(int32_t line, const Recording& recording,
                 const std::vector<const CrossingMemory::Crossings*>& byFile) {
        m_hasLines = true;
        for (size_t file = 0; file < byFile.size(); ++file)
            for (const auto& [track, isInward, seconds] : *byFile[file])
                m_crossings[track].push_back({isInward ? Passage::Kind::In : Passage::Kind::Out, line,
                                              seconds, 0, recording[file].input});
    }

    bool m_hasLines = false;
    /// By track, with times from the starts of their files.
    std::map<int32_t, std::vector<Passage>> m_crossings;
    /// By their index in the setup.
    std::map<int32_t, std::vector<PointF>> m_zones;
    std::optional<Speedometer> m_speedometer;
};

/// The n-th object of a class is the n-th most confident of each frame, so a verdict on it covers the video.
void addUntrackedObjects(ObjectMaker& maker, Path sightings) {
    const ObjectSet& set = maker.set();
    const auto pictureOf = [&](SightingRef ref) {
        return std::tuple(set.origins[ref.input].offset, ref.input, set.sighting(ref).picture);
    };
    if (!std::ranges::is_sorted(sightings, {}, pictureOf)) std::ranges::stable_sort(sightings, {}, pictureOf);
    for (auto first = sightings.begin(); first != sightings.end();) {
        const auto end = std::find_if(first, sightings.end(),
                                      [&](SightingRef ref) { return pictureOf(ref) != pictureOf(*first); });
        std::ranges::sort(std::exchange(first, end), end, {}, [&](SightingRef ref) {
            return std::pair(-set.sighting(ref).confidence, ref.index);
        });
    }
    // By the class, and whether it is wrong.
    using Group = std::pair<int32_t, bool>;
    std::map<std::pair<Group, int>, Path> paths;
    std::map<Group, int> ranks;
    for (auto picture = pictureOf(sightings.front()); const SightingRef ref : sightings) {
        const Sighting& sighting = set.sighting(ref);
        if (std::exchange(picture, pictureOf(ref)) != pictureOf(ref)) ranks.clear();
        const Group group(maker.classOf(sighting), sighting.verdict == Verdict::Wrong);
        paths[{group, ranks[group]++}].push_back(ref);
    }
    for (const auto& [rank, path] : paths) maker.add(path, Object::Kind::AtLeast);
}

/// With its border, give or take a pixel.
bool liesWithin(const std::vector<PointF>& points, const std::vector<PointF>& zone) {
    constexpr int stepsAlongSide = 32;
    std::vector<cv::Point2f> outline;
    outline.reserve(zone.size());
    for (const PointF corner : zone) outline.emplace_back(float(corner.x), float(corner.y));
    for (size_t side = 0; side < points.size(); ++side)
        for (int step = 0; step < stepsAlongSide; ++step) {
            const PointF from = points[side], to = points[(side + 1) % points.size()];
            const double share = double(step) / stepsAlongSide;
            const cv::Point2f point(float(std::lerp(from.x, to.x, share)),
                                    float(std::lerp(from.y, to.y, share)));
            if (cv::pointPolygonTest(outline, point, true) < -1) return false;
        }
    return true;
}

}  // namespace

void findShapesBeyondRows(ObjectSet& set) {
    const std::optional<std::vector<Zone>> kept = zonesAround(*set.results, set.setup.output);
    if (!kept) return;
    const auto find = [&](const auto& drawn, std::set<int32_t>& beyond) {
        for (int32_t index = 0; index < std::ssize(drawn); ++index) {
            const Shape& shape = drawn[index].shape;
            const auto video = std::ranges::find_if(
                set.inputs, [&](const auto& input) { return input->isVideo && shape.isFor(input->name); });
            if (video != set.inputs.end() && std::ranges::none_of(*kept, [&](const Zone& zone) {
                    return liesWithin(shape.on((*video)->size()), zone.shape.on((*video)->size()));
                }))
                beyond.insert(index);
        }
    };
    find(*set.setup.lines, set.linesBeyondRows);
    find(*set.setup.zones, set.zonesBeyondRows);
}

std::optional<Caveat::Kind> addVideoObjects(ObjectMaker& maker, const Recording& recording,
                                            CrossingMemory& memory, const std::stop_token& stop) {
    ObjectSet& set = maker.set();
    std::map<int32_t, Path> paths;
    Path untracked;
    for (const Segment& segment : recording)
        for (SightingRef ref{segment.input, 0}; ref.index < std::ssize(set.inputOf(ref).sightings);
             ++ref.index)
            if (const int32_t track = segment.trackOf(ref.index); set.sighting(ref).output == set.output)
                (track < 0 ? untracked : paths[track]).push_back(ref);
    if (paths.empty()) {
        // If the job has a tracker, it has turned these down.
        if (untracked.empty() || set.outputs[set.output].tracked > 0) return std::nullopt;
        addUntrackedObjects(maker, std::move(untracked));
        return Caveat::Kind::UntrackedVideos;
    }
    const Scene scene(set.setup, recording, set.output, memory, stop);
    bool hasWays = false;
    for (const auto& [track, path] : paths) {
        scene.describe(set, maker.add(path, Object::Kind::Track), track, path);
        hasWays |= path.size() > 1;
    }
    return scene.hasLines() && !hasWays ? std::optional(Caveat::Kind::VideosWithoutPaths) : std::nullopt;
}

}  // namespace framemill::results::objects
