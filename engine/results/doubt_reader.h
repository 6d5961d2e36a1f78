#pragma once

#include <optional>
#include <set>
#include <string>

#include "engine/results/doubt.h"
#include "engine/results/result_row.h"

namespace framemill::results {

class ResultSet;

/// Tells the rows in which nothing is there from those in which nothing could be seen. To what the job
/// recorded it adds what the failures and the rows themselves show, so it serves for release 0.1.0 too.
class DoubtReader {
public:
    /// Throws StorageError.
    explicit DoubtReader(const ResultSet& results);

    /// Give it every row, in order and unfiltered, before asking about any video.
    void survey(const ResultRow& row, const ResultFilter& filter = {});

    /// Why a row, as its filter left it, must not count as a zero or a negative. Nothing if it has a
    /// prediction. What concerns a whole video does not count against its frames if something was found in
    /// it: to leave out just its zeros would raise its averages.
    std::optional<Doubt::Kind> about(const ResultRow& row, const std::string& output = "") const;
    /// The first doubt about any part of an input, whatever was found in it. Never Unchecked, Skipped or
    /// BlankWithFindings.
    std::optional<Doubt::Kind> aboutInput(const std::string& input) const;
    bool holds(const ResultRow& row, Doubt::Kind kind) const;
    bool isCrowded(const std::string& input) const;
    /// Whether a gate left this ResultOutput::name null, also for one slice or crop. Without a name, all
    /// outputs.
    bool isSkipped(const ResultRow& row, const std::string& output) const;
    /// No record says whether its file was whole and lit: see examinePicture().
    bool isUnchecked(const ResultRow& row) const;

private:
    DoubtfulInputs m_doubts;
    bool m_isRecorded = true;
    std::set<std::string> m_videosWithFindings;
    /// Of the frame that was surveyed last.
    std::string m_video;
    int64_t m_frame = 0;
    double m_timestamp = 0;
};

}  // namespace framemill::results
