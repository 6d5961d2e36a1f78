#pragma once

#include <chrono>
#include <deque>
#include <future>
#include <map>
#include <mutex>
#include <vector>

#include "engine/jobs/pipeline/recorder.h"
#include "engine/media/video_probe.h"
#include "engine/workflow/executor.h"

namespace framemill::jobs {

/// Puts the frames of one video back in order, twice: for the ordered steps, and for the row file. Workers
/// run everything before and between in any order. Thread-safe.
class VideoLane {
public:
    /// Throws InputError if the input's saved state cannot be restored.
    VideoLane(const Workflow& workflow, const JobSettings& settings, const PendingInput& input,
              int64_t inputNumber);

    /// Before the first frame.
    void describeSource(const media::VideoInfo& info);

    /// Before the first frame, in place of the saved state.
    void continueFrom(StreamState state) { m_state = std::move(state); }

    /// Takes an item whose independent steps have run. Unless another thread is at it, runs the ordered
    /// steps of all items whose turn has come, and gives those items. Throws as the executor does, which
    /// leaves the lane unusable.
    std::vector<Item> runOrderedSteps(Item item, Executor& executor);
    /// Takes the row of an item, and hands the recorder each piece that is then complete, with its
    /// saved video on disk. At the video's end it waits for all of them.
    void collect(const Item& item, Rows rows, Recorder& recorder, VideoEncoders& encoders);
    /// From now on every frame is a piece of its own.
    void checkpointEveryFrame() { m_recordsEveryFrame = true; }

private:
    using Clock = std::chrono::steady_clock;

    struct Written {
        Rows rows;
        bool endsPiece = false;
    };

    struct EndedPiece {
        Rows rows;
        /// Not valid if it has no pictures to save.
        std::future<void> encoded;
    };

    void advance(Item& item, Executor& executor);
    bool endsPiece(int64_t frame);
    void extendPiece(Written written, VideoEncoders& encoders);
    void recordEndedPieces(Recorder& recorder);

    int64_t m_inputNumber;
    bool m_savesVideo;
    bool m_recordsEveryFrame = false;
    int64_t m_frameCountHint = 0;

    std::mutex m_stepsMutex;
    std::map<int64_t, Item> m_waiting;
    int64_t m_nextToRun = 0;
    /// Whoever set it owns the members below.
    bool m_isRunning = false;
    StreamState m_state;
    Clock::time_point m_pieceStart = Clock::now();
    Clock::duration m_pieceTime = std::chrono::milliseconds(50);
    int64_t m_framesLeftInSegment = 1;

    std::mutex m_rowsMutex;
    std::map<int64_t, Written> m_written;
    int64_t m_nextToCollect = 0;
    Rows m_piece;
    SavedVideos m_videos;
    std::deque<EndedPiece> m_ended;
};

}  // namespace framemill::jobs
