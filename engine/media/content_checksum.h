#pragma once

// Fingerprint::checksum, which covers all of a file's bytes. Users' jobs keep it, so the method must not
// change.

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string>
#include <thread>

namespace framemill::media {

class MediaFile;

struct CheckedBytes {
    std::string bytes;
    /// Never 0.
    int64_t checksum = 0;
};

/// Throws as MediaFile::readAll().
CheckedBytes readWithChecksum(const MediaFile& file);

/// Of a file of any size; 0 if it cannot be read. Throws Stopped.
int64_t readChecksum(const std::filesystem::path& file, const std::stop_token& stop = {});

/// Takes a video's checksum on a thread of its own, while the video is decoded. Whichever is ahead brings the
/// bytes into the system's cache for the other. For one thread at a time.
class BackgroundChecksum {
public:
    /// `stamp` is the file's Fingerprint::stamp. A file that has lost it by the end gets no checksum.
    BackgroundChecksum(std::filesystem::path file, int64_t stamp);

    /// 0 until all is read.
    int64_t value() const { return m_value; }
    /// Reads the rest on this thread, and gives value(), which is 0 if reading fails. Throws Stopped.
    int64_t finish(const std::stop_token& stop);

private:
    void read(const std::stop_token& stop);

    std::filesystem::path m_file;
    int64_t m_stamp;
    int64_t m_offset = 0;
    uint64_t m_sum = 0;
    std::atomic<int64_t> m_value = 0;
    std::jthread m_thread;
};

}  // namespace framemill::media
