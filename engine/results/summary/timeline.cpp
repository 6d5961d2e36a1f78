#include "engine/results/summary/timeline.h"

#include <cmath>

namespace framemill::results::objects {

bool suitsChartOverTime(const ObjectSet& set, const Filter& filter) {
    const Sieve sieve(set, filter);
    int64_t timedInputs = 0, timed = 0, untimed = 0;
    for (int32_t input = 0; input < std::ssize(set.inputs); ++input)
        timedInputs += sieve.keepsInput(input) && !std::isnan(set.origins[input].start);
    bool hasTracks = false;
    for (const Object& object : set.objects) {
        if (!sieve.keeps(object)) continue;
        ++(std::isnan(object.start) ? untimed : timed);
        hasTracks = hasTracks || object.kind == Object::Kind::Track;
    }
    return timed >= untimed && (hasTracks || timedInputs > 1);
}

}  // namespace framemill::results::objects
