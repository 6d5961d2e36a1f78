#include "engine/jobs/runner/input_reader.h"

#include <memory>
#include <utility>

#include "engine/jobs/patience.h"
#include "engine/media/content_checksum.h"
#include "engine/media/migrations/changed_decoding.h"

namespace framemill::jobs {

template <class Answer>
Answer InputReader::read(size_t file,
                         std::function<Answer(const std::filesystem::path&, const std::stop_token&)> reader) {
    constexpr int64_t noticeableBytes = 2'000'000'000;
    if (m_isInterrupted && m_isInterrupted()) throw Stopped();
    const int64_t before = std::exchange(m_bytes, m_bytes + m_inputs.listing.files[file].size);
    if (before < noticeableBytes && m_bytes >= noticeableBytes)
        announceWait("Reading the files that may have changed, to see whether their rows still hold.");
    const std::filesystem::path path = m_inputs.pathOf(file);
    const auto answer = std::make_shared<Answer>();
    readPatiently(
        path.string(),
        [answer, path, reader = std::move(reader)](const std::stop_token& stop) {
            *answer = reader(path, stop);
        },
        m_isInterrupted);
    return *answer;
}

int64_t InputReader::checksumOf(size_t file) {
    if (!m_checksums.contains(file)) m_checksums.emplace(file, read<int64_t>(file, media::readChecksum));
    return m_checksums.at(file);
}

std::optional<std::string> InputReader::changeSinceFirstRelease(size_t file) try {
    const media::MediaKind kind = m_inputs.listing.files[file].kind;
    return read<std::string>(file, [kind](const std::filesystem::path& path, const std::stop_token&) {
        return media::changeSinceFirstRelease(path, kind);
    });
} catch (const InputError& error) {
    if (error.cause() == Cause::Unreadable) return std::nullopt;
    return "damage is noticed that used to pass";
}

}  // namespace framemill::jobs
