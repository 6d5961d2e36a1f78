#include "engine/base/os/file.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace fs = std::filesystem;

namespace framemill::inline base {
namespace {

constexpr int64_t bufferBytes = 1 << 20;

int flagsOf(File::Mode mode) {
    if (mode == File::Mode::Read) return O_RDONLY;
    return O_RDWR | O_CREAT | (mode == File::Mode::Replace ? O_TRUNC : 0);
}

fs::path temporaryFor(const fs::path& path) {
    return path.parent_path() / ("." + path.filename().string() + ".partial");
}

fs::path resolved(const fs::path& path) {
    std::error_code error;
    const fs::path result = fs::weakly_canonical(fs::absolute(path), error);
    return error ? fs::absolute(path) : result;
}

}  // namespace

void throwStorageError(std::string_view action, const fs::path& path) {
    const int code = errno;
    const bool isFull = code == ENOSPC || code == EDQUOT || code == EFBIG;
    const char* remedy = isFull ? "Make room on that disk" : "Check that disk and its permissions";
    throw StorageError(isFull ? Cause::DiskFull : Cause::StorageFailed,
                       "Cannot " + std::string(action) + " " + path.string() + ": " +
                           std::generic_category().message(code) + ". " + remedy + ", then try again.");
}

Descriptor::~Descriptor() {
    if (m_number >= 0) close(m_number);
}

File::File(fs::path path, Mode mode)
    : m_path(std::move(path)), m_descriptor(open(m_path.c_str(), flagsOf(mode) | O_CLOEXEC, 0666)) {
    if (!m_descriptor) throwStorageError("open", m_path);
}

int64_t File::size() const {
    struct stat status{};
    if (fstat(descriptor(), &status) != 0) throwStorageError("read", m_path);
    return status.st_size;
}

std::string File::read(int64_t offset, int64_t bytes) const {
    std::string text(bytes, '\0');
    for (int64_t done = 0; done < bytes;) {
        const ssize_t count = pread(descriptor(), text.data() + done, bytes - done, offset + done);
        if (count == 0) errno = ENODATA;
        if (count <= 0 && errno != EINTR) throwStorageError("read", m_path);
        done += std::max<ssize_t>(count, 0);
    }
    return text;
}

void File::write(int64_t offset, std::string_view bytes) const {
    for (size_t done = 0; done < bytes.size();) {
        const ssize_t count = pwrite(descriptor(), bytes.data() + done, bytes.size() - done, offset + done);
        if (count < 0 && errno != EINTR) throwStorageError("write", m_path);
        done += std::max<ssize_t>(count, 0);
    }
}

void File::copy(int64_t offset, const File& source, int64_t sourceOffset, int64_t bytes) const {
    const int64_t end = offset + bytes;
    while (offset < end &&
           copy_file_range(source.descriptor(), &sourceOffset, descriptor(), &offset, end - offset, 0) > 0) {
    }
    // What the kernel declined is copied by hand, which also reports a real fault.
    for (; offset < end; offset += bufferBytes, sourceOffset += bufferBytes)
        write(offset, source.read(sourceOffset, std::min(bufferBytes, end - offset)));
}

void File::truncate(int64_t bytes) const {
    if (ftruncate(descriptor(), bytes) != 0) throwStorageError("shorten", m_path);
}

void File::sync() const {
    if (fdatasync(descriptor()) != 0) throwStorageError("sync", m_path);
}

ReplacingFile::ReplacingFile(fs::path path)
    : m_path(std::move(path)), m_temporary(temporaryFor(m_path)), m_file(m_temporary, File::Mode::Replace) {}

ReplacingFile::~ReplacingFile() {
    unlink(m_temporary.c_str());
}

void ReplacingFile::write(std::string_view bytes) {
    m_buffer += bytes;
    if (std::ssize(m_buffer) >= bufferBytes) flush();
}

void ReplacingFile::flush() {
    m_file.write(m_written, m_buffer);
    m_written += std::ssize(m_buffer);
    m_buffer.clear();
}

void ReplacingFile::commit() {
    flush();
    m_file.sync();
    moveFile(m_temporary, m_path);
}

void replaceFile(const fs::path& path, std::string_view bytes) {
    ReplacingFile file(path);
    file.write(bytes);
    file.commit();
}

void syncFolder(const fs::path& folder) {
    const Descriptor opened(open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    // Some file systems cannot sync a folder, and say so with EINVAL.
    if (!opened || (fsync(opened.number()) != 0 && errno != EINVAL)) throwStorageError("sync", folder);
}

void createFolders(const fs::path& folder) {
    if (folder.empty() || pathExists(folder)) return;
    createFolders(folder.parent_path());
    if (mkdir(folder.c_str(), 0777) != 0 && errno != EEXIST) throwStorageError("create", folder);
    syncFolder(folder.parent_path());
}

void moveFile(const fs::path& from, const fs::path& to) {
    if (std::rename(from.c_str(), to.c_str()) != 0) throwStorageError("rename a file to", to);
    syncFolder(to.parent_path());
    if (from.parent_path() != to.parent_path()) syncFolder(from.parent_path());
}

void linkOrCopy(const fs::path& from, const fs::path& to) {
    createFolders(to.parent_path());
    if (linkat(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), AT_SYMLINK_FOLLOW) != 0) {
        const File source(from, File::Mode::Read), target(to, File::Mode::Update);
        target.copy(0, source, 0, sizeOfFile(from));
        target.sync();
    }
    syncFolder(to.parent_path());
}

void removePath(const fs::path& path) {
    std::error_code error;
    fs::remove_all(path, error);
    errno = error.value();
    if (error) throwStorageError("remove", path);
}

int64_t sizeOfFile(const fs::path& path) {
    struct stat status{};
    return stat(path.c_str(), &status) == 0 ? status.st_size : -1;
}

bool pathExists(const fs::path& path) {
    return sizeOfFile(path) >= 0;
}

bool isInside(const fs::path& path, const fs::path& folder) {
    const fs::path relative = resolved(path).lexically_relative(resolved(folder));
    return !relative.empty() && *relative.begin() != "..";
}

}  // namespace framemill::inline base
