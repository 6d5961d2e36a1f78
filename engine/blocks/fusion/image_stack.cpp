#include <algorithm>

#include "engine/blocks/video/saved_state.h"
#include "engine/media/image_encoder.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct ImageStack {
    Image image;
    int stackSize = 10;
    Size limit{1920, 1080};
    bool clears = false;

    void fields(Fields& f) {
        f("image", image, {.help = FM_TR("block", "The video frame to add.")});
        f("stack_size", stackSize, {.help = FM_TR("block", "How many frames to keep, from 1 to 64.")});
        f("resolution_width", limit.width,
          {.help = FM_TR("block", "Wider frames are shrunk. From 64 to 1920.")});
        f("resolution_height", limit.height,
          {.help = FM_TR("block", "Taller frames are shrunk. From 64 to 1080.")});
        f("clear", clears, {.help = FM_TR("block", "Forget the earlier frames first.")});
    }

    struct Output {
        std::vector<Value> frames;
        int64_t count = 0;

        void fields(Fields& f) {
            f("frames", frames, {.help = FM_TR("block", "The latest frames as JPEG files, newest first.")});
            f("frames_count", count, {.help = FM_TR("block", "How many there are.")});
        }
    };

    struct State : SavedState<State> {
        std::vector<Value> frames;

        void members(StateArchive& archive) { archive(frames); }
    };

    const VideoMetadata& video() const { return image.video(); }

    Output run(State& state, Call&) const {
        Bytes jpeg{media::encodeImage(shrunk(), media::ImageFormat::Jpeg, 75)};
        const size_t earlier = clears ? 0 : std::clamp(stackSize, 1, 64) - 1;
        state.frames.resize(std::min(state.frames.size(), earlier));
        state.frames.emplace(state.frames.begin(), std::move(jpeg));
        return {state.frames, std::ssize(state.frames)};
    }

    Image shrunk() const {
        const auto [width, height] = image.size();
        const double scale = std::min(double(std::clamp(limit.width, 64, 1920)) / width,
                                      double(std::clamp(limit.height, 64, 1080)) / height);
        if (scale >= 1) return image;
        const Size size{std::max(int(width * scale), 1), std::max(int(height * scale), 1)};
        return image.resized(size);
    }
};

}  // namespace

void addImageStack(BlockRegistry& registry) {
    addBlock<ImageStack>(registry,
                         {.type = "roboflow_core/image_stack",
                          .title = FM_TR("block", "Image Stack"),
                          .help = FM_TR("block", "Keeps the latest frames of a video as small JPEG files.")});
}

}  // namespace framemill::blocks
