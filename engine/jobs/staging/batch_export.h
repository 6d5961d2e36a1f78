#pragma once

// Getting files out of a batch. A compressed batch gets its archive when that is first asked for.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "engine/jobs/staging/batches.h"

namespace framemill::jobs {

/// A compact JSON object for each file of these parts, or of all, with Roboflow's fields.
std::vector<std::string> listBatchContent(JobStore& store, const std::string& id,
                                          const std::vector<std::string>& partNames = {});

struct BatchExport {
    std::string batchId;
    std::filesystem::path target;
    /// All if empty.
    std::vector<std::string> partNames;
    /// Copy every file anew, and replace whatever is in the way.
    bool overridesExisting = false;
    /// Give a compressed batch's archive rather than the files in it.
    bool keepsArchives = false;
};

struct BatchExportReport {
    int64_t copied = 0;
    int64_t alreadyThere = 0;
};

/// Copies each part to `<target>/<part>`. The same export again copies only what is missing or has changed.
/// `progress` may be empty; it is given the files done and their total.
BatchExportReport exportBatch(JobStore& store, const BatchExport& request,
                              const std::function<void(int64_t, int64_t)>& progress = {});

}  // namespace framemill::jobs
