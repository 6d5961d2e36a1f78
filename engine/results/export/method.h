#pragma once

// How the numbers of a workbook or a report came about.

#include "engine/results/export/exported_objects.h"
#include "engine/results/export/sheet.h"

namespace framemill::results {

/// The name of the job's input, without the folders above it.
std::string titleOfJob(const ResultSet& results);
/// From the first file to the last; empty without dates.
std::string periodOf(const ExportedObjects& exported);

/// In sentences: what is not in the count, and why.
std::vector<std::string> omissionsOf(const ExportedObjects& exported);
/// In sentences: how much was checked, and what follows for the count.
std::vector<std::string> checksOf(const ExportedObjects& exported);
/// The files that failed, could not be seen properly, or are gone.
Sheet troubleSheet(const ExportRun& run, const ExportedObjects& exported);
/// The Workflow, the models and the settings. It holds no secret.
Sheet methodSheet(const ExportedObjects& exported);

}  // namespace framemill::results
