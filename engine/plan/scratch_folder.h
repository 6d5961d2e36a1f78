#pragma once

#include <cstdint>
#include <filesystem>

namespace framemill::plan {

/// A new temporary folder, which goes with this object. Throws StorageError.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return m_path; }
    /// Of all its files.
    int64_t bytes() const;

private:
    std::filesystem::path m_path;
};

}  // namespace framemill::plan
