#pragma once

// Reads the labels that other tools have saved. Everything here throws Refusal.

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/results/evaluation/pairing.h"
#include "engine/results/evaluation/scoring.h"

namespace framemill::results {
class ResultSet;
}

namespace framemill::results::evaluation {

/// Each label has a copy of its class, and YAML can repeat a text any number of times.
constexpr size_t longestLabelText = 1000;

struct LabelledPicture {
    PictureName name;
    /// The boxes are in shares of the picture's width and height if `isInShares`, and else in pixels.
    std::vector<Label> labels;
    bool isInShares = false;
    /// Of the picture that was labelled; 0 x 0 if the labels do not say.
    Size size;
    /// No names were found, so each class is called by its number.
    bool hasClassNumbers = false;
    /// It is in a YOLO dataset's `images`, and has no label file.
    bool lacksFile = false;
    /// Lines that were dropped because they repeat another.
    int64_t repeats = 0;
    /// Why its labels cannot be read, in sentences. That matters only if the job has the picture.
    std::string fault;
};

struct LabelSet {
    /// COCO's in the order of their ids, by which pycocotools breaks ties; YOLO's in that of their paths.
    std::vector<LabelledPicture> pictures;
    /// All that the labels declare, used or not.
    std::set<std::string> classes;
    std::vector<std::string> notes;
    /// The Workflow's output that they were made for, if they say.
    std::string output;
};

/// A COCO file, a YOLO dataset's YAML file, or a folder that holds either kind of labels.
LabelSet readLabels(const std::filesystem::path& path);

/// The pictures that the user has marked as checked, as corrected.
LabelSet readCheckedLabels(const ResultSet& results);

// The formats, which also throw InputError.

LabelSet readCocoLabels(const std::filesystem::path& file);
/// `path` is absolute: a folder, or a YAML file.
LabelSet readYoloLabels(const std::filesystem::path& path);

/// In order, at any depth, without what is hidden and what a job has exported.
std::vector<std::filesystem::path> filesBelow(const std::filesystem::path& folder);
/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& file);
/// The box around x, y, x, y and so on. Needs one point at least.
Box boxAround(std::span<const double> coordinates);

}  // namespace framemill::results::evaluation
