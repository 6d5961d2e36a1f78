#include "engine/jobs/patience.h"

#include <algorithm>
#include <cstdlib>
#include <future>
#include <thread>

#include "engine/base/errors.h"
#include "engine/base/os/thread_clock.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

using namespace std::chrono_literals;

namespace framemill::jobs {

std::chrono::seconds inputPatience() {
    const char* text = std::getenv("FRAMEMILL_INPUT_PATIENCE");
    return std::chrono::seconds(int(std::clamp(parseNumber(text ? text : "").value_or(60), 1.0, 1e6)));
}

void readPatiently(const std::string& what, std::function<void(const std::stop_token&)> read,
                   const std::function<bool()>& isInterrupted, std::chrono::milliseconds patience) {
    std::promise<ThreadClock> started;
    std::future<ThreadClock> clockOfReader = started.get_future();
    std::packaged_task<void(const std::stop_token&)> task(std::move(read));
    std::future<void> result = task.get_future();
    std::jthread reader(
        [started = std::move(started), task = std::move(task)](const std::stop_token& stop) mutable {
            started.set_value(ThreadClock());
            task(stop);
        });
    const ThreadClock clock = clockOfReader.get();

    // Counted in steps, so that time spent suspended is none.
    constexpr std::chrono::milliseconds step = 100ms;
    std::chrono::milliseconds silence = 0ms;
    std::chrono::nanoseconds used = clock.used();
    while (result.wait_for(step) != std::future_status::ready) {
        const std::chrono::nanoseconds before = std::exchange(used, clock.used());
        silence = used == before ? silence + step : 0ms;
        if (silence == noticeableWait) announceWait("Waiting for " + what + ", whose disk does not answer.");
        const bool isStopped = isInterrupted && isInterrupted();
        if (isStopped) reader.request_stop();
        if (silence < (isStopped ? std::chrono::milliseconds(500) : patience)) continue;
        reader.request_stop();
        reader.detach();
        if (isStopped) throw Stopped();
        throw Error(Cause::DiskGone, "The disk of " + what + " has not answered for " +
                                         formatDuration(std::chrono::duration<double>(patience).count()) +
                                         ". Connect it again, then resume the job or repeat the command.");
    }
    result.get();
}

}  // namespace framemill::jobs
