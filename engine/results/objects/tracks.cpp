// The objects of a video: its tracks, with their lines, zones and speeds.

#include <algorithm>

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "engine/blocks/video/crossings.h"
#include "engine/results/objects/building.h"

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
            steps.emplace_back(set.pictureOf(ref).seconds, cv::Point2d(point[0], point[1]) / point[2]);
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

/// By the centre of its box, as Time in Zone has it. The time counts from the video's start.
std::optional<Passage> stayIn(const ObjectSet& set, const Path& path, int32_t zone,
                              const std::vector<PointF>& corners) {
    std::optional<Passage> stay;
    double lastInside = NAN;
    for (const SightingRef ref : path) {
        const bool isInside = isInPolygon(set.sighting(ref).box().center(), corners);
        const double seconds = set.pictureOf(ref).seconds;
        if (isInside && !stay) stay = Passage{Passage::Kind::Zone, zone, seconds};
        if (isInside && !std::isnan(lastInside)) stay->seconds += seconds - lastInside;
        lastInside = isInside ? seconds : NAN;
    }
    return stay;
}

/// The lines, zones and calibration of one video.
class Scene {
public:
    Scene(const Setup& setup, const std::shared_ptr<const Input>& video, int output, CrossingMemory& memory,
          const std::stop_token& stop) {
        for (int32_t index = 0; index < std::ssize(*setup.lines); ++index)
            if (const Shape& shape = (*setup.lines)[index].shape; shape.isFor(video->name))
                m_lines[index] = &memory.crossingsOf(video, output, shape.on(video->size()), stop);
        for (int32_t index = 0; index < std::ssize(*setup.zones); ++index)
            if (const Shape& shape = (*setup.zones)[index].shape; shape.isFor(video->name))
                m_zones[index] = shape.on(video->size());
        for (const Calibration& calibration : setup.calibrations)
            if (calibration.shape.isFor(video->name)) m_speedometer.emplace(calibration, video->size());
    }

    bool hasLines() const { return !m_lines.empty(); }

    void describe(ObjectSet& set, Object& object, int32_t track, const Path& path) const {
        std::vector<Passage> passages;
        for (const auto& [line, crossings] : m_lines)
            for (const auto& crossing :
                 std::ranges::equal_range(*crossings, track, {}, &CrossingMemory::Crossing::track))
                passages.push_back(
                    {crossing.isInward ? Passage::Kind::In : Passage::Kind::Out, line, crossing.seconds});
        for (const auto& [zone, corners] : m_zones)
            if (const std::optional<Passage> stay = stayIn(set, path, zone, corners))
                passages.push_back(*stay);
        std::ranges::stable_sort(passages, {}, &Passage::time);
        object.passages = {uint32_t(set.allPassages.size()), uint32_t(passages.size())};
        for (Passage& passage : passages) {
            passage.time += set.origins[object.best.input].start;
            set.allPassages.push_back(passage);
        }
        if (m_speedometer) object.speed = m_speedometer->speedOf(set, path);
    }

private:
    /// By their index in the setup.
    std::map<int32_t, const std::vector<CrossingMemory::Crossing>*> m_lines;
    std::map<int32_t, std::vector<PointF>> m_zones;
    std::optional<Speedometer> m_speedometer;
};

/// The n-th object of a class is the n-th most confident of each frame, so a verdict on it covers the video.
void addUntrackedObjects(ObjectMaker& maker, Path sightings) {
    const ObjectSet& set = maker.set();
    const auto pictureOf = [&](SightingRef ref) { return set.sighting(ref).picture; };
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
    for (int32_t picture = -1; const SightingRef ref : sightings) {
        const Sighting& sighting = set.sighting(ref);
        if (std::exchange(picture, sighting.picture) != sighting.picture) ranks.clear();
        const Group group(maker.classOf(sighting), sighting.verdict == Verdict::Wrong);
        paths[{group, ranks[group]++}].push_back(ref);
    }
    for (const auto& [rank, path] : paths) maker.add(path, Object::Kind::AtLeast);
}

}  // namespace

std::optional<Caveat::Kind> addVideoObjects(ObjectMaker& maker, int32_t input,
                                            const std::shared_ptr<const Input>& found, CrossingMemory& memory,
                                            const std::stop_token& stop) {
    ObjectSet& set = maker.set();
    std::map<int32_t, Path> paths;
    Path untracked;
    for (SightingRef ref{input, 0}; ref.index < std::ssize(set.inputs[input]->sightings); ++ref.index)
        if (const Sighting& sighting = set.sighting(ref); sighting.output == set.output)
            (sighting.track < 0 ? untracked : paths[sighting.track]).push_back(ref);
    if (paths.empty()) {
        // If the job has a tracker, it has turned these down.
        if (untracked.empty() || set.outputs[set.output].tracked > 0) return std::nullopt;
        addUntrackedObjects(maker, std::move(untracked));
        return Caveat::Kind::UntrackedVideos;
    }
    const Scene scene(set.setup, found, set.output, memory, stop);
    bool hasWays = false;
    for (const auto& [track, path] : paths) {
        scene.describe(set, maker.add(path, Object::Kind::Track), track, path);
        hasWays |= path.size() > 1;
    }
    return scene.hasLines() && !hasWays ? std::optional(Caveat::Kind::VideosWithoutPaths) : std::nullopt;
}

}  // namespace framemill::results::objects
