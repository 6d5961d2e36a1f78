#include <cmath>
#include <limits>

#include "engine/blocks/video/tracking.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

/// The discrete Fréchet distance of a growing path from a fixed one. It keeps only the last row of the
/// usual table, so neither time nor memory grows with the path.
class FrechetDistance {
public:
    double extend(PointF point, const std::vector<PointF>& reference) {
        constexpr double unreachable = std::numeric_limits<double>::infinity();
        double diagonal = m_row.empty() ? 0 : unreachable, left = unreachable;
        m_row.resize(reference.size(), unreachable);
        for (size_t i = 0; i < reference.size(); ++i) {
            const double leash = std::hypot(point.x - reference[i].x, point.y - reference[i].y);
            left = std::max(leash, std::min({diagonal, left, m_row[i]}));
            diagonal = std::exchange(m_row[i], left);
        }
        return left;
    }

    void members(StateArchive& archive) { archive(m_row); }

private:
    std::vector<double> m_row;
};

struct PathDeviation {
    FrameField frame;
    Detections detections;
    std::vector<PointF> reference;
    Anchor anchor = Anchor::Center;

    void fields(Fields& f) {
        frame.declareByVersion(f);
        f("detections", detections, {.help = FM_TR("block", "The objects to check, from a tracker.")});
        f("reference_path", reference,
          {.help = FM_TR("block", "The path that objects should take, as [[x, y], ...]."),
           .required = true,
           .role = FieldRole::Path});
        f("triggering_anchor", anchor,
          {.help = FM_TR("block", "The point of an object that draws its path."), .choices = anchorChoices});
    }

    struct Output {
        Detections measured;
        void fields(Fields& f) {
            f("path_deviation_detections", measured,
              {.help = FM_TR("block",
                             "The objects, each with its path's distance from the reference in pixels.")});
        }
    };

    struct State : SavedState<State> {
        std::vector<PointF> reference;
        TrackMemory<FrechetDistance> distances;

        void members(StateArchive& archive) { archive(reference, distances); }
    };

    const VideoMetadata& video() const { return frame.video(); }

    void check(const Services&) const {
        if (reference.empty()) throw FieldError("reference_path", "a path needs at least one point.");
    }

    Output run(State& state, Call&) {
        requireTrackerIds(detections);
        if (state.reference.empty()) state.reference = reference;
        if (state.reference != reference)
            throw FieldError("reference_path", "it changed during the video. Give one path for all frames.");
        for (Detection& row : detections)
            row.attach("path_deviation",
                       state.distances[*row.trackerId].extend(anchorPoint(row, anchor), reference));
        return {std::move(detections)};
    }
};

}  // namespace

void addPathDeviation(BlockRegistry& registry) {
    addBlock<PathDeviation>(
        registry,
        {.type = "roboflow_core/path_deviation_analytics",
         .lastVersion = 2,
         .title = FM_TR("block", "Path Deviation"),
         .help =
             FM_TR("block", "Measures how far each tracked object's path is from the one it should take.")});
}

}  // namespace framemill::blocks
