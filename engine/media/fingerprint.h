#pragma once

// Tells files apart by their contents, cheaply. Users' jobs keep these numbers, so the method must not
// change.

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "kernels/orientation.h"

namespace framemill::media {

struct InputFile;

struct Fingerprint {
    /// In bytes.
    int64_t size = 0;
    /// A hash of the size and of the contents; 0 if they are unknown.
    int64_t contents = 0;
    /// A hash of the size, modification time and inode. While that stays, the file need not be opened.
    int64_t stamp = 0;
    /// Of all its bytes, as in content_checksum.h, which shows what samples miss. 0 if there is none.
    int64_t checksum = 0;
    /// As InputFile's. While that stays, samples are trusted.
    int64_t modified = 0;

    bool isKnown() const { return contents != 0; }
    /// For what was made of contents that nobody can name. No file has it.
    static Fingerprint ofNoFile() { return {.size = -1, .contents = -1}; }
};

int64_t stampOf(const InputFile& file);
/// 0 if there is no such regular file.
int64_t stampOf(const std::filesystem::path& file);

/// Reads a compressed file's start, middle and end, since an edit shifts all that follows it. TIFF and BMP
/// can be edited in place, and are read whole. Unknown if the file cannot be read.
Fingerprint fingerprintOf(const std::filesystem::path& file);
/// Whether that leaves some of the file's bytes out. False if it cannot be read.
bool needsChecksum(const std::filesystem::path& file);

/// A hash of samples of a JPEG's picture, and of how it is turned. It stays when a photo manager writes tags
/// into the file. 0 for other formats, and if the file cannot be read.
int64_t hashOfJpegPicture(const std::filesystem::path& file, Orientation turn);

/// Of the folder that `file` is or would be in, which keeps it when it is renamed. 0 if there is none.
int64_t inodeOfFolderOf(const std::filesystem::path& file);

/// The file of values that belongs to an input.
std::filesystem::path sidecarOf(std::filesystem::path input);
/// A hash of the input's map sidecars, and `withValues` of all of that file too. It is 0 if that file cannot
/// be read, or if there is nothing to hash.
int64_t hashOfSidecars(const std::filesystem::path& input, bool withValues);

}  // namespace framemill::media
