#pragma once

// Writing that survives a power cut. Everything here throws StorageError.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "engine/base/errors.h"

namespace framemill::inline base {

/// Reports `errno` for an action such as "write" or "rename".
[[noreturn]] void throwStorageError(std::string_view action, const std::filesystem::path& path);

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~Descriptor();

    int number() const { return m_number; }
    explicit operator bool() const { return m_number >= 0; }

private:
    int m_number;
};

/// An open file, addressed by offset, so that threads can share it.
class File {
public:
    /// `Update` keeps what the file holds and `Replace` empties it; both create a missing one.
    enum class Mode { Read, Update, Replace };

    File(std::filesystem::path path, Mode mode);

    int descriptor() const { return m_descriptor.number(); }
    int64_t size() const;
    /// Exactly `bytes` bytes.
    std::string read(int64_t offset, int64_t bytes) const;
    void write(int64_t offset, std::string_view bytes) const;
    /// Inside the kernel, where the file system allows.
    void copy(int64_t offset, const File& source, int64_t sourceOffset, int64_t bytes) const;
    void truncate(int64_t bytes) const;
    /// After a failure, nothing written since the last success can be trusted, whatever later calls say.
    void sync() const;

private:
    std::filesystem::path m_path;
    Descriptor m_descriptor;
};

/// Writes a file that takes the place of `path` whole or not at all. One writer for a path at a time.
class ReplacingFile {
public:
    explicit ReplacingFile(std::filesystem::path path);
    ReplacingFile(const ReplacingFile&) = delete;
    ~ReplacingFile();

    void write(std::string_view bytes);
    void commit();

private:
    void flush();

    std::filesystem::path m_path;
    std::filesystem::path m_temporary;
    File m_file;
    std::string m_buffer;
    int64_t m_written = 0;
};

void replaceFile(const std::filesystem::path& path, std::string_view bytes);
/// Makes the names in a folder as lasting as File::sync() makes contents.
void syncFolder(const std::filesystem::path& folder);
/// Creates a folder and any missing above it, and syncs their names.
void createFolders(const std::filesystem::path& folder);
/// Renames within one file system, replacing `to`, and syncs both folders.
void moveFile(const std::filesystem::path& from, const std::filesystem::path& to);
/// Gives a file that will not change a second, new name: a hard link if possible. Creates its folders.
void linkOrCopy(const std::filesystem::path& from, const std::filesystem::path& to);
/// Removes a file, or a folder with its contents, if it exists.
void removePath(const std::filesystem::path& path);

/// In bytes; -1 if there is no such file. Never throws.
int64_t sizeOfFile(const std::filesystem::path& path);
/// Never throws.
bool pathExists(const std::filesystem::path& path);
/// Whether `path` is `folder` or lies below it, links resolved. Neither need exist.
bool isInside(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace framemill::inline base
