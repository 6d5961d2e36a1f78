#pragma once

#include <array>
#include <set>

#include "engine/results/browse/result_index.h"
#include "engine/results/result_row.h"

namespace framemill::results {

enum class ResultOrder { Name, MostFound, FewestFound, MostConfident, LeastConfident };

/// What somebody wants to see of a job's results.
struct ResultQuery {
    /// The first, if there is none of this name.
    std::string output;
    /// Those left out are listed, so that a class that turns up later is shown.
    std::set<std::string> hiddenClasses;
    int minPercent = 0;
    ResultOrder order = ResultOrder::Name;

    /// Then the inputs in which nothing is left are left out too.
    bool narrows() const { return minPercent > 0 || !hiddenClasses.empty(); }
    bool operator==(const ResultQuery&) const = default;
};

/// The answer to a query. Once made it does not change, so any thread may read it.
struct Selection {
    /// An image, or a whole video.
    struct Entry {
        const IndexedInput* input = nullptr;
        /// The predictions that are kept, and the confidence of the best and the worst.
        int64_t found = 0;
        int highestPercent = -1;
        int lowestPercent = 101;
    };

    struct Class {
        std::string name;
        int64_t all = 0;
        /// Those that reach the query's confidence, whether the class is hidden or not.
        int64_t confident = 0;
    };

    /// Owns the entries' inputs.
    std::shared_ptr<const ResultIndex> index;
    ResultQuery query;
    /// Within `index`; null if the rows hold no detections or classifications.
    const ResultIndex::Output* output = nullptr;
    /// Keeps of a parsed row, or in an export, exactly what is counted here.
    ResultFilter filter;

    std::vector<Entry> entries;
    /// Those of the output, the commonest first.
    std::vector<Class> classes;
    /// How many predictions of the classes that are not hidden have each percent of confidence.
    std::array<int64_t, 101> histogram{};
    int64_t found = 0;

    /// The entry's place; -1 if there is none of this name.
    int placeOf(std::string_view name) const;
    /// Divides the input's rows evenly into at most `parts`, and gives the most that a row of each keeps.
    std::vector<int64_t> countsOverTime(const IndexedInput& input, int parts) const;
};

/// Takes time in proportion to the predictions, but reads no file. Throws Stopped.
Selection selectResults(std::shared_ptr<const ResultIndex> index, ResultQuery query,
                        const std::stop_token& stop = {});

}  // namespace framemill::results
