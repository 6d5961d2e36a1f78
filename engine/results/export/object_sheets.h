#pragma once

// The long lists of objects. What they are made of must outlive them, and their rows throw Stopped.

#include <stop_token>

#include "engine/media/feature_writer.h"
#include "engine/results/export/exported_objects.h"
#include "engine/results/export/sheet.h"

namespace framemill::results {

/// The columns that say what an object is and where it lies, and their cells.
std::vector<media::FeatureField> placedObjectFields();
Sheet::Cells placedObjectCells(const objects::ObjectSet& set, const objects::Object& object);

Sheet objectSheet(const ExportedObjects& exported, const std::stop_token& stop);
/// It ends with the sites that have no event.
Sheet eventSheet(const ExportedObjects& exported, const std::stop_token& stop);
/// Each crossing of a line, and each stay in a zone, in order of time.
Sheet passageSheet(const ExportedObjects& exported, const std::stop_token& stop);

}  // namespace framemill::results
