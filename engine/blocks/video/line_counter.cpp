#include "engine/blocks/video/line_counter.h"

#include <map>
#include <utility>

#include "engine/blocks/video/tracking.h"

namespace framemill::blocks {
namespace {

struct CountingLine {
    PointF start;
    PointF end;
    /// All four corners if there is none.
    std::optional<Anchor> anchor;

    /// Whether the point is on the "in" side; nothing if it lies beyond either end.
    std::optional<bool> sideOf(PointF point) const {
        const double dx = end.x - start.x, dy = end.y - start.y;
        if (dx * (point.x - start.x) + dy * (point.y - start.y) < 0 ||
            dx * (point.x - end.x) + dy * (point.y - end.y) > 0)
            return std::nullopt;
        return dx * (point.y - start.y) - dy * (point.x - start.x) < 0;
    }

    std::optional<bool> sideOf(const Detection& row) const {
        if (anchor) return sideOf(anchorPoint(row, *anchor));
        const std::optional<bool> side = sideOf(anchorPoint(row, Anchor::TopLeft));
        for (const Anchor corner : {Anchor::TopRight, Anchor::BottomLeft, Anchor::BottomRight})
            if (sideOf(anchorPoint(row, corner)) != side) return std::nullopt;
        return side;
    }

    void members(StateArchive& archive) { archive(start, end, anchor); }
};

/// The side on which each object was last seen. One that is missed twice in a row is forgotten.
class LastSides {
public:
    void beginFrame(const Detections& rows) {
        std::map<int64_t, Entry> earlier = std::exchange(m_entries, {});
        for (const Detection& row : rows)
            if (*row.trackerId >= 0) m_entries[*row.trackerId].side = earlier[*row.trackerId].side;
        for (const auto& [id, entry] : earlier)
            if (entry.isPresent) m_entries.try_emplace(id, Entry{entry.side, false});
    }

    std::optional<bool>& operator[](int64_t trackerId) { return m_entries[trackerId].side; }

    void members(StateArchive& archive) {
        int64_t unused = 0;  // in the jobs that 0.1.0 paused
        archive(m_entries, unused);
    }

private:
    struct Entry {
        std::optional<bool> side;
        bool isPresent = true;

        void members(StateArchive& archive) { archive(side, isPresent); }
    };

    std::map<int64_t, Entry> m_entries;
};

struct LineCounter {
    FrameField frame;
    Detections detections;
    DrawnLine line;
    std::optional<Anchor> anchor;

    void fields(Fields& f) {
        frame.declareByVersion(f);
        declareCountedObjects(f, detections);
        declareCountingLine(f, line);
        f("triggering_anchor", anchor,
          {.help = FM_TR("block",
                         "The point of an object that must cross the line. If empty, its whole box must."),
           .choices = anchorChoices});
    }

    struct Output : LineCounts {
        void fields(Fields& f) {
            declareCounts(f);
            if (f.version() > 1) declareCrossings(f);
        }
    };

    struct State : SavedState<State> {
        /// As it was on the first frame.
        std::optional<CountingLine> line;
        LastSides lastSides;
        int64_t countIn = 0;
        int64_t countOut = 0;

        void members(StateArchive& archive) { archive(line, lastSides, countIn, countOut); }
    };

    const VideoMetadata& video() const { return frame.video(); }

    void check(const Services&) const { checkCountingLine(line.points); }

    Output run(State& state, Call& call) {
        requireTrackerIds(detections);
        if (!state.line) {
            const std::vector<PointF> ends = line.on(frame.image.size());
            state.line = {ends[0], ends[1], anchor};
        }
        if (const auto why = whyOutOfSight("line", {state.line->start, state.line->end}, detections))
            call.note(*why);
        state.lastSides.beginFrame(detections);
        Output output;
        for (Detection& row : detections) {
            if (*row.trackerId < 0) continue;  // all that a tracker has not confirmed share this id
            const std::optional<bool> side = state.line->sideOf(row);
            std::optional<bool>& lastSide = state.lastSides[*row.trackerId];
            if (!side) continue;
            if (lastSide && lastSide != side)
                (*side ? output.wentIn : output.wentOut).push_back(std::move(row));
            lastSide = side;
        }
        output.countIn = state.countIn += std::ssize(output.wentIn);
        output.countOut = state.countOut += std::ssize(output.wentOut);
        return output;
    }
};

}  // namespace

void LineCounts::declareCounts(Fields& f) {
    f("count_in", countIn,
      {.help = FM_TR("block", "Crossings inward since the video began."), .role = FieldRole::CountIn});
    f("count_out", countOut,
      {.help = FM_TR("block", "Crossings outward since the video began."), .role = FieldRole::CountOut});
}

void LineCounts::declareCrossings(Fields& f) {
    f("detections_in", wentIn,
      {.help = FM_TR("block", "The objects that went in on this frame."), .role = FieldRole::WentIn});
    f("detections_out", wentOut,
      {.help = FM_TR("block", "The objects that went out on this frame."), .role = FieldRole::WentOut});
}

void declareCountedObjects(Fields& f, Detections& detections) {
    f("detections", detections, {.help = FM_TR("block", "The objects to count, from a tracker.")});
}

void declareCountingLine(Fields& f, DrawnLine& line) {
    f("line_segment", line,
      {.help = FM_TR("block",
                     "The line's two ends, as [[x, y], [x, y]]. For a line drawn from left to right, "
                     "moving up counts as in."),
       .required = true,
       .role = FieldRole::Line});
}

void checkCountingLine(const std::vector<PointF>& ends) {
    if (ends.size() != 2 || ends[0] == ends[1])
        throw FieldError("line_segment", "a line needs two different points, as [[x, y], [x, y]].");
}

void addLineCounter(BlockRegistry& registry) {
    BlockInfo info{
        .type = "roboflow_core/line_counter",
        .title = FM_TR("block", "Line Counter"),
        .help = FM_TR("block", "Counts the tracked objects that cross a line, in each direction.")};
    addBlock(registry, info, LineCounter{.anchor = Anchor::Center});
    info.firstVersion = info.lastVersion = 2;
    addBlock<LineCounter>(registry, info);
}

}  // namespace framemill::blocks
