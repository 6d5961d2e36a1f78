#pragma once

// A finished job's index, kept in its output folder. Private to this folder.

#include <optional>
#include <set>

#include "engine/results/browse/result_index.h"

namespace framemill::results {

/// Make it before the corrections are read, so that one that is stored meanwhile is not taken for known.
class IndexCache {
public:
    struct Content {
        /// Without its `results` and `corrections`.
        ResultIndex index;
        /// The inputs that had corrections, and whether any correction may have changed since.
        std::vector<std::string> corrected;
        bool isOutdated = false;
    };

    /// `results` must outlive it.
    explicit IndexCache(const ResultSet& results);

    /// Nothing unless it is of just these rows.
    std::optional<Content> load() const;
    void save(const ResultIndex& index) const;

private:
    const ResultSet& m_results;
    std::string m_correctionsKey;
};

std::set<std::string> correctedInputs(const Corrections& corrections);

}  // namespace framemill::results
