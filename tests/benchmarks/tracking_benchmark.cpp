// Counts drawn traffic with our tracker and counter, and with Roboflow's, at several frame rates.

#include <fmt/format.h>

#include "tests/blocks/traffic.h"
#include "tests/support/block_runner.h"

using namespace framemill;
using blocks::Traffic;

namespace {

constexpr int scenes = 12, sceneSeconds = 110;

struct Method {
    const char* tracker;
    const char* counter;
    const char* counterSettings;
};

struct Tally {
    int64_t truth = 0;
    int64_t errors = 0;
};

void count(const Traffic& traffic, const Method& method, int rate, Tally& tally) {
    BlockRunner tracker(method.tracker);
    BlockRunner counter(method.counter,
                        fmt::format("{{'line_segment': [[0, {0}], [{1}, {0}]]{2}}}", traffic.lineRow,
                                    Traffic::frame.width, method.counterSettings));
    const Image blank = blankImage(Traffic::frame);
    const size_t step = Traffic::framesPerSecond / rate, last = (traffic.frames.size() - 1) / step * step;
    Value counts;
    for (size_t number = 0; number <= last; number += step) {
        const Image frame = asFrame(blank, int(number) + 1);
        const Value found = foundOn(frame, traffic.frames[number].found);
        const Value tracked = tracker.run({{"image", frame}, {"detections", found}}, "tracked_detections");
        counts = counter.run({{"image", frame}, {"detections", tracked}});
    }
    const Traffic::Frame& truth = traffic.frames[last];
    tally.truth += truth.inward + truth.outward;
    tally.errors += std::abs(counts.find("count_in")->asInteger() - truth.inward) +
                    std::abs(counts.find("count_out")->asInteger() - truth.outward);
}

}  // namespace

int main() {
    const char* byCenter = ", 'triggering_anchor': 'CENTER'";
    for (const Method& method : {Method{"framemill/tracker@v1", "framemill/crossing_counter@v1", ""},
                                 Method{"byte_tracker@v3", "line_counter@v2", byCenter},
                                 Method{"trackers_ocsort@v1", "line_counter@v2", byCenter}})
        for (const int rate : {30, 10, 5, 3}) {
            Tally tally;
            for (unsigned seed = 1000; seed < 1000 + scenes; ++seed)
                count(Traffic(seed, sceneSeconds), method, rate, tally);
            fmt::print("{:22} {:2} frames a second: {:5.1f}% wrong of {} crossings\n", method.tracker, rate,
                       100.0 * double(tally.errors) / double(tally.truth), tally.truth);
        }
}
