#pragma once

// What passes between the pipeline and whoever keeps a job's records.

#include <string>
#include <vector>

#include "engine/jobs/job.h"
#include "engine/media/fingerprint.h"
#include "engine/results/doubt.h"

namespace framemill::jobs {

/// An input, and how far it has come.
struct PendingInput {
    /// As rows name it.
    std::string path;
    /// Where it is, relative to the input's root; empty if that is `path`.
    std::string source;
    media::MediaKind kind = media::MediaKind::Image;
    /// Microseconds since 1970 UTC.
    int64_t modified = 0;
    int64_t nextFrame = 0;
    /// StreamState::save() before that frame; empty for a new one.
    std::string state;
};

/// What rows were made of.
struct Origin {
    media::Fingerprint file;
    /// See media::hashOfSidecars().
    int64_t sidecar = 0;
    /// From results::encodeHeader(); empty if it could not be read.
    std::string header;
};

/// The results of an image, or of consecutive frames of a video.
struct Piece {
    std::string path;
    int64_t firstFrame = 0;
    /// Where the video goes on, and with which state.
    int64_t nextFrame = 0;
    std::string state;
    /// The input needs no more work.
    bool isLast = true;
    /// Of the input, from 0 to 1.
    double progress = 1;

    int64_t rows = 0;
    /// The place of the rows in the row file.
    int64_t offset = 0;
    int64_t bytes = 0;
    Findings found;
    std::vector<Failure> failures;
    /// The pictures and videos that were saved for it, by their paths below the job's output.
    std::vector<std::string> savedFiles;
    Origin origin;
    results::Doubts doubts;
};

/// Work whose data is safely on disk. It is recorded whole or not at all.
struct Checkpoint {
    /// Those of one video are in order.
    std::vector<Piece> pieces;
    /// The length of the row file; whatever lies beyond it is void.
    int64_t rowFileBytes = 0;
    /// Since the last checkpoint, summed over workers.
    std::vector<std::pair<std::string, double>> stepSeconds;
    std::vector<LogRecord> log;
    /// In bytes.
    int64_t peakMemory = 0;
    int64_t peakGpuMemory = 0;
    /// Ledger::numberOf() whatever made its rows. It is set by whoever takes them into the store.
    int64_t maker = 0;
};

}  // namespace framemill::jobs
