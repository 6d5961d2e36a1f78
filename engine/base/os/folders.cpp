#include "engine/base/os/folders.h"

#include <cstdio>
#include <cstdlib>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/base/os/file.h"

namespace framemill::inline base {

std::filesystem::path cacheFolder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache && *cache == '/')
        return std::filesystem::path(cache) / "framemill";
    const char* home = std::getenv("HOME");
    return std::filesystem::path(home ? home : ".") / ".cache/framemill";
}

void makePrivate(const std::filesystem::path& path) {
    constexpr mode_t others = S_IRWXG | S_IRWXO;
    struct stat status{};
    if (stat(path.c_str(), &status) == 0 && (status.st_mode & others) != 0 && (status.st_mode & S_ISVTX) == 0)
        chmod(path.c_str(), status.st_mode & ALLPERMS & ~others);
}

void createPrivateFolder(const std::filesystem::path& folder) {
    createFolders(folder);
    makePrivate(folder);
}

void syncContents(const std::filesystem::path& folder) {
    if (syncfs(File(folder, File::Mode::Read).descriptor()) != 0) throwStorageError("sync", folder);
}

bool exchangeFolders(const std::filesystem::path& first, const std::filesystem::path& second) {
    if (renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) != 0) return false;
    syncFolder(second.parent_path());
    return true;
}

}  // namespace framemill::inline base
