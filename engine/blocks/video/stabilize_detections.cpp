#include <climits>
#include <cmath>

#include "engine/blocks/video/tracking.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

/// A Kalman filter over the mean of an object's latest steps, in pixels a frame.
class StepEstimate {
public:
    /// Each frame without a measurement uses up one of those that were made.
    bool isKnown() const { return !m_steps.empty(); }
    PointF step() const { return m_step; }

    void measure(PointF step, int window) {
        if (isKnown()) {
            correct(step, window);
        } else {
            m_steps = {m_step = step};
            m_variance = 1;
        }
        m_variance += drift;
    }
    void miss() {
        m_steps.pop_back();
        m_variance += drift;
    }
    void members(StateArchive& archive) { archive(m_steps, m_step, m_variance); }

private:
    static constexpr double drift = 0.001;
    static constexpr double noise = 0.01;

    void correct(PointF step, int window) {
        m_steps.push_back(step);
        if (std::ssize(m_steps) > window) m_steps.erase(m_steps.begin(), m_steps.end() - window);
        PointF sum;
        for (const PointF past : m_steps) sum = {sum.x + past.x, sum.y + past.y};
        const double gain = m_variance / (m_variance + noise), count = double(m_steps.size());
        m_step = {std::lerp(m_step.x, sum.x / count, gain), std::lerp(m_step.y, sum.y / count, gain)};
        m_variance *= 1 - gain;
    }

    std::vector<PointF> m_steps;
    PointF m_step;
    double m_variance = 1;
};

struct Stabilizer {
    FrameField frame;
    Detections detections;
    std::optional<int> window = 3;
    double responsiveness = 0.2;

    void fields(Fields& f) {
        frame.declareImage(f);
        f("detections", detections, {.help = FM_TR("block", "The objects to steady, from a tracker.")});
        f("smoothing_window_size", window,
          {.help = FM_TR(
               "block", "Over how many frames motion is averaged, and for how many a missed object is kept."),
           .min = 1});
        f("bbox_smoothing_coefficient", responsiveness,
          {.help = FM_TR("block",
                         "The new box's share in the result, against the last frame's. Lower is steadier."),
           .takesNull = true});
    }

    struct Output {
        Detections steadied;
        void fields(Fields& f) {
            f("tracked_detections", steadied,
              {.help =
                   FM_TR("block", "The objects with steadier boxes, then those that were briefly missed.")});
        }
    };

    struct Object {
        Detection last;
        StepEstimate motion;
        /// When its motion became known. Missed objects come out in that order.
        int64_t rank = 0;

        void members(StateArchive& archive) { archive(last, motion, rank); }
    };

    struct State : SavedState<State> {
        std::map<int64_t, Object> objects;
        int64_t nextRank = 0;

        void members(StateArchive& archive) { archive(objects, nextRank); }
    };

    const VideoMetadata& video() const { return frame.video(); }

    Output run(State& state, Call&) {
        requireTrackerIds(detections);
        std::map<int64_t, Object> missed = std::exchange(state.objects, {});
        for (Detection& row : detections) {
            auto known = missed.extract(*row.trackerId);
            if (!known) {
                state.objects[*row.trackerId].last = row;
                continue;
            }
            Object& object = state.objects.insert(std::move(known)).position->second;
            const Box before = std::exchange(object.last, row).box;
            if (!object.motion.isKnown()) object.rank = state.nextRank++;
            // Roboflow means to follow the centre, and follows the bottom right corner.
            object.motion.measure({row.box.x2 - before.x2, row.box.y2 - before.y2}, window.value_or(INT_MAX));
            row.box = blended(before, row.box);
        }
        std::map<int64_t, const Detection*> guesses;
        for (auto& [id, object] : missed) {
            if (!object.motion.isKnown()) continue;
            Box& box = object.last.box;
            box = blended(box, box.translated(object.motion.step().x, object.motion.step().y));
            object.motion.miss();
            const Object& kept = state.objects[id] = std::move(object);
            guesses[kept.rank] = &kept.last;
        }
        for (const auto& [rank, row] : guesses) detections.push_back(*row);
        return {std::move(detections)};
    }

    Box blended(const Box& before, const Box& now) const {
        const auto blend = [&](double Box::* side) {
            return std::lerp(before.*side, now.*side, responsiveness);
        };
        return {blend(&Box::x1), blend(&Box::y1), blend(&Box::x2), blend(&Box::y2)};
    }
};

}  // namespace

void addStabilizeDetections(BlockRegistry& registry) {
    addBlock<Stabilizer>(
        registry,
        {.type = "roboflow_core/stabilize_detections",
         .title = FM_TR("block", "Detections Stabilizer"),
         .help = FM_TR(
             "block",
             "Calms the jitter of tracked boxes, and fills in objects that were missed for a moment.")});
}

}  // namespace framemill::blocks
