#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace framemill::media {

enum class MediaKind : uint8_t { Image, Video };

/// What a file of this name is taken for, by its extension in any case. Hidden files are neither.
std::optional<MediaKind> mediaKindOf(std::string_view fileName);

struct InputFile {
    /// Below InputListing::root, with forward slashes. Any bytes, not necessarily UTF-8.
    std::string relativePath;
    MediaKind kind = MediaKind::Image;
    /// In bytes. Size and time are 0 for a file that cannot be examined, which fails when it is read.
    int64_t size = 0;
    /// Microseconds since 1970 UTC.
    int64_t modified = 0;
    uint64_t inode = 0;

    bool exists() const { return size != 0 || modified != 0; }
};

/// The size, time and inode of a regular file, without its name or kind.
InputFile examineFile(const std::filesystem::path& path);

struct UnreadableFolder {
    std::string relativePath;
    /// Names the folder, the system's reason and a remedy.
    std::string message;
};

struct InputListing {
    /// The input folder, or the folder that holds the input file. Absolute.
    std::filesystem::path root;
    /// In byte order of their relative paths.
    std::vector<InputFile> files;
    /// Files that are neither image nor video, and hidden entries (a hidden folder counts once).
    int64_t skipped = 0;
    /// Folders whose contents are missing from `files`. The user must be told.
    std::vector<UnreadableFolder> unreadableFolders;
};

using EntryTest = bool (*)(const std::filesystem::path& folder, std::string_view name);

/// Lists one file, or a folder and all below it, without opening any file. Symbolic links are followed,
/// except back into a folder that is being walked. Nothing inside `excludedFolders` (which need not
/// exist) is listed or counted. `isPassedOver` may skip entries of subfolders. Throws Refusal if `input` is
/// missing or holds no image or video, and Stopped.
InputListing listInputs(const std::filesystem::path& input,
                        std::span<const std::filesystem::path> excludedFolders = {},
                        const std::stop_token& stop = {}, EntryTest isPassedOver = nullptr);

}  // namespace framemill::media
