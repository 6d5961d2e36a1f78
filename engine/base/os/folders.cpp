#include "engine/base/os/folders.h"

#include <cstdio>

#include <fcntl.h>
#include <unistd.h>

#include "engine/base/os/file.h"

namespace framemill::inline base {

void syncContents(const std::filesystem::path& folder) {
    if (syncfs(File(folder, File::Mode::Read).descriptor()) != 0) throwStorageError("sync", folder);
}

bool exchangeFolders(const std::filesystem::path& first, const std::filesystem::path& second) {
    if (renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) != 0) return false;
    syncFolder(second.parent_path());
    return true;
}

}  // namespace framemill::inline base
