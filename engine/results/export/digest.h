#pragma once

// What the workbook and the report both say.

#include "engine/results/export/exported_objects.h"
#include "engine/results/export/sheet.h"
#include "engine/results/summary/summary.h"

namespace framemill::results {

struct KeyFigure {
    std::string name;
    Sheet::Cell value;
    std::string meaning;
};

/// "Objects", "Events" or "Individuals".
std::string titleOfUnit(objects::Unit unit, const Wording& say);
/// "Crossings", "Entries", or the title of its unit.
std::string titleOfCounts(const objects::Table& table, const Wording& say);
/// "Objects, at least".
std::string withBound(const std::string& name, objects::Bound bound, const Wording& say);
/// The count comes first.
std::vector<KeyFigure> keyFiguresOf(const ExportedObjects& exported);
/// The most frequent first.
Sheet classSheet(const ExportedObjects& exported);
/// Those by line, zone, movement, site and time that say something of these objects. Columns beyond
/// `mostColumns` are summed as one. Throws Refusal.
std::vector<Sheet> countSheets(const ExportedObjects& exported, int64_t intervalSeconds, size_t mostColumns);
/// A row for each day of each site's effort. It has none without dates. `exported` must outlive it.
Sheet siteDaySheet(const ExportedObjects& exported, size_t mostColumns);

/// A table whose columns are the `most` largest, with classes in that order, and one for all others.
objects::Table withLeadingColumns(const objects::Table& table, size_t most, const Wording& say);
constexpr int64_t keyOfOthers = -1;

}  // namespace framemill::results
