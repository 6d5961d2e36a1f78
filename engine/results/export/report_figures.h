#pragma once

// The drawings of the report, as HTML with inline SVG. Each is empty if there is nothing to draw. A picture
// that cannot be read is left out with a note. They throw Stopped and Refusal.

#include <string>

#include "engine/results/export/exported_objects.h"

namespace framemill::results {

/// "#rrggbb".
std::string cssColorOf(const std::string& className);

/// The count over time, stacked by class.
std::string chartFigure(const ExportedObjects& exported);
/// The objects on the ground, over the pictures that are maps and the footprints of the others.
std::string mapFigure(ExportRun& run, const ExportedObjects& exported);
/// A frame of each of the first cameras, with its tracks, lines and zones.
std::string sceneFigures(ExportRun& run, const ExportedObjects& exported);
/// Objects of the leading classes, spread over their confidences.
std::string sampleFigures(ExportRun& run, const ExportedObjects& exported);

}  // namespace framemill::results
