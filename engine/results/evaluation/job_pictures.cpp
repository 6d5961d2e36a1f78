#include "engine/results/evaluation/job_pictures.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/media/image_probe.h"
#include "engine/media/video_probe.h"
#include "engine/results/export/export_run.h"

namespace fs = std::filesystem;

namespace framemill::results::evaluation {

JobPictures::JobPictures(const ResultSet& results, const std::string& output, RowReader::Version version)
    : m_results(results), m_rows(results, version) {
    m_rows.useFinalClasses(results.finalClasses());
    const bool isOneFile = media::mediaKindOf(results.input().filename().native()).has_value();
    m_root = isOneFile ? results.input().parent_path() : results.input();
    Survey survey;
    results.forEachLine([&](RowPlace place, std::string_view line) {
        try {
            const ResultRow row = m_rows.read(line);
            survey.add(row);
            addName(row);
            m_places.push_back(place);
        } catch (const InputError& error) {
            throw Refusal(
                fmt::format("Row {} of {} is damaged. {} Correct or remove it, or run the job again.",
                            m_places.size() + 1, results.rowFile().string(), error.what()));
        }
    });
    if (m_places.empty()) throw Refusal("The job has no rows yet, so there is nothing to score.");
    results.forEachFailure([&](const Failure& failure) {
        if (failure.frame || failure.kind == media::MediaKind::Image)
            addName({.input = failure.path, .frame = failure.frame});
    });
    chooseOutput(survey, output);
}

void JobPictures::addName(const ResultRow& row) {
    m_names.push_back({m_root, row.frame ? stemOf(row) : row.input, !row.frame});
}

void JobPictures::chooseOutput(const Survey& survey, std::string name) {
    std::vector<std::string> choices;
    for (const OutputSurvey& output : survey.outputs)
        if (!output.isClassification) choices.push_back(output.name);
    if (choices.empty())
        throw Refusal(
            "The rows hold no boxes to score. Add a detector's `predictions` to the Workflow's outputs, and "
            "run "
            "it again.");
    if (name.empty()) name = choices.size() == 1 ? choices.front() : "predictions";
    if (std::ranges::count(choices, name) == 0)
        throw Refusal(
            fmt::format("Choose the output to score with --workflow-output. Those with boxes are: {}.",
                        fmt::join(choices, ", ")));
    m_output = *std::ranges::find(survey.outputs, name, &OutputSurvey::name);
    m_hasOtherOutputs = choices.size() > 1;
    if (!m_output.obstacle.empty()) throw Refusal(m_output.obstacle + " They cannot be scored.");
}

std::optional<Size> JobPictures::fileSizeOf(const ResultRow& row) {
    if (std::exchange(m_probed, row.input) == row.input) return m_probedSize;
    try {
        m_results.requireSeen(row.input);
        const fs::path file = m_results.inputPath(row.input);
        m_probedSize = row.frame ? media::probeVideo(file).size : media::probeImage(file).size;
    } catch (const InputError&) {
        m_probedSize.reset();
    }
    return m_probedSize;
}

PlacedFindings JobPictures::read(size_t index) {
    ResultRow row = m_rows.read(m_results.line(m_places[index]));
    const std::optional<Size> fileSize = fileSizeOf(row);
    PlacedFindings placed{.size = fileSize};
    for (ResultOutput& set : row.outputs) {
        if (set.name != m_output.name || set.predictions.empty()) continue;
        if (!fileSize && m_rows.coversInput(set) && set.imageSize.area() > 0) {
            if (!placed.size) placed.size = set.imageSize;
            placed.isResized |= m_rows.needsInputSize(set);
        }
        placed.isInDoubt |= m_rows.isInDoubt(set);
        placed.isPlaced &= placed.size && m_rows.fit(set, placed.size) && set.placing != Placing::Impossible;
        for (Prediction& found : set.predictions)
            if (found.box)
                placed.findings.push_back({std::move(found.className), *found.box, found.confidence});
    }
    return placed;
}

}  // namespace framemill::results::evaluation
