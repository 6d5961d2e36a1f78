#include <algorithm>

#include "engine/blocks/video/saved_state.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct FrameDelay {
    Image image;
    Value data;
    int offset = 0;
    Value fallback;

    void fields(Fields& f) {
        f("image", image, {.help = FM_TR("block", "The current video frame.")});
        f("data", data, {.help = FM_TR("block", "The value to remember from each frame."), .required = true});
        f("offset", offset,
          {.help = FM_TR("block", "How far to look back: -1 is the frame before. Skipped frames count too."),
           .required = true,
           .min = -256,
           .max = 0});
        f("default_value", fallback,
          {.help = FM_TR("block", "What to give when that frame was not seen."), .supply = Supply::Literal});
    }

    struct Output {
        Value output;
        bool isAvailable = false;
        int64_t frameNumber = 0;

        void fields(Fields& f) {
            f("output", output, {.help = FM_TR("block", "The value as it was on the earlier frame.")});
            f("is_available", isAvailable, {.help = FM_TR("block", "Whether that frame was seen.")});
            f("reference_frame_number", frameNumber, {.help = FM_TR("block", "The current frame's number.")});
        }
    };

    struct State : SavedState<State> {
        std::map<int64_t, Value> valuesByFrame;
        int deepestOffset = 0;

        void members(StateArchive& archive) { archive(valuesByFrame, deepestOffset); }
    };

    const VideoMetadata& video() const { return image.video(); }

    Output run(State& state, Call&) const {
        const int64_t now = video().frameNumber;
        auto& values = state.valuesByFrame;
        state.deepestOffset = std::min(state.deepestOffset, offset);
        values[now] = data;
        values.erase(values.begin(), values.lower_bound(now + state.deepestOffset));
        const auto found = values.find(now + offset);
        return found == values.end() ? Output{fallback, false, now} : Output{found->second, true, now};
    }
};

}  // namespace

void addFrameDelay(BlockRegistry& registry) {
    addBlock<FrameDelay>(registry, {.type = "roboflow_core/frame_delay",
                                    .title = FM_TR("block", "Frame Delay"),
                                    .help = FM_TR("block", "Gives a value as it was some frames ago."),
                                    .aliases = "FrameDelay|roboflow_core/time_travel@v1|TimeTravel"});
}

}  // namespace framemill::blocks
