#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace framemill::results {

/// The beginning of what an export would write. It has a table or a text.
struct ExportPreview {
    /// With the headings first.
    std::vector<std::vector<std::string>> table;
    /// Of a file, or the names in a folder.
    std::string text;
    /// The bytes of the first picture in a folder, beside the names.
    std::string jpeg;
    /// If not 0, it is made of only so many of the job's rows.
    int64_t rowsRead = 0;
};

/// Of a small export's file or folder. Throws StorageError.
ExportPreview readPreview(const std::filesystem::path& path);

}  // namespace framemill::results
