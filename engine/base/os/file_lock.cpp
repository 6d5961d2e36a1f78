#include "engine/base/os/file_lock.h"

#include <cerrno>
#include <thread>

#include <fcntl.h>

namespace framemill::inline base {

std::optional<FileLock> FileLock::acquire(const std::filesystem::path& path,
                                          std::chrono::milliseconds patience) {
    File file(path, File::Mode::Update);
    const auto deadline = std::chrono::steady_clock::now() + patience;
    struct flock whole{.l_type = F_WRLCK, .l_whence = SEEK_SET};
    while (fcntl(file.descriptor(), F_OFD_SETLK, &whole) != 0) {
        if (errno != EAGAIN && errno != EACCES) throwStorageError("lock", path);
        if (std::chrono::steady_clock::now() >= deadline) return std::nullopt;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return FileLock(std::move(file));
}

bool FileLock::isHeld(const std::filesystem::path& path) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct flock whole{.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return file && fcntl(file.number(), F_OFD_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
}

}  // namespace framemill::inline base
