#include "engine/media/media_file.h"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/base/errors.h"

namespace framemill::media {

MediaFile::MediaFile(std::filesystem::path path)
    : m_path(std::move(path)), m_file(std::fopen(m_path.c_str(), "rbe")) {
    struct stat status{};
    if (!m_file || fstat(fileno(m_file.get()), &status) != 0) throwUnreadable(errno);
    if (S_ISDIR(status.st_mode)) throwUnreadable(EISDIR);
    m_size = status.st_size;
    if (m_size == 0)
        throw InputError(Cause::EmptyFile,
                         fmt::format("{} is empty. Copy it from its source again.", m_path.string()));
}

std::string MediaFile::read(int64_t offset, int64_t count) const {
    constexpr int64_t windowBytes = 4096;
    if (count > windowBytes) {
        std::string bytes;
        append(bytes, offset, count);
        return bytes;
    }
    if (offset >= m_size) return {};
    if (offset < m_windowStart || std::min(offset + count, m_size) > m_windowStart + std::ssize(m_window)) {
        std::string window;
        append(window, offset, windowBytes);
        m_window = std::move(window);
        m_windowStart = offset;
    }
    return m_window.substr(size_t(offset - m_windowStart), size_t(count));
}

int64_t MediaFile::append(std::string& bytes, int64_t offset, int64_t count) const {
    const int64_t start = std::ssize(bytes), wanted = std::clamp<int64_t>(m_size - offset, 0, count);
    bytes.resize(size_t(start + wanted));
    int64_t filled = 0;
    while (filled < wanted) {
        const ssize_t got = pread(fileno(m_file.get()), bytes.data() + start + filled,
                                  size_t(wanted - filled), off_t(offset + filled));
        if (got == 0) break;
        if (got < 0 && errno != EINTR) throwUnreadable(errno);
        filled += std::max<ssize_t>(got, 0);
    }
    bytes.resize(size_t(start + filled));
    return filled;
}

void MediaFile::requireHoldable() const {
    if (m_size > INT32_MAX)  // OpenCV's limit
        throw InputError(Cause::TooLarge,
                         fmt::format("{} takes 2 GiB or more, too much to decode at once. If it is not "
                                     "damaged, save it as a TIFF, which is read piece by piece.",
                                     m_path.string()));
}

std::string MediaFile::readAll() const {
    requireHoldable();
    return read(0, m_size);
}

std::FILE* MediaFile::rewound() const {
    if (std::fseek(m_file.get(), 0, SEEK_SET) != 0) throwUnreadable(errno);
    return m_file.get();
}

void MediaFile::throwUnreadable(int error) const {
    throw InputError(Cause::Unreadable, fmt::format("Cannot read {}: {}. Check the path and its permissions.",
                                                    m_path.string(), std::generic_category().message(error)));
}

InputError undecodable(const std::filesystem::path& path, std::string_view reason) {
    return {Cause::Undecodable,
            fmt::format("Cannot decode {}: {}. Copy it from its source again, or convert it.", path.string(),
                        reason)};
}

Size checkedSize(const std::filesystem::path& path, int64_t width, int64_t height) {
    // OpenCV's limits, and so Roboflow's.
    constexpr int64_t longestSide = 1 << 20, largestArea = 1 << 30;
    if (width <= 0 || height <= 0) throw undecodable(path, "its header gives no size");
    if (width > longestSide || height > longestSide || width * height > largestArea)
        throw InputError(Cause::TooLarge,
                         fmt::format("{} declares {} x {} pixels, too many to decode at once. If that is its "
                                     "real size, save it as a TIFF, which is read piece by piece.",
                                     path.string(), width, height));
    return {int(width), int(height)};
}

}  // namespace framemill::media
