#include "engine/media/fingerprint.h"

#include <isa-l/crc64.h>

#include "engine/base/checksum.h"
#include "engine/media/input_listing.h"
#include "engine/media/map_sidecars.h"
#include "engine/media/media_file.h"

namespace framemill::media {
namespace {

int64_t neverZero(const Seed& hash) {
    return int64_t(hash.bits() | 1);
}

Seed hashOfContents(const File& file, int64_t size) {
    constexpr int64_t sampleBytes = 8 << 10;
    if (size <= 3 * sampleBytes) return checksumOfFile(file, size);
    const std::string start = file.read(0, sampleBytes);
    if (start.starts_with("II") || start.starts_with("MM") || start.starts_with("BM"))
        return checksumOfFile(file, size);
    return Seed()
        .with(start)
        .with(file.read(size / 2, sampleBytes))
        .with(file.read(size - sampleBytes, sampleBytes));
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

int64_t checksumOfPicture(std::string_view bytes) {
    // Three times as fast as a Seed's hash, which counts at thousands of pictures a second.
    return neverZero(
        Seed().with(crc64_ecma_refl(0, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size())));
}

int64_t readChecksumOfPicture(const std::filesystem::path& file) try {
    return checksumOfPicture(MediaFile(file).readAll());
} catch (const InputError&) {
    return 0;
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
