#pragma once

// Scores boxes against labels as COCO does, in memory. docs/reference/evaluating.md defines each figure.

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/vision/geometry.h"

namespace framemill::results::evaluation {

struct Label {
    std::string className;
    Box box;
    /// A region of objects that were not labelled singly. What is found in it is neither right nor wrong.
    bool isCrowd = false;
};

struct Finding {
    std::string className;
    Box box;
    double confidence = 0;
};

/// The boxes of one picture, all in the same coordinates.
struct Comparison {
    std::vector<Label> labels;
    std::vector<Finding> findings;
};

/// At an IoU of 0.5, without crowds and what was found in them. A share of nothing has no value.
struct Counts {
    int64_t labelled = 0;
    int64_t found = 0;
    int64_t matched = 0;

    std::optional<double> precision() const;
    std::optional<double> recall() const;
    /// 0.1 if a tenth too many were found, and -0.1 if a tenth too few.
    std::optional<double> countError() const;
};

struct Threshold {
    double confidence = 0;
    /// Of the findings with at least that confidence.
    Counts counts;
};

struct Scores {
    Counts counts;
    /// These have no value without labels.
    std::optional<double> map50;
    std::optional<double> map;
    /// The one that brings the number found nearest to the number labelled; the lower of two as good.
    std::optional<Threshold> bestThreshold;
};

struct Scorecard {
    /// Counts are pooled; the mAPs are means over the classes that have labels.
    Scores all;
    std::map<std::string, Scores> classes;
    int64_t foundInCrowds = 0;
};

/// Classes are the same if their names are. Findings of equal confidence rank in the order given, and a
/// picture may have any number.
Scorecard score(std::span<const Comparison> pictures);

}  // namespace framemill::results::evaluation
