#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "engine/base/errors.h"

namespace framemill::inline base {

/// A job's input or output has gone as a whole. No input is to blame, and the job pauses.
class DiskGone : public Error {
public:
    explicit DiskGone(const std::filesystem::path& folder);
};

/// Notices that a folder has been unplugged, unmounted or moved away. Thread-safe.
class DiskWatch {
public:
    explicit DiskWatch(std::filesystem::path folder);

    /// Throws DiskGone.
    void check() const;

private:
    std::filesystem::path m_folder;
    std::optional<uint64_t> m_device;
};

/// Whether a file or folder is missing or empty: an unmounted disk leaves an empty folder behind.
bool isGone(const std::filesystem::path& path);

/// Whether `folder` is on NFS, SMB or their like, where SQLite's locks cannot be trusted.
bool isOnNetworkFileSystem(const std::filesystem::path& folder);

}  // namespace framemill::inline base
