// Values by key, which all cache steps of a Workflow share for the length of one video or image.

#include "engine/blocks/video/saved_state.h"
#include "engine/workflow/block.h"
#include "engine/workflow/query/scope.h"

namespace framemill::blocks {
namespace {

constexpr size_t maxKeys = 100'000;

struct CacheStep {
    Image image;
    std::string key;

    void declareImageAndKey(Fields& f) {
        f("image", image,
          {.help = FM_TR("block", "Each video, image, slice or crop has a cache of its own.")});
        f("key", key, {.help = FM_TR("block", "The value's name."), .required = true});
    }

    struct Output {
        Value output;
        void fields(Fields& f) { f("output", output, {.help = FM_TR("block", "The value in the cache.")}); }
    };

    using Values = std::map<std::string, Value>;

    struct State : SavedState<State> {
        /// By video identifier.
        std::map<std::string, Values> ofVideos;
        /// A still, a slice or a dynamic crop is never seen again, so these last for one frame, unsaved.
        std::map<std::string, Values> ofFrame;
        int64_t frameNumber = 0;

        void members(StateArchive& archive) { archive(ofVideos); }
    };

    Values& valuesIn(State& state, const Call& call) const {
        const int64_t now = call.input().video().frameNumber;
        if (std::exchange(state.frameNumber, now) != now) state.ofFrame.clear();
        return (image.video().fromVideoFile ? state.ofVideos : state.ofFrame)[image.video().identifier];
    }
};

struct CacheGet : CacheStep {
    void fields(Fields& f) { declareImageAndKey(f); }

    Output run(State& state, Call& call) const {
        const Values& values = valuesIn(state, call);
        const auto found = values.find(key);
        return {found == values.end() ? Value(false) : found->second};
    }
};

struct CacheSet : CacheStep {
    Value value;

    void fields(Fields& f) {
        declareImageAndKey(f);
        f("value", value, {.help = FM_TR("block", "What to keep."), .required = true});
    }

    Output run(State& state, Call& call) const {
        query::sizeOf(value);  // refuses a value that is fed back and grows without end
        Values& values = valuesIn(state, call);
        if (values.size() == maxKeys && !values.contains(key))
            throw StepError("the cache is full: the limit is 100,000 keys. Use fewer different keys.");
        return {values[key] = value};
    }
};

}  // namespace

void addCacheBlocks(BlockRegistry& registry) {
    addBlock<CacheGet>(registry, {.type = "roboflow_core/cache_get",
                                  .title = FM_TR("block", "Cache Get"),
                                  .help = FM_TR("block",
                                                "Gives what a Cache Set last kept under a key, or false. "
                                                "Steps with fewer steps before them run first."),
                                  .sharedState = "cache"});
    addBlock<CacheSet>(
        registry,
        {.type = "roboflow_core/cache_set",
         .title = FM_TR("block", "Cache Set"),
         .help = FM_TR("block", "Keeps a value under one of up to 100,000 keys, for later steps and frames."),
         .sharedState = "cache"});
}

}  // namespace framemill::blocks
