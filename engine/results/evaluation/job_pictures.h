#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/results/evaluation/pairing.h"
#include "engine/results/evaluation/scoring.h"
#include "engine/results/export/survey.h"
#include "engine/results/result_set.h"
#include "engine/results/row_reader.h"

namespace framemill::results::evaluation {

/// What one output found in a picture, in the pixels of its file.
struct PlacedFindings {
    std::vector<Finding> findings;
    /// Nothing if the file is gone and the row does not tell.
    std::optional<Size> size;
    /// The file is gone, and `size` is that of a resized picture.
    bool isResized = false;
    /// False if the findings have no known place.
    bool isPlaced = true;
    /// Nothing says whether the Workflow changed the picture on its way to the model.
    bool isInDoubt = false;
};

/// A job's images and frames, failed ones too. It keeps their names, and reads a row again when it is asked
/// for. Throws Refusal and StorageError.
class JobPictures {
public:
    /// `results` must outlive it. An empty `output` means the only one with boxes, or else `predictions`.
    JobPictures(const ResultSet& results, const std::string& output, RowReader::Version version);

    const OutputSurvey& output() const { return m_output; }
    bool hasOtherOutputs() const { return m_hasOtherOutputs; }
    bool isCorrected() const { return !m_rows.corrections().isEmpty(); }
    /// A frame is named as in the exports.
    const std::vector<PictureName>& names() const { return m_names; }
    bool hasFailed(size_t index) const { return index >= m_places.size(); }
    /// For one that has not failed.
    PlacedFindings read(size_t index);

private:
    void addName(const ResultRow& row);
    void chooseOutput(const Survey& survey, std::string name);
    std::optional<Size> fileSizeOf(const ResultRow& row);

    const ResultSet& m_results;
    RowReader m_rows;
    std::filesystem::path m_root;
    OutputSurvey m_output;
    bool m_hasOtherOutputs = false;
    std::vector<PictureName> m_names;
    std::vector<RowPlace> m_places;
    /// The last file that was opened, which the next frame shares.
    std::string m_probed;
    std::optional<Size> m_probedSize;
};

}  // namespace framemill::results::evaluation
