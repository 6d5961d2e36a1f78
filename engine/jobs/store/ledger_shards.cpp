// What a Ledger does for work that is cut into shards.

#include "engine/jobs/store/ledger.h"

namespace framemill::jobs {

void Ledger::forEachPending(const std::function<void(const PendingInput&, int64_t)>& visit) const {
    Statement rows = database().query(
        "SELECT path, source, is_video, modified, next_frame, state, size * (1 - progress) FROM inputs "
        "WHERE job = ? AND NOT is_finished ORDER BY path",
        m_job.key());
    while (rows.next())
        visit({rows.text(0), rows.text(1),
               rows.integer(2) != 0 ? media::MediaKind::Video : media::MediaKind::Image, rows.integer(3),
               rows.integer(4), rows.text(5)},
              rows.integer(6));
}

std::vector<Piece> Ledger::continuing(std::vector<Piece> pieces) const {
    constexpr int64_t finished = -1;
    Statement recorded =
        database().prepare("SELECT next_frame FROM inputs WHERE job = ? AND path = ? AND NOT is_finished");
    std::map<std::string, int64_t> nextFrames;
    std::vector<Piece> kept;
    for (Piece& piece : pieces) {
        const auto [next, isNew] = nextFrames.emplace(piece.path, finished);
        if (isNew && recorded.with(m_job.key(), piece.path).next()) next->second = recorded.integer(0);
        if (next->second == finished || next->second != piece.firstFrame) continue;
        next->second = piece.isLast ? finished : piece.nextFrame;
        kept.push_back(std::move(piece));
    }
    return kept;
}

}  // namespace framemill::jobs
