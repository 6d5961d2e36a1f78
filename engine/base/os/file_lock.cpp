#include "engine/base/os/file_lock.h"

#include <cerrno>
#include <thread>

#include <fcntl.h>
#include <unistd.h>

namespace framemill::inline base {

std::optional<FileLock> FileLock::acquire(const std::filesystem::path& path,
                                          std::chrono::milliseconds patience) {
    File file(path, File::Mode::Update);
    const auto deadline = std::chrono::steady_clock::now() + patience;
    // The kernel names no owner of such a lock, so its length does. All ranges from the start overlap.
    struct flock range{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_len = getpid()};
    while (fcntl(file.descriptor(), F_OFD_SETLK, &range) != 0) {
        if (errno != EAGAIN && errno != EACCES) throwStorageError("lock", path);
        if (std::chrono::steady_clock::now() >= deadline) return std::nullopt;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return FileLock(std::move(file));
}

std::optional<int> FileLock::holder(const std::filesystem::path& path) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct flock whole{.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (!file || fcntl(file.number(), F_OFD_GETLK, &whole) != 0 || whole.l_type == F_UNLCK)
        return std::nullopt;
    return int(whole.l_len);
}

}  // namespace framemill::inline base
