#pragma once

#include "engine/results/summary/summary.h"
#include "engine/results/summary/trust.h"
#include "ui/objects/object_feed.h"

namespace framemill::ui {

/// What the user wants of the table. What is not given, or does not suit the job, is chosen.
struct TableWish {
    std::optional<objects::Dimension> rows;
    std::optional<objects::Dimension> columns;
    int64_t intervalSeconds = int64_t{15} * 60;
};

/// A table with its sums, so that showing it adds up nothing.
struct SummedTable : objects::Table {
    std::vector<int64_t> rowTotals;
    std::vector<int64_t> columnTotals;
    int64_t total = 0;
    int64_t largestCell = 0;
};

/// All numbers of the Summary, for one set and one filter.
struct SummaryCounts {
    SharedObjects set;
    objects::Filter filter;
    objects::Totals totals;
    objects::Trust trust;
    int64_t daysOfEffort = 0;
    bool hasTracks = false;
    bool hasGround = false;
    /// Some thousands at most of those that the filter keeps.
    std::vector<std::string> videos;
    /// The job's, once it is complete. Some say that objects were lost.
    std::vector<std::string> warnings;
    /// Those that mean something for this job.
    std::vector<objects::Dimension> dimensions;

    SummedTable table;
    /// The user's table would be too large, and is empty.
    bool isTableRefused = false;
    SummedTable byClass;
    /// By line, or by zone if those lead.
    SummedTable byLine;
    /// Their total comes before that of the objects.
    bool leadsWithPassages = false;
    /// At most some hundred intervals, in order, without the objects that have no time.
    SummedTable overTime;
};

using SharedCounts = std::shared_ptr<const SummaryCounts>;

/// What is read from the job's files is taken from `earlier`, if that is of the same rows. Not for the
/// window's thread.
SummaryCounts countSummary(SharedObjects set, const objects::Filter& filter, const TableWish& wish,
                           const SummaryCounts* earlier = nullptr);

/// `table` is one of those of `counts`. Without a row or a column, the objects of all.
ObjectChoice choiceBehind(const SharedCounts& counts, const SummedTable& table, std::optional<size_t> row,
                          std::optional<size_t> column);

}  // namespace framemill::ui
