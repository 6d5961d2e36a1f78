#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/results/camera_times.h"
#include "engine/results/result_row.h"

namespace framemill::results {

/// What one output holds over all rows.
struct OutputSurvey {
    std::string name;
    bool isClassification = false;
    /// By name, the id that each class first came with.
    std::map<std::string, int64_t> classIds;
    /// By their index in the skeleton, up to the last that any row has.
    std::vector<std::string> keypointNames;
    bool hasPolygons = false;
    bool hasTimesInZone = false;
    /// The first ResultOutput::obstacle.
    std::string obstacle;
};

/// What a first pass over the rows finds: all that a format must know before it writes its first line.
struct Survey {
    /// In the rows' order.
    std::vector<OutputSurvey> outputs;
    /// The outputs that are one number.
    std::set<std::string> numbers;
    /// By input.
    std::map<std::string, VideoSurvey> videos;

    bool hasVideos() const { return !videos.empty(); }
    void add(const ResultRow& row);
    /// Drops the outputs and classes that `filter` never keeps.
    void narrow(const ResultFilter& filter);
};

/// A different id from 0 on for each class: the model's own, unless another class has that too.
std::map<std::string, int64_t> distinctClassIds(const OutputSurvey& output);

}  // namespace framemill::results
