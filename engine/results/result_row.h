#pragma once

// A line of results.jsonl, read back into values.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/media/input_listing.h"
#include "engine/vision/classification.h"
#include "engine/vision/detections.h"
#include "engine/vision/mask_rings.h"

namespace framemill::results {

/// A detected object, or a class that a classifier chose. RowParser adds the offset of its slice or crop to
/// the geometry, and RowReader undoes all other changes to the picture.
struct Prediction {
    std::string className;
    int64_t classId = 0;
    double confidence = 0;
    /// Nothing for a classifier's answer.
    std::optional<Box> box;
    /// A mask's outline, or the corners of an oriented box; otherwise empty.
    Polygon polygon;
    /// Of a run-length mask, whose largest piece is `polygon`: the holes in that, and the other pieces with
    /// theirs. Each has three points or more.
    std::vector<Polygon> holes;
    std::vector<Rings> otherPieces;
    std::vector<Keypoint> keypoints;
    std::optional<int64_t> trackerId;
    /// In seconds.
    std::optional<double> timeInZone;
    /// The `detection_id`; for a classifier's answer, the id of the image or crop that it is about.
    std::string id;
    /// The Correction::id that has confirmed, changed or added it, or 0.
    int64_t correction = 0;
    /// Its box is the user's.
    bool isDrawn = false;
    /// In a corrected row, its place among the set's in the row's JSON; -1 for one that was added.
    int index = -1;

    /// `polygon` with its holes, and then the other pieces; none if it has fewer than three points.
    std::vector<Rings> pieces() const;
    /// What those cover, or else the box, in square pixels.
    double area() const;
    /// Changes each point of `polygon`, `holes` and `otherPieces`.
    void moveOutlines(const std::function<Point(Point)>& move);
    void dropPosition();
};

/// What it took to bring an output's positions to the input, from the least to the most.
enum class Placing {
    None,
    /// Only scaling from the size that the row gives.
    Stretched,
    Moved,
    /// The picture was tilted or warped, so a box is now the upright one around what was found.
    Enclosed,
    /// Some predictions have lost their boxes, outlines and keypoints.
    Impossible,
};

/// One set of detections, or one classification.
struct ResultOutput {
    /// The Workflow's name for it. A member of an object, as in a wildcard output, is "output.member".
    std::string name;
    /// Its index in each list around it: {3} for the fourth crop. The sets of a list share their name.
    std::vector<int> position;
    bool isClassification = false;
    /// Of the frame that the coordinates refer to, which is not the file's if the Workflow resized it.
    /// 0 x 0 where the row does not say, as for an empty set.
    Size imageSize;
    /// Of a classification: the top class, or with several labels each that reached the threshold.
    std::vector<Prediction> predictions;
    /// Of a classification: every class that the row lists.
    std::vector<ClassScore> scores;
    Placing placing = Placing::None;
    /// In sentences, why placing is impossible; empty where only the file's size was wanting.
    std::string obstacle;

    /// Takes one of its predictions to the input, or drops its position.
    void place(Prediction& found, const Transform& toInput);
    /// Stretches the geometry from `imageSize`, if that is known, to `size`.
    void scaleTo(Size size);
};

struct ResultRow {
    /// The path relative to the job's input. Any bytes; ResultSet::inputPath() gives the file.
    std::string input;
    /// For a video: the index in the source, from 0, and the seconds since the first frame.
    std::optional<int64_t> frame;
    double timestamp = 0;
    std::vector<ResultOutput> outputs;
    /// By output, those that are one number, such as `count_in`.
    std::vector<std::pair<std::string, double>> numbers;
    /// The outputs that are null, or have a null in their lists: their steps did not run.
    std::vector<std::string> nulls;
    /// By output, the saved images, as paths below the output folder.
    std::vector<std::pair<std::string, std::string>> savedImages;
    /// Its line of transforms.jsonl, if RowReader has found one.
    std::string transforms;
    /// The user's corrections have changed it; and have marked its picture as checked.
    bool isCorrected = false;
    bool isChecked = false;

    media::MediaKind kind() const { return frame ? media::MediaKind::Video : media::MediaKind::Image; }
    int64_t countPredictions() const;
};

/// Which predictions to look at. By default, all.
struct ResultFilter {
    /// A ResultOutput::name; all if empty.
    std::string output;
    /// All if empty.
    std::set<std::string, std::less<>> classes;
    double minConfidence = 0;
    /// Leaves out the rows in which no prediction is kept.
    bool onlyMatchingRows = false;

    bool keeps(std::string_view className, double confidence) const;
    /// Removes the other outputs and the predictions that are not kept, and says whether the row stays.
    bool apply(ResultRow& row) const;
};

/// While a job runs, a row's transforms follow it on its line, after this byte, which JSON never holds.
constexpr char transformsSeparator = '\x1e';
/// A line without them.
inline std::string_view rowAlone(std::string_view line) {
    return line.substr(0, line.find(transformsSeparator));
}

/// Parses rows, reusing its buffers. For one thread at a time. Throws InputError (BadRow) for text that
/// is not a row.
class RowParser {
public:
    RowParser();
    ~RowParser();

    /// A line break at the end is optional.
    ResultRow parse(std::string_view line);
    /// The line without the detections that `filter` drops from its output, and without a line break.
    std::string filtered(std::string_view line, const ResultFilter& filter);

private:
    class Implementation;
    std::unique_ptr<Implementation> m_implementation;
};

}  // namespace framemill::results
