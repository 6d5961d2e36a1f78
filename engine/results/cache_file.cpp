#include "engine/results/cache_file.h"

#include "engine/base/checksum.h"
#include "engine/base/ids.h"
#include "engine/base/os/file_lock.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;

namespace framemill::results {
namespace {

constexpr int64_t largestCache = int64_t{16} << 30;

/// The start of a cache of all rows.
struct CacheHead {
    RowsMark rows;
    std::string definition;
};

struct CacheHeadFormat : BinarySerialiser<CacheHeadFormat>, CacheFormat {
    void members(CacheHead& head) {
        transfer(head.rows.end, head.rows.bytes, head.rows.stamp, head.rows.checksum, head.definition);
    }
};

/// A hash, since it may hold secrets.
std::string definitionKeyOf(const ResultSet& results) {
    return Seed().with(results.definition()).uuid();
}

}  // namespace

std::optional<std::string> readCacheFile(const ResultSet& results, std::string_view name) try {
    constexpr int64_t checksumBytes = 36;
    const File file(OutputFolder(results.outputFolder()).hidden() / name, File::Mode::Read);
    const int64_t bytes = file.size() - checksumBytes;
    if (bytes < 0 || bytes > largestCache ||
        file.read(bytes, checksumBytes) != checksumOfFile(file, bytes).uuid())
        return std::nullopt;
    return file.read(0, bytes);
} catch (const StorageError&) {
    return std::nullopt;
}

bool writeCacheFile(const ResultSet& results, std::string_view name, std::string_view bytes) try {
    if (std::ssize(bytes) > largestCache) return false;
    const fs::path path = OutputFolder(results.outputFolder()).hidden() / name,
                   draft = fs::path(path) += ".draft";
    createFolders(path.parent_path());
    const std::optional<FileLock> lock = FileLock::acquire(fs::path(path) += ".lock");
    if (!lock) return false;
    // Not synced: the checksum tells if a power cut has torn it.
    try {
        const File file(draft, File::Mode::Replace);
        file.write(0, bytes);
        file.write(std::ssize(bytes),
                   checksumOfFile(File(draft, File::Mode::Read), std::ssize(bytes)).uuid());
    } catch (const StorageError&) {
        removePath(draft);
        throw;
    }
    moveFile(draft, path);
    return true;
} catch (const StorageError&) {
    return false;
}

bool isWorthCaching(const ResultSet& results) {
    return results.isComplete() && results.bytes() >= int64_t{1} << 20;
}

std::optional<std::string> readCacheOfAllRows(const ResultSet& results, std::string_view name) try {
    std::optional<std::string> bytes = isWorthCaching(results) ? readCacheFile(results, name) : std::nullopt;
    if (!bytes) return std::nullopt;
    const auto head = CacheHeadFormat::decode<CacheHead>(*bytes);
    if (head.definition != definitionKeyOf(results) || head.rows.end != results.end() ||
        !results.extends(head.rows))
        return std::nullopt;
    bytes->erase(0, CacheHeadFormat::encode(head).size());
    return bytes;
} catch (const StorageError&) {
    return std::nullopt;
}

void writeCacheOfAllRows(const ResultSet& results, std::string_view name, std::string_view bytes) {
    if (!isWorthCaching(results)) return;
    writeCacheFile(
        results, name,
        CacheHeadFormat::encode(CacheHead{results.mark(), definitionKeyOf(results)}).append(bytes));
}

}  // namespace framemill::results
