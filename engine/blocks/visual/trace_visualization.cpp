#include <map>

#include "engine/blocks/drawing/annotator.h"
#include "engine/blocks/video/saved_state.h"

namespace framemill::blocks {
namespace {

struct TraceAnnotator : PaletteAnnotator {
    /// What trackers call an object that they have not confirmed yet.
    static constexpr int64_t unconfirmed = -1;

    Anchor position = Anchor::Center;
    int length = 30;
    int thickness = 1;

    void fields(Fields& f) {
        declareInputsAndPalette(f);
        declarePosition(f, position);
        f("trace_length", length,
          {.help = FM_TR("block", "How many frames back a trace reaches."), .min = 1});
        declareThickness(f, thickness);
    }

    struct Sighting {
        int64_t trackerId = 0;
        Point place;
        void members(StateArchive& archive) { archive(trackerId, place); }
    };

    struct State : SavedState<State> {
        int64_t calls = 0;
        /// By the number of the call; those without objects have no entry.
        std::map<int64_t, std::vector<Sighting>> history;

        void members(StateArchive& archive) { archive(calls, history); }

        /// As in Roboflow, nothing is forgotten until more than `length` frames had objects.
        void remember(std::vector<Sighting> sightings, int length) {
            if (!sightings.empty()) history[calls] = std::move(sightings);
            if (std::ssize(history) > length)
                history.erase(history.begin(), history.upper_bound(calls - length));
            ++calls;
        }
    };

    Output run(State& state, Call&) const {
        std::vector<Sighting> sightings;
        std::vector<Color> colors;
        const std::vector<Mark> all = marks(position);
        for (size_t i = 0; i < all.size(); ++i) {
            const int64_t id = requireTrackerId(predictions[i], "a trace");
            if (id == unconfirmed) continue;
            sightings.push_back({id, all[i].anchor});
            colors.push_back(all[i].color);
        }
        state.remember(sightings, length);

        std::map<int64_t, Polygon> traces;
        for (const auto& [call, earlier] : state.history)
            for (const Sighting& sighting : earlier) traces[sighting.trackerId].push_back(sighting.place);
        return draw([sightings, colors, traces = std::move(traces), thickness = thickness](Canvas& canvas) {
            for (size_t i = 0; i < sightings.size(); ++i)
                if (const Polygon& trace = traces.at(sightings[i].trackerId); trace.size() > 1)
                    canvas.path(trace, colors[i], thickness);
        });
    }
};

}  // namespace

void addTraceVisualization(BlockRegistry& registry) {
    addBlock<TraceAnnotator>(registry,
                             {.type = "roboflow_core/trace_visualization",
                              .title = FM_TR("block", "Trace Visualization"),
                              .help = FM_TR("block", "Draws the way that each tracked object has come.")});
}

}  // namespace framemill::blocks
