#pragma once

#include <chrono>
#include <filesystem>
#include <optional>

#include "engine/base/os/file.h"

namespace framemill::inline base {

/// An exclusive lock that ends with this object or its process, so nothing ever needs unlocking by hand.
/// It also excludes other locks of the same process.
class FileLock {
public:
    /// Nothing if somebody else still holds it after `patience`. Creates the file; throws StorageError.
    static std::optional<FileLock> acquire(const std::filesystem::path& path,
                                           std::chrono::milliseconds patience = {});
    /// Looks without taking it.
    static bool isHeld(const std::filesystem::path& path) { return holder(path).has_value(); }
    /// The id of the process that holds it; 0 if that took it by other means.
    static std::optional<int> holder(const std::filesystem::path& path);

private:
    explicit FileLock(File file) : m_file(std::move(file)) {}

    File m_file;
};

}  // namespace framemill::inline base
