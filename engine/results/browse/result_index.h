#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/results/browse/indexed_input.h"

namespace framemill::results {

class Corrections;

/// What a job found, small enough to keep in memory and to filter without reading its rows again. Once made
/// it does not change, so any thread may read it.
struct ResultIndex {
    /// An output that holds detections or classifications.
    struct Output {
        std::string name;
        bool isClassification = false;
        bool hasMasks = false;
        bool hasKeypoints = false;
        bool hasTracks = false;
        int lowestPercent = 100;
    };

    /// One class of one output.
    struct Series {
        int output = 0;
        std::string className;
    };

    /// Holds the rows that the places refer to.
    std::shared_ptr<const ResultSet> results;
    /// Those that it follows. An index that extends another has the same pointer until they change.
    std::shared_ptr<const Corrections> corrections;
    /// In byte order of their names.
    std::vector<std::shared_ptr<const IndexedInput>> inputs;
    /// In the order in which the rows bring them.
    std::vector<Output> outputs;
    std::vector<Series> series;
    /// Lines that are not rows, as in a file that was edited.
    int64_t unreadableLines = 0;
    /// How much of `results` it covers, from 0 to 1.
    double progress = 0;

    bool isComplete() const { return progress == 1; }
    /// Null if no row is about it.
    std::shared_ptr<const IndexedInput> find(std::string_view name) const;
};

/// Reads only the new rows, and those of inputs with other corrections, if `results` extends those of
/// `earlier`, which may be null, or if the output folder has the index of a finished job. During a long
/// reading, `partial` is given what there is so far, twice a second. Throws Refusal for damaged corrections,
/// StorageError and Stopped.
ResultIndex indexResults(std::shared_ptr<const ResultSet> results, const ResultIndex* earlier = nullptr,
                         const std::function<void(ResultIndex)>& partial = {},
                         const std::stop_token& stop = {});

}  // namespace framemill::results
