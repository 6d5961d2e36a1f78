#include "engine/library/model_download.h"

#include <fmt/format.h>

#include "engine/base/sha256.h"
#include "engine/base/text.h"
#include "engine/jobs/system/file.h"
#include "engine/library/hub.h"
#include "engine/staging/downloads.h"

namespace fs = std::filesystem;

namespace framemill {
namespace {

constexpr int attemptsForEachAddress = 3;

/// The rest of an address may hold a secret.
std::string hostOf(const std::string& url) {
    const size_t start = url.find("//") + 2;
    const std::string authority = url.substr(start, url.find('/', start) - start);
    return authority.substr(authority.rfind('@') + 1);
}

std::optional<DownloadFailure> mismatchOf(const fs::path& path, const RemoteFile& file) {
    if (sizeOfFile(path) != file.bytes)
        return DownloadFailure{
            .reason = fmt::format("It has {} bytes instead of {}.", sizeOfFile(path), file.bytes)};
    if (const std::string actual = sha256OfFile(path);
        !file.sha256.empty() && actual != toLowerAscii(file.sha256))
        return DownloadFailure{.reason = fmt::format("Its SHA-256 is {} instead of {}, so it was discarded.",
                                                     actual, file.sha256)};
    return std::nullopt;
}

void fetch(const RemoteFile& file, const fs::path& path, const std::function<void(int64_t)>& progress,
           const std::stop_token& stop) {
    createFolders(path.parent_path());
    std::string reasons;
    int status = 0;
    for (const std::string& address : file.urls) {
        const auto [url, headers] = addressed(address);
        std::optional<DownloadFailure> failure = downloadOne(
            {url, path, headers}, {.attempts = attemptsForEachAddress, .bytes = file.bytes}, progress, stop);
        if (failure && failure->type == "file-size-limit-exceeded")
            failure->reason = fmt::format("It has more than the {} bytes that it should.", file.bytes);
        if (!failure) failure = mismatchOf(path, file);
        if (!failure) return;
        removePath(path);
        reasons += fmt::format(" From {}: {}", hostOf(url), failure->reason);
        status = failure->status;
    }
    throw DownloadError(fmt::format("Cannot download {}.{} {}", file.path, reasons, remedyFor(status)));
}

}  // namespace

void downloadModel(const RemoteModel& model, const fs::path& folder, const DownloadProgress& progress,
                   const std::stop_token& stop) {
    requireOnline();
    int64_t finished = 0;
    const auto report = [&, total = model.bytes()](int64_t bytes) {
        if (progress) progress(finished + bytes, total);
    };
    for (const RemoteFile& file : model.files) {
        report(0);
        if (file.bytes > 0) fetch(file, folder / file.path, report, stop);
        finished += file.bytes;
    }
    report(0);
}

}  // namespace framemill
