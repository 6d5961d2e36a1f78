#include "engine/media/content_checksum.h"

#include <algorithm>

#include <isa-l/crc64.h>

#include "engine/base/ids.h"
#include "engine/media/fingerprint.h"
#include "engine/media/media_file.h"

namespace framemill::media {
namespace {

/// A part is summed while it is still in the core's cache, which makes that nearly free.
constexpr int64_t summedPartBytes = 256 << 10;

uint64_t sumWith(uint64_t sum, std::string_view part) {
    return crc64_ecma_refl(sum, reinterpret_cast<const uint8_t*>(part.data()), part.size());
}

int64_t checksumFrom(uint64_t sum) {
    return int64_t(Seed().with(sum).bits() | 1);
}

/// Goes on from `offset`. False if it was stopped, or the file cannot be read.
bool sumToTheEnd(const std::filesystem::path& path, int64_t& offset, uint64_t& sum,
                 const std::stop_token& stop) try {
    const MediaFile file(path);
    for (std::string part; offset < file.size(); part.clear()) {
        if (stop.stop_requested() || file.append(part, offset, summedPartBytes) == 0) return false;
        sum = sumWith(sum, part);
        offset += std::ssize(part);
    }
    return true;
} catch (const InputError&) {
    return false;
}

}  // namespace

CheckedBytes readWithChecksum(const MediaFile& file) {
    file.requireHoldable();
    std::string bytes;
    bytes.reserve(size_t(file.size()));
    uint64_t sum = 0;
    while (const int64_t added = file.append(bytes, std::ssize(bytes), summedPartBytes))
        sum = sumWith(sum, std::string_view(bytes).substr(bytes.size() - size_t(added)));
    return {std::move(bytes), checksumFrom(sum)};
}

int64_t readChecksum(const std::filesystem::path& file, const std::stop_token& stop) {
    int64_t offset = 0;
    uint64_t sum = 0;
    if (sumToTheEnd(file, offset, sum, stop)) return checksumFrom(sum);
    if (stop.stop_requested()) throw Stopped();
    return 0;
}

BackgroundChecksum::BackgroundChecksum(std::filesystem::path file, int64_t stamp)
    : m_file(std::move(file)),
      m_stamp(stamp),
      m_thread([this](const std::stop_token& stop) { read(stop); }) {}

void BackgroundChecksum::read(const std::stop_token& stop) {
    if (sumToTheEnd(m_file, m_offset, m_sum, stop) && stampOf(m_file) == m_stamp)
        m_value = checksumFrom(m_sum);
}

/// A thread that only waited could not be told from one whose disk is dead.
int64_t BackgroundChecksum::finish(const std::stop_token& stop) {
    m_thread = {};
    if (m_value == 0) read(stop);
    if (m_value == 0 && stop.stop_requested()) throw Stopped();
    return m_value;
}

}  // namespace framemill::media
