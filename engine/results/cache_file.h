#pragma once

// Files in an output folder's hidden folder that only save time.

#include <optional>
#include <string>
#include <string_view>

#include "engine/base/errors.h"
#include "engine/base/serialiser.h"
#include "engine/results/result_set.h"

namespace framemill::results {

/// The second base of a BinarySerialiser for a cache.
struct CacheFormat {
    [[noreturn]] static void throwDamaged() {
        throw StorageError(Cause::StorageFailed, "The cache is damaged.");
    }
};

/// Nothing if it is missing or torn.
std::optional<std::string> readCacheFile(const ResultSet& results, std::string_view name);
/// False if it could not be written, as in a folder that is read-only.
bool writeCacheFile(const ResultSet& results, std::string_view name, std::string_view bytes);

// For what follows from all rows of a finished job and from its Workflow, and holds only for just those.

/// Whether the job is finished, and its rows take long enough to read.
bool isWorthCaching(const ResultSet& results);
std::optional<std::string> readCacheOfAllRows(const ResultSet& results, std::string_view name);
void writeCacheOfAllRows(const ResultSet& results, std::string_view name, std::string_view bytes);

}  // namespace framemill::results
