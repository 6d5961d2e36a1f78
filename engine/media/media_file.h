#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "engine/base/errors.h"
#include "engine/vision/geometry.h"

namespace framemill::media {

/// An input file, open for reading. For one thread at a time.
class MediaFile {
public:
    /// Throws InputError (Unreadable or EmptyFile).
    explicit MediaFile(std::filesystem::path path);

    const std::filesystem::path& path() const { return m_path; }
    int64_t size() const { return m_size; }
    /// Fewer than `count` bytes where the file ends. Throws InputError (Unreadable).
    std::string read(int64_t offset, int64_t count) const;
    /// The same, added to `bytes`. Gives how many there were.
    int64_t append(std::string& bytes, int64_t offset, int64_t count) const;
    /// Throws InputError (TooLarge) for a file that is too long to decode in memory.
    void requireHoldable() const;
    /// Throws as both of those.
    std::string readAll() const;
    /// Positioned at the start.
    std::FILE* rewound() const;

private:
    [[noreturn]] void throwUnreadable(int error) const;

    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };
    std::filesystem::path m_path;
    std::unique_ptr<std::FILE, Close> m_file;
    int64_t m_size = 0;
    /// Headers are read in many small steps, which would each be a system call.
    mutable std::string m_window;
    mutable int64_t m_windowStart = 0;
};

/// The error for a file that its decoder gave up on, for `reason`.
InputError undecodable(const std::filesystem::path& path, std::string_view reason);

/// The size that a header declares, if a picture of that size may be decoded whole. Throws InputError.
Size checkedSize(const std::filesystem::path& path, int64_t width, int64_t height);

}  // namespace framemill::media
