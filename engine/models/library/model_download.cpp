#include "engine/models/library/model_download.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/downloads.h"
#include "engine/base/os/file.h"
#include "engine/base/sha256.h"
#include "engine/base/text.h"
#include "engine/models/library/hub.h"
#include "engine/models/onnx/signature.h"

namespace fs = std::filesystem;

namespace framemill::models {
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

/// The user names a repository, and may have done so wrongly; the catalogue's addresses are not theirs to
/// fix.
std::string remedyAfter(const RemoteModel& model, int status) {
    if (model.task.empty()) return remedyFor(status);
    return "Check the connection, and any proxy, HF_ENDPOINT or HF_TOKEN, and try again.";
}

void fetch(const RemoteModel& model, const RemoteFile& file, const fs::path& path,
           const std::function<void(int64_t)>& progress, const std::stop_token& stop) {
    createFolders(path.parent_path());
    std::string reasons;
    int status = 0;
    for (const std::string& address : file.urls) {
        const Addressed request = addressed(address);
        std::optional<DownloadFailure> failure =
            askWithOrWithoutToken(request.headers, [&](const HttpFields& headers) {
                return downloadOne({request.url, path, headers},
                                   {.attempts = attemptsForEachAddress, .bytes = file.bytes}, progress, stop);
            });
        if (failure && failure->type == "file-size-limit-exceeded")
            failure->reason = fmt::format("It has more than the {} bytes that it should.", file.bytes);
        if (!failure) failure = mismatchOf(path, file);
        if (!failure) return;
        removePath(path);
        reasons += fmt::format(" From {}: {}", hostOf(request.url), failure->reason);
        status = failure->status;
    }
    throw DownloadError(
        fmt::format("Cannot download {}.{} {}", file.path, reasons, remedyAfter(model, status)));
}

/// Those of the repository's other files that the network, which has arrived, keeps weights in.
std::vector<RemoteFile> furtherWeights(const RemoteModel& model, const fs::path& folder) try {
    if (model.otherFiles.empty()) return {};
    const fs::path network = model.files.front().path;
    std::vector<RemoteFile> files;
    for (const std::string& name : readWeightFileNames(folder / network)) {
        const std::string path = (network.parent_path() / name).lexically_normal();
        const auto found = std::ranges::find(model.otherFiles, path, &RemoteFile::path);
        if (found != model.otherFiles.end()) files.push_back(*found);
    }
    return files;
} catch (const UnsupportedModel&) {
    return {};  // Whoever opens the model next says what is wrong with it.
}

}  // namespace

void downloadModel(const RemoteModel& model, const fs::path& folder, const DownloadProgress& progress,
                   const std::stop_token& stop) {
    requireOnline();
    int64_t finished = 0, total = 0;
    const auto report = [&](int64_t bytes) {
        if (progress && total > 0) progress(finished + bytes, total);
    };
    const auto fetchAll = [&](const std::vector<RemoteFile>& files) {
        for (const RemoteFile& file : files) total += file.bytes;
        for (const RemoteFile& file : files) {
            report(0);
            if (file.bytes > 0) fetch(model, file, folder / file.path, report, stop);
            finished += file.bytes;
        }
    };
    fetchAll(model.files);
    fetchAll(furtherWeights(model, folder));
    report(0);
}

}  // namespace framemill::models
