#pragma once

// The numbers that a user takes away. Each call is one pass over the set, for any thread.

#include <optional>
#include <string>
#include <vector>

#include "engine/results/summary/filter.h"

namespace framemill::results::objects {

/// In km/h.
struct Speeds {
    int64_t tracks = 0;
    double mean = 0;
    /// Interpolated, as a spreadsheet's PERCENTILE does.
    double percentile85 = 0;
};

/// How a number stands to that of the real things which were found.
enum class Bound {
    Exact,
    /// It is of videos without tracker ids, or of crowded inputs.
    AtLeast,
    /// See Object::mayRepeat.
    AtMost,
    /// Both at once, so it bounds nothing.
    Uncertain,
};

/// That of any count of what `filter` keeps.
Bound boundOf(const ObjectSet& set, const Filter& filter, Unit unit);

struct Totals {
    int64_t objects = 0;
    /// Among those: the ones that the user has confirmed or added, that have a place, and that are tracks.
    int64_t confirmed = 0;
    int64_t placed = 0;
    int64_t tracks = 0;
    int64_t events = 0;
    int64_t individuals = 0;
    /// In square metres, of those that have a place.
    double area = 0;
    std::optional<Speeds> speeds;

    int64_t of(Unit unit) const {
        return unit == Unit::Objects ? objects : unit == Unit::Events ? events : individuals;
    }
};

Totals totalsOf(const ObjectSet& set, const Filter& filter = {});
/// Nothing if none of them has a speed.
std::optional<Speeds> speedsOf(const ObjectSet& set, std::span<const ObjectIndex> objects);

enum class Dimension {
    /// Everything under one heading.
    None,
    Class,
    /// A Site.
    Folder,
    Day,
    Interval,
    /// A line and a direction. It counts crossings, at their times, and so leaves out what crosses nothing.
    Line,
    /// Leaves out what enters none.
    Zone,
    /// From one line to another.
    Movement,
};

/// "class", "folder" and so on, without None.
const std::vector<std::pair<std::string, Dimension>>& dimensionNames();

/// Line or Zone, if there are tracks to count there. That is then the answer that a summary begins with,
/// since the number of all tracks includes whatever was parked or never came near.
std::optional<Dimension> leadingPassagesOf(const ObjectSet& set);

/// A series over time is a table whose rows are Interval or Day.
struct TableRequest {
    Dimension rows = Dimension::Class;
    Dimension columns = Dimension::None;
    int64_t intervalSeconds = int64_t{15} * 60;
    /// If not given, the setup's; but lines, zones and movements always count objects.
    std::optional<Unit> unit;
    Filter filter;
    /// Line or Zone counts crossings or entries in a table that is by neither.
    Dimension passages = Dimension::None;

    bool uses(Dimension dimension) const {
        return rows == dimension || columns == dimension || passages == dimension;
    }
};

struct Heading {
    /// For Day and Interval, the start as Object::start has it, or `noTime`. For Class and Folder, the index.
    int64_t key = 0;
    /// The user's own words, or a time; empty for None and `noTime`. Nothing in it needs translating.
    std::string label;

    static constexpr int64_t noTime = INT64_MAX;
};

/// Folders, lines and zones without a count are listed with 0, and so are the times that a file covers. A
/// time that none covers has no heading: nothing was observed. Nor has a line or zone beyond the rows.
struct Table {
    TableRequest request;
    Unit unit = Unit::Objects;
    std::vector<Heading> rows;
    std::vector<Heading> columns;
    /// Row by row.
    std::vector<int64_t> cells;
    /// Of its total.
    Bound bound = Bound::Exact;

    int64_t at(size_t row, size_t column) const { return cells[row * columns.size() + column]; }
    int64_t rowTotal(size_t row) const;
    int64_t columnTotal(size_t column) const;
};

/// Throws Refusal for a table of more than 10 million cells.
Table tabulate(const ObjectSet& set, const TableRequest& request);
/// The objects behind a cell of a table of this set, each once. Without a row or a column, those of all.
std::vector<ObjectIndex> objectsBehind(const ObjectSet& set, const Table& table, std::optional<size_t> row,
                                       std::optional<size_t> column);

}  // namespace framemill::results::objects
