#include "engine/media/fingerprint.h"

#include <algorithm>

#include <sys/stat.h>

#include "engine/base/checksum.h"
#include "engine/media/chunks.h"
#include "engine/media/image_header.h"
#include "engine/media/input_listing.h"
#include "engine/media/map_sidecars.h"
#include "engine/media/media_file.h"

namespace framemill::media {
namespace {

int64_t neverZero(const Seed& hash) {
    return int64_t(hash.bits() | 1);
}

constexpr int64_t sampleBytes = 8 << 10;

bool isSampled(std::string_view start, int64_t size) {
    return size > 3 * sampleBytes && !start.starts_with("II") && !start.starts_with("MM") &&
           !start.starts_with("BM");
}

Seed hashOfContents(const File& file, int64_t size) {
    const std::string start = file.read(0, std::min(size, sampleBytes));
    if (!isSampled(start, size)) return checksumOfFile(file, size);
    return Seed()
        .with(start)
        .with(file.read(size / 2, sampleBytes))
        .with(file.read(size - sampleBytes, sampleBytes));
}

/// Where a JPEG's last segment of tags and tables ends.
int64_t startOfScan(const MediaFile& jpeg) {
    int64_t end = 0;
    findChunk(jpeg, ChunkLayout::Jpeg, [&](const Chunk& segment) {
        end = segment.end;
        return false;
    });
    return end;
}

}  // namespace

int64_t stampOf(const InputFile& file) {
    if (!file.exists()) return 0;
    return neverZero(Seed().with(uint64_t(file.size)).with(uint64_t(file.modified)).with(file.inode));
}

int64_t stampOf(const std::filesystem::path& file) {
    return stampOf(examineFile(file));
}

Fingerprint fingerprintOf(const std::filesystem::path& file) try {
    const InputFile status = examineFile(file);
    if (!status.exists()) return {};
    const Seed hash = hashOfContents(File(file, File::Mode::Read), status.size);
    return {.size = status.size,
            .contents = neverZero(hash.with(uint64_t(status.size))),
            .stamp = stampOf(status),
            .modified = status.modified};
} catch (const StorageError&) {
    return {};
}

bool needsChecksum(const std::filesystem::path& file) try {
    const File opened(file, File::Mode::Read);
    return isSampled(opened.read(0, std::min(opened.size(), sampleBytes)), opened.size());
} catch (const StorageError&) {
    return false;
}

int64_t hashOfJpegPicture(const std::filesystem::path& file, Orientation turn) try {
    const MediaFile opened(file);
    if (containerOf(opened) != ImageContainer::Jpeg) return 0;
    const int64_t scan = startOfScan(opened);
    const int64_t length = opened.size() - scan, sample = std::min(length, sampleBytes / 4);
    if (length <= 0) return 0;
    Seed hash = Seed().with(uint64_t(length)).with(turn.transpose).with(turn.mirrorX).with(turn.mirrorY);
    for (const int64_t half : {0, 1, 2})
        hash = hash.with(opened.read(scan + (length - sample) * half / 2, sample));
    return neverZero(hash);
} catch (const InputError&) {
    return 0;
}

int64_t inodeOfFolderOf(const std::filesystem::path& file) {
    struct stat status{};
    return stat(file.parent_path().c_str(), &status) == 0 ? int64_t(status.st_ino) : 0;
}

std::filesystem::path sidecarOf(std::filesystem::path input) {
    return input += ".json";
}

int64_t hashOfSidecars(const std::filesystem::path& input, bool withValues) try {
    const int64_t ofMap = hashOfMapSidecars(input);
    if (!withValues) return ofMap;
    const InputFile status = examineFile(sidecarOf(input));
    if (!status.exists()) return 0;
    return neverZero(
        checksumOfFile(File(sidecarOf(input), File::Mode::Read), status.size).with(uint64_t(ofMap)));
} catch (const StorageError&) {
    return 0;
}

}  // namespace framemill::media
