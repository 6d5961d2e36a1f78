#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace framemill::media {

class MediaFile;

/// A directory of tags as TIFF, BigTIFF and EXIF store them. A missing or damaged tag is empty. Only a
/// failing disk throws (InputError).
class TiffTags {
public:
    /// The first directory of the structure at `start` in `file`, which must outlive this.
    TiffTags(const MediaFile& file, int64_t start);

    std::vector<double> numbers(int tag) const;
    std::string text(int tag) const;
    /// The directory that `tag` points to.
    TiffTags directory(int tag) const;

private:
    struct Field {
        int type = 0;
        std::string bytes;
    };

    void load(uint64_t offset);
    std::string read(uint64_t offset, uint64_t count) const;
    uint64_t integer(std::string_view bytes) const;
    double number(int type, std::string_view bytes) const;
    Field field(int tag) const;

    const MediaFile* m_file;
    int64_t m_start;
    bool m_isBigEndian = false;
    /// Of an offset or a count: 8 in BigTIFF.
    size_t m_wordBytes = 4;
    std::string m_entries;
};

}  // namespace framemill::media
