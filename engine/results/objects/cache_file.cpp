#include "engine/results/objects/cache_file.h"

#include "engine/base/checksum.h"
#include "engine/base/os/file_lock.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;

namespace framemill::results::objects {

std::optional<std::string> readCacheFile(const ResultSet& results, std::string_view name) try {
    constexpr int64_t checksumBytes = 36;
    const File file(OutputFolder(results.outputFolder()).hidden() / name, File::Mode::Read);
    const int64_t bytes = file.size() - checksumBytes;
    if (bytes < 0 || file.read(bytes, checksumBytes) != checksumOfFile(file, bytes).uuid())
        return std::nullopt;
    return file.read(0, bytes);
} catch (const StorageError&) {
    return std::nullopt;
}

bool writeCacheFile(const ResultSet& results, std::string_view name, std::string_view bytes) try {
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

}  // namespace framemill::results::objects
