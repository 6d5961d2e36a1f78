#include "engine/results/doubt_reader.h"

#include <algorithm>

#include "engine/results/result_set.h"

namespace framemill::results {

DoubtReader::DoubtReader(const ResultSet& results) {
    std::optional<DoubtfulInputs> recorded = results.doubts();
    m_isRecorded = recorded.has_value();
    if (recorded) m_doubts = std::move(*recorded);
    results.forEachFailure([&](const Failure& failure) {
        if (failure.kind == media::MediaKind::Video)
            m_doubts[failure.path].add(Doubt{failure.frame ? Doubt::Kind::Damaged : Doubt::Kind::CutOff});
    });
}

void DoubtReader::survey(const ResultRow& row, const ResultFilter& filter) {
    // At one frame a second, the frames that are taken lie up to a frame's time farther apart.
    constexpr double longestStep = 1.5;
    if (!row.frame) return;
    if (row.input == m_video && *row.frame - 1 > m_frame && row.timestamp - m_timestamp > longestStep &&
        isUnchecked(row))
        m_doubts[row.input].add(Doubt{Doubt::Kind::Sparse});
    m_video = row.input;
    m_frame = *row.frame;
    m_timestamp = row.timestamp;
    const auto isKept = [&](const Prediction& found) {
        return filter.keeps(found.className, found.confidence);
    };
    for (const ResultOutput& output : row.outputs)
        if ((filter.output.empty() || filter.output == output.name) &&
            std::ranges::any_of(output.predictions, isKept))
            m_videosWithFindings.insert(row.input);
}

std::optional<Doubt::Kind> DoubtReader::about(const ResultRow& row, const std::string& output) const {
    if (row.countPredictions() > 0 || row.isChecked) return std::nullopt;
    if (isSkipped(row, output)) return Doubt::Kind::Skipped;
    if (holds(row, Doubt::Kind::Blank) || holds(row, Doubt::Kind::BlankWithFindings))
        return Doubt::Kind::Blank;
    return m_videosWithFindings.contains(row.input) ? std::nullopt : aboutInput(row.input);
}

std::optional<Doubt::Kind> DoubtReader::aboutInput(const std::string& input) const {
    if (const auto found = m_doubts.find(input); found != m_doubts.end())
        for (const Doubt& doubt : found->second.list())
            if (doubt.kind != Doubt::Kind::Unchecked && doubt.kind != Doubt::Kind::Skipped &&
                doubt.kind != Doubt::Kind::BlankWithFindings)
                return doubt.kind;
    return std::nullopt;
}

bool DoubtReader::holds(const ResultRow& row, Doubt::Kind kind) const {
    const auto found = m_doubts.find(row.input);
    return found != m_doubts.end() && found->second.holds(kind, row.frame.value_or(0));
}

bool DoubtReader::isCrowded(const std::string& input) const {
    const auto found = m_doubts.find(input);
    return found != m_doubts.end() && found->second.holds(Doubt::Kind::Crowded);
}

bool DoubtReader::isUnchecked(const ResultRow& row) const {
    return !m_isRecorded || holds(row, Doubt::Kind::Unchecked);
}

bool DoubtReader::isSkipped(const ResultRow& row, const std::string& output) const {
    if (row.nulls.empty() || !(holds(row, Doubt::Kind::Skipped) || isUnchecked(row))) return false;
    if (output.empty()) return row.outputs.empty();
    return std::ranges::any_of(
        row.nulls, [&](const std::string& name) { return output == name || output.starts_with(name + '.'); });
}

}  // namespace framemill::results
