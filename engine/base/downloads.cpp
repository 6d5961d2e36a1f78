#include "engine/base/downloads.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>

#include "engine/base/files.h"
#include "engine/base/os/file.h"
#include "engine/base/sha256.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/base/waits.h"

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace framemill::inline base {
namespace {

constexpr int64_t bytesBetweenCheckpoints = 64 << 20;
constexpr int partialContent = 206;
constexpr int rangeNotSatisfiable = 416;

struct TooLarge {};
struct WrongRange {};

/// The start of a file, hidden beside its place. Its checkpoint holds the length that has been synced, and
/// the server's tag for that version.
class PartialFile {
public:
    /// A signed URL has another query each time that it is made.
    explicit PartialFile(const Download& download)
        : m_path(download.file.parent_path() /
                 ("." + sha256(download.file.filename().string() + '/' +
                               download.url.substr(0, download.url.find('?'))))),
          m_checkpoint(m_path.native() + ".checkpoint"),
          m_file(m_path, File::Mode::Update) {
        if (!pathExists(m_checkpoint)) return;
        const std::vector<std::string> fields = split(readFile(m_checkpoint), '\n');
        const auto bytes = int64_t(fields.size() == 2 ? parseNumber(fields[0]).value_or(0) : 0);
        if (bytes <= 0 || bytes > sizeOfFile(m_path)) return;
        m_bytes = m_checkpointed = bytes;
        m_tag = fields[1];
    }

    int64_t bytes() const { return m_bytes; }
    /// A weak tag does not vouch for the bytes.
    bool canResume() const { return m_bytes > 0 && m_tag.starts_with('"'); }

    HttpFields headersForRest() const {
        if (!canResume()) return {};
        return {{"Range", "bytes=" + std::to_string(m_bytes) + "-"}, {"If-Range", m_tag}};
    }

    void begin(const HttpAnswer& answer) {
        if (answer.status != partialContent) return startAfresh(answer.entityTag);
        const int64_t total = m_bytes + answer.length;
        const std::string rest = "bytes " + std::to_string(m_bytes) + "-" + std::to_string(total - 1) + "/" +
                                 std::to_string(total);
        if (!canResume() || answer.contentRange != rest || answer.entityTag != m_tag) throw WrongRange();
    }

    void startAfresh(const std::string& tag = "") {
        if (pathExists(m_checkpoint)) {
            removePath(m_checkpoint);
            syncFolder(m_path.parent_path());
        }
        m_bytes = m_checkpointed = 0;
        m_tag = tag;
    }

    void append(std::string_view bytes) {
        m_file.write(m_bytes, bytes);
        m_bytes += std::ssize(bytes);
        if (m_bytes - m_checkpointed >= bytesBetweenCheckpoints && canResume()) checkpoint();
    }

    /// Keeps what a later download can go on from, and nothing else.
    void setAside() {
        if (canResume()) return checkpoint();
        startAfresh();
        removePath(m_path);
    }

    void moveTo(const fs::path& path) {
        m_file.truncate(m_bytes);
        m_file.sync();
        moveFile(m_path, path);
        removePath(m_checkpoint);
    }

private:
    void checkpoint() {
        m_file.sync();
        replaceFile(m_checkpoint, std::to_string(m_bytes) + '\n' + m_tag);
        m_checkpointed = m_bytes;
    }

    fs::path m_path;
    fs::path m_checkpoint;
    File m_file;
    std::string m_tag;
    int64_t m_bytes = 0;
    int64_t m_checkpointed = 0;
};

void sleepFor(std::chrono::milliseconds time, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
    if (stop.stop_requested()) throw Stopped();
}

/// One thread's downloads.
class Downloader {
public:
    Downloader(const DownloadLimits& limits, std::stop_token stop, std::function<void(int64_t)> progress = {})
        : m_limits(limits), m_stop(std::move(stop)), m_progress(std::move(progress)) {}

    std::optional<DownloadFailure> fetch(const Download& download) {
        if (pathExists(download.file)) return std::nullopt;
        PartialFile partial(download);
        std::optional<DownloadFailure> failure;
        try {
            if (const auto last =
                    persist(m_limits.attempts, m_stop, [&] { return attempt(download, partial); }))
                failure = {"download-failed", last->reason + ".", last->status};
        } catch (const TooLarge&) {
            partial.startAfresh();
            failure = {"file-size-limit-exceeded",
                       "It is larger than " + formatBytes(m_limits.bytes) + ". Raise --max-file-size."};
        } catch (const Stopped&) {
            partial.setAside();
            throw;
        }
        failure ? partial.setAside() : partial.moveTo(download.file);
        return failure;
    }

private:
    std::optional<HttpFailure> attempt(const Download& download, PartialFile& partial) try {
        bool hasBody = false;
        const auto begin = [&](const HttpAnswer& answer) {
            hasBody = true;
            partial.begin(answer);
            if (answer.length > m_limits.bytes - partial.bytes()) throw TooLarge();
        };
        const auto take = [&](std::string_view bytes) {
            if (std::ssize(bytes) > m_limits.bytes - partial.bytes()) throw TooLarge();
            partial.append(bytes);
            if (m_progress) m_progress(partial.bytes());
        };
        HttpFields headers = partial.headersForRest();
        headers.insert(headers.end(), download.headers.begin(), download.headers.end());
        std::optional<HttpFailure> failure = m_client.get(download.url, headers, {begin, take}, m_stop);
        if (failure && failure->status == rangeNotSatisfiable) throw WrongRange();
        if (!failure && !hasBody) return HttpFailure{"The server sent an empty file"};
        return failure;
    } catch (const WrongRange&) {
        partial.startAfresh();
        return HttpFailure{.reason = "The server sent the wrong part of the file", .isTemporary = true};
    } catch (const BadRequest& error) {
        return HttpFailure{error.what()};
    }

    DownloadLimits m_limits;
    std::stop_token m_stop;
    std::function<void(int64_t)> m_progress;
    HttpClient m_client;
};

}  // namespace

std::optional<HttpFailure> persist(int attempts, const std::stop_token& stop,
                                   const std::function<std::optional<HttpFailure>()>& attempt) {
    constexpr int64_t longestWaitSeconds = 600;
    for (std::chrono::milliseconds wait = 500ms;; wait = std::min<std::chrono::milliseconds>(2 * wait, 30s)) {
        std::optional<HttpFailure> failure = attempt();
        if (!failure || !failure->isTemporary) return failure;
        const int64_t asked = std::max<int64_t>(failure->retryAfterSeconds, 0);
        if (--attempts <= 0 || asked > longestWaitSeconds) {
            if (asked > 0) failure->reason += ", and asks to wait " + formatDuration(double(asked));
            return failure;
        }
        if (asked > 0)
            announceWait("The server is busy. Waiting " + formatDuration(double(asked)) + ", as it asks.");
        sleepFor(std::max<std::chrono::milliseconds>(wait, std::chrono::seconds(asked)), stop);
    }
}

std::vector<std::optional<DownloadFailure>> downloadAll(std::span<const Download> downloads,
                                                        const DownloadLimits& limits,
                                                        const std::function<void(int64_t)>& progress) {
    std::vector<std::optional<DownloadFailure>> failures(downloads.size());
    std::atomic<size_t> next = 0;
    std::atomic<int64_t> ended = 0;
    const std::stop_source stop;
    const auto work = [&] {
        try {
            Downloader downloader(limits, stop.get_token());
            for (size_t i = next++; i < downloads.size() && !stop.stop_requested(); i = next++, ++ended)
                failures[i] = downloader.fetch(downloads[i]);
        } catch (const Stopped&) {
            return;  // Whoever asked for that has the exception that matters.
        } catch (...) {
            stop.request_stop();
            throw;
        }
    };

    std::vector<std::future<void>> workers;
    try {
        while (workers.size() < std::min(size_t(limits.parallel), downloads.size()))
            workers.push_back(std::async(std::launch::async, work));
        for (std::future<void>& worker : workers) {
            while (worker.wait_for(100ms) != std::future_status::ready) progress(ended);
            worker.get();
        }
    } catch (...) {
        stop.request_stop();
        throw;
    }
    return failures;
}

std::optional<DownloadFailure> downloadOne(const Download& download, const DownloadLimits& limits,
                                           const std::function<void(int64_t)>& progress,
                                           const std::stop_token& stop) {
    return Downloader(limits, stop, progress).fetch(download);
}

}  // namespace framemill::inline base
