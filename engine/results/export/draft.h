#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "engine/base/os/file_lock.h"

namespace framemill::results {

/// An export in the making, in a hidden folder beside its destination. The folder goes with this object, or
/// after a crash with the next export to the same place. Throws StorageError.
class Draft {
public:
    /// Throws Refusal if another export is on its way there.
    Draft(std::filesystem::path destination, bool isFolder);
    Draft(const Draft&) = delete;
    ~Draft();

    /// The file to write, or the folder to fill.
    std::filesystem::path path() const { return scratch("export"); }
    /// For a file that is not part of the export.
    std::filesystem::path scratch(std::string_view name) const { return m_folder / "work" / name; }

    /// A relative path like `stem` that any common disk can hold, and that differs from those given before by
    /// more than case, once `extension` is added, which the caller does.
    std::string claim(std::string_view stem, std::string_view extension = "");

    /// These take a path below path(), and create its folders.
    void write(const std::string& name, std::string_view bytes) const;
    /// Keeps the modification time. Throws InputError if `source` cannot be read.
    void copy(const std::string& name, const std::filesystem::path& source) const;
    void link(const std::string& name, const std::filesystem::path& source) const;

    /// Syncs the export, and gives it its name.
    void commit();

private:
    std::filesystem::path prepare(const std::string& name) const;

    std::filesystem::path m_destination;
    std::filesystem::path m_folder;
    std::optional<FileLock> m_lock;
    /// The last number given to each, by its hash, since there may be millions. A chance match only gives a
    /// name a needless number.
    std::unordered_map<uint64_t, int> m_claimedNames;
};

}  // namespace framemill::results
