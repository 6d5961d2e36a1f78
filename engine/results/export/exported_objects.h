#pragma once

#include "engine/results/summary/filter.h"

namespace framemill::results {

class ExportRun;

/// What a format of objects writes, in place of ExportRun::forEachRow().
struct ExportedObjects {
    /// With the request's output and threshold.
    objects::ObjectSet set;
    /// Of the request's classes.
    objects::Filter filter;
    /// In the request's language.
    Wording say;
};

/// Notes the set's caveats. Throws as exportResults() does.
ExportedObjects readExportedObjects(ExportRun& run);

}  // namespace framemill::results
