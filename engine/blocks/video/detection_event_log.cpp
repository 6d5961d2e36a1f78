#include "engine/blocks/video/tracking.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct Moment {
    /// Counts the step's calls, from 1.
    int64_t frame = 0;
    int64_t microseconds = 0;

    void members(StateArchive& archive) { archive(frame, microseconds); }
};

/// One object's stay.
struct Event {
    std::string className;
    Moment first;
    Moment last;
    int64_t frames = 0;
    bool isLogged = false;

    void addTo(Value::Object& log, int64_t trackerId, Moment start) const {
        const auto seconds = [](int64_t microseconds) { return double(microseconds) / 1e6; };
        log.emplace_back(
            std::to_string(trackerId),
            Value::Object{{"tracker_id", trackerId},
                          {"class_name", className},
                          {"first_seen_frame", first.frame},
                          {"first_seen_timestamp", seconds(first.microseconds)},
                          {"last_seen_frame", last.frame},
                          {"last_seen_timestamp", seconds(last.microseconds)},
                          {"first_seen_relative", seconds(first.microseconds - start.microseconds)},
                          {"last_seen_relative", seconds(last.microseconds - start.microseconds)},
                          {"frame_count", frames}});
    }
    void members(StateArchive& archive) { archive(className, first, last, frames, isLogged); }
};

struct DetectionEventLog {
    FrameField frame;
    Detections detections;
    int framesToLog = 30;
    int flushInterval = 30;
    int staleFrames = 300;

    void fields(Fields& f) {
        frame.declareImage(f);
        f("detections", detections, {.help = FM_TR("block", "The objects to log, from a tracker.")});
        f("frame_threshold", framesToLog,
          {.help = FM_TR("block", "On how many frames an object must be seen to be logged."), .min = 1});
        f("flush_interval", flushInterval,
          {.help = FM_TR("block", "How often, in frames, to look for objects that have left."), .min = 1});
        f("stale_frames", staleFrames,
          {.help = FM_TR("block", "An object has left once it is absent for more frames than this."),
           .min = 1});
        f.ignore("reference_timestamp");
        f.ignore("fallback_fps");
    }

    struct Output {
        Value log;
        Detections detections;
        int64_t loggedCount = 0;
        int64_t pendingCount = 0;
        Value completed;

        void fields(Fields& f) {
            f("event_log", log,
              {.help =
                   FM_TR("block", "When each object was first and last seen, under 'logged' or 'pending'."),
               .kinds = kind::dictionary});
            f("detections", detections, {.help = FM_TR("block", "The objects, unchanged.")});
            f("total_logged", loggedCount, {.help = FM_TR("block", "How many objects are logged.")});
            f("total_pending", pendingCount,
              {.help = FM_TR("block", "How many have not been seen for long enough.")});
            f("complete_events", completed,
              {.help = FM_TR("block", "The logged objects that were found on this frame to have left."),
               .kinds = kind::dictionary});
        }
    };

    struct State : SavedState<State> {
        std::map<int64_t, Event> events;
        Moment start;
        int64_t frame = 0;
        int64_t lastFlush = 1;

        void members(StateArchive& archive) { archive(events, start, frame, lastFlush); }
    };

    const VideoMetadata& video() const { return frame.video(); }

    Output run(State& state, Call&) {
        const Moment now{++state.frame, video().timestamp};
        if (now.frame == 1) state.start = now;
        Value::Object completed = flush(state), logged, pending;
        for (const Detection& row : detections) {
            if (!row.trackerId) continue;
            Event& event = state.events.try_emplace(*row.trackerId, row.className, now).first->second;
            event.last = now;
            event.isLogged |= ++event.frames >= framesToLog;
        }
        for (const auto& [id, event] : state.events)
            event.addTo(event.isLogged ? logged : pending, id, state.start);
        Output output{
            {}, std::move(detections), std::ssize(logged), std::ssize(pending), std::move(completed)};
        output.log = Value::Object{{"logged", std::move(logged)}, {"pending", std::move(pending)}};
        return output;
    }

    /// Forgets the objects that have left, if it is time to. Gives those of them that were logged.
    Value::Object flush(State& state) const {
        if (state.frame - state.lastFlush < flushInterval) return {};
        state.lastFlush = state.frame;
        const auto hasLeft = [&](const auto& entry) {
            return state.frame - entry.second.last.frame > staleFrames;
        };
        Value::Object completed;
        for (const auto& entry : state.events)
            if (hasLeft(entry) && entry.second.isLogged)
                entry.second.addTo(completed, entry.first, state.start);
        std::erase_if(state.events, hasLeft);
        return completed;
    }
};

}  // namespace

void addDetectionEventLog(BlockRegistry& registry) {
    addBlock<DetectionEventLog>(registry,
                                {.type = "roboflow_core/detection_event_log",
                                 .title = FM_TR("block", "Detection Event Log"),
                                 .help = FM_TR("block", "Records when each tracked object came and went.")});
}

}  // namespace framemill::blocks
