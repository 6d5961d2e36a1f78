#include "engine/jobs/pipeline/video_lane.h"

#include <algorithm>

namespace framemill::jobs {
namespace {

/// Pieces start short, so that even a brief run gains ground, and grow to this.
constexpr std::chrono::milliseconds longestPiece(400);

Rows startPiece(const std::string& path, int64_t frame) {
    return {{.path = path, .firstFrame = frame, .nextFrame = frame}};
}

}  // namespace

VideoLane::VideoLane(const Workflow& workflow, const JobSettings& settings, const PendingInput& input,
                     int64_t inputNumber)
    : m_inputNumber(inputNumber),
      m_savesVideo(settings.saveVideo),
      m_state(input.state.empty() ? StreamState() : StreamState(workflow, input.state)),
      m_piece(startPiece(input.path, input.nextFrame)),
      m_videos(workflow, settings, input) {}

void VideoLane::describeSource(const media::VideoInfo& info) {
    m_frameCountHint = info.frameCountHint;
    m_videos.describeSource(info);
    m_framesLeftInSegment = m_videos.framesInPieceFrom(m_piece.piece.firstFrame);
}

std::vector<Item> VideoLane::runOrderedSteps(Item item, Executor& executor) {
    // A waiting item does not keep its lane alive, or a stopped run would never free either.
    const std::shared_ptr<VideoLane> self = std::move(item.lane);
    std::vector<Item> done;
    std::unique_lock lock(m_stepsMutex);
    m_waiting.emplace(item.turn, std::move(item));
    if (m_isRunning) return done;
    m_isRunning = true;
    while (auto next = m_waiting.extract(m_nextToRun)) {
        ++m_nextToRun;
        lock.unlock();
        done.push_back(std::move(next.mapped()));
        done.back().lane = self;
        advance(done.back(), executor);
        lock.lock();
    }
    m_isRunning = false;
    return done;
}

void VideoLane::advance(Item& item, Executor& executor) {
    if (item.work && !item.work->failure) executor.runOrderedSteps(*item.work, m_state);
    item.hasRunAllSteps = true;
    if (!item.work) {
        // A video that broke off may be tried again from there.
        item.stateAfter = item.failure ? m_state.save() : "";
    } else if (endsPiece(item.frame)) {
        item.stateAfter = m_state.save();
    }
}

bool VideoLane::endsPiece(int64_t frame) {
    if (m_recordsEveryFrame) return true;
    if (m_savesVideo) {
        if (--m_framesLeftInSegment > 0) return false;
        m_framesLeftInSegment = m_videos.framesInPieceFrom(frame + 1);
        return true;
    }
    if (Clock::now() - m_pieceStart < m_pieceTime) return false;
    m_pieceStart = Clock::now();
    m_pieceTime = std::min<Clock::duration>(2 * m_pieceTime, longestPiece);
    return true;
}

void VideoLane::collect(const Item& item, Rows rows, Recorder& recorder, VideoEncoders& encoders) {
    rows.piece.isLast = !item.work;
    rows.piece.nextFrame = item.work ? item.frame + 1 : 0;
    rows.piece.state = item.stateAfter.value_or("");
    const std::scoped_lock lock(m_rowsMutex);
    m_written.emplace(item.turn, Written{std::move(rows), item.stateAfter.has_value()});
    while (auto next = m_written.extract(m_nextToCollect)) {
        extendPiece(std::move(next.mapped()), encoders);
        recordEndedPieces(recorder);
        // Last, so that nothing follows a piece that has failed.
        ++m_nextToCollect;
    }
}

void VideoLane::extendPiece(Written written, VideoEncoders& encoders) {
    Piece &piece = m_piece.piece, &addition = written.rows.piece;
    m_piece.text += written.rows.text;
    piece.rows += addition.rows;
    piece.origin = addition.origin;
    for (const results::Doubt& doubt : addition.doubts.list()) {
        // A blank frame stands for those that were left out before it, so that stretches join.
        piece.doubts.add(
            doubt.isOfBlankness() ? results::Doubt{doubt.kind, piece.nextFrame, addition.nextFrame} : doubt);
    }
    piece.nextFrame = std::max(piece.nextFrame, addition.nextFrame);
    for (const auto& [key, count] : addition.found) piece.found[key] += count;
    for (Failure& failure : addition.failures) piece.failures.push_back(std::move(failure));
    for (std::string& file : addition.savedFiles) piece.savedFiles.push_back(std::move(file));
    m_videos.add(written.rows.pictures);
    if (!written.endsPiece) return;

    piece.state = std::move(addition.state);
    piece.isLast = addition.isLast;
    const double share = m_frameCountHint > 0 ? double(piece.nextFrame) / double(m_frameCountHint) : 0;
    piece.progress = piece.isLast ? 1 : std::min(share, 0.99);
    std::future<void> encoded = m_videos.encode(piece, encoders);
    m_ended.push_back({std::exchange(m_piece, startPiece(piece.path, piece.nextFrame)), std::move(encoded)});
}

void VideoLane::recordEndedPieces(Recorder& recorder) {
    for (; !m_ended.empty(); m_ended.pop_front()) {
        auto& [rows, encoded] = m_ended.front();
        if (encoded.valid()) {
            const bool mustWait = m_ended.back().rows.piece.isLast || m_recordsEveryFrame;
            if (!mustWait && encoded.wait_for(Clock::duration::zero()) != std::future_status::ready) return;
            encoded.get();
        }
        if (rows.piece.isLast) m_videos.finish(rows.piece);
        recorder.add(m_inputNumber, std::move(rows));
    }
}

}  // namespace framemill::jobs
