#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/http.h"

namespace framemill::inline base {

struct Download {
    std::string url;
    /// Appears whole or not at all. Its name does not start with a dot.
    std::filesystem::path file;
    /// An `Authorization` header does not follow a redirection to another host or port.
    HttpFields headers;
};

struct DownloadLimits {
    int parallel = 8;
    /// For each file, if its failures may pass. See persist().
    int attempts = 5;
    /// Of one file; 0 lets the caller choose.
    int64_t bytes = 0;
};

struct DownloadFailure {
    /// "file-size-limit-exceeded" or "download-failed".
    std::string type;
    std::string reason;
    /// 0 unless the server's answer was the failure.
    int status = 0;
};

/// Makes up to `attempts`, while their failures may pass. The waits between them double from half a second to
/// 30, or are as long as the server asks. If that is more than 10 minutes, it gives up at once. Throws
/// Stopped.
std::optional<HttpFailure> persist(int attempts, const std::stop_token& stop,
                                   const std::function<std::optional<HttpFailure>()>& attempt);

/// Downloads the files that do not exist yet, into folders that do, and gives each one's failure. A download
/// that broke off, also in an earlier call, goes on from there if the server can tell that the file is still
/// the same. `progress` is called on this thread, ten times a second, with the number that have ended; it may
/// throw to stop. Throws StorageError.
std::vector<std::optional<DownloadFailure>> downloadAll(std::span<const Download> downloads,
                                                        const DownloadLimits& limits,
                                                        const std::function<void(int64_t)>& progress);

/// The same for one file, on this thread. `progress` hears how many of its bytes there are. Also throws
/// Stopped.
std::optional<DownloadFailure> downloadOne(const Download& download, const DownloadLimits& limits,
                                           const std::function<void(int64_t)>& progress,
                                           const std::stop_token& stop);

}  // namespace framemill::inline base
