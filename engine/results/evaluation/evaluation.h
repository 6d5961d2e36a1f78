#pragma once

// Scores a job's rows against label files. For boxes in memory, see scoring.h.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/results/evaluation/scoring.h"
#include "engine/results/result_row.h"

namespace framemill::results {
class ResultSet;
}

namespace framemill::results::evaluation {

struct Request {
    /// COCO JSON, a YOLO dataset's YAML file, or a folder. If empty, the pictures that the user has checked
    /// are the labels, and the rows are scored as the model gave them.
    std::filesystem::path labels;
    /// Its classes are the labels'.
    ResultFilter filter;
    /// By a class of the job, the labels' class that it counts as.
    std::map<std::string, std::string> renames;
    /// Whether a picture that has no labels shows nothing, or is left out. By default, it shows nothing if it
    /// is in a YOLO dataset's `images`.
    std::optional<bool> isUnlabelledEmpty;
};

/// How much the scores do not cover, by reason.
struct LeftOut {
    int64_t picturesWithoutLabels = 0;
    int64_t labelsWithoutPictures = 0;
    int64_t failedPictures = 0;
    int64_t ambiguousPictures = 0;
    /// Their labels and their detections cannot be brought to the same coordinates.
    int64_t unplacedPictures = 0;
    int64_t detectionsOfOtherClasses = 0;
    int64_t repeatedLabels = 0;
};

struct Report {
    /// The Workflow's output that was scored, and on how many images and frames.
    std::string output;
    int64_t pictures = 0;
    Scorecard scores;
    LeftOut leftOut;
    /// What the user should know, in sentences. They tell of all that was left out.
    std::vector<std::string> notes;
};

/// Throws Refusal if the labels cannot be read or fit nothing in the job, and StorageError.
Report evaluate(const ResultSet& results, const Request& request);

}  // namespace framemill::results::evaluation
