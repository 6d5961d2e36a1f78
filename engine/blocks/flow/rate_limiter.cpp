#include <cmath>

#include "engine/blocks/flow/cooldown.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct RateLimiter {
    Value dependsOn;
    std::vector<StepTarget> nextSteps;
    double cooldownSeconds = 1;
    std::optional<Image> reference;

    void fields(Fields& f) {
        f("depends_on", dependsOn,
          {.help = FM_TR("block", "Any value of the step that this one follows."), .required = true});
        f("next_steps", nextSteps, {.help = FM_TR("block", "The steps to limit."), .required = true});
        f("cooldown_seconds", cooldownSeconds,
          {.help = FM_TR("block", "Seconds of video from one run of them to the next, at least."),
           .supply = Supply::Constant,
           .min = 0});
        f("video_reference_image", reference,
          {.help = FM_TR("block", "A frame whose number and rate give the time, instead of its timestamp.")});
    }

    using State = Cooldown;

    int64_t now(const Call& call) const {
        if (!reference) return call.input().video().timestamp;
        return std::llrint(double(reference->video().frameNumber) / reference->video().fps * 1e6);
    }

    Gate run(State& cooldown, Call& call) {
        return cooldown.tryStart(now(call), cooldownSeconds) ? Gate{std::move(nextSteps)} : Gate{};
    }
};

}  // namespace

void addRateLimiter(BlockRegistry& registry) {
    addBlock<RateLimiter>(registry,
                          {.type = "roboflow_core/rate_limiter",
                           .title = FM_TR("block", "Rate Limiter"),
                           .help = FM_TR("block", "Runs some steps only every so often in a video.")});
}

}  // namespace framemill::blocks
