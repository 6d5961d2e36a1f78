#pragma once

// Hugging Face's hub, or the mirror that $HF_ENDPOINT names.

#include <optional>
#include <string>

#include "engine/base/http.h"
#include "engine/models/library/catalogue.h"

namespace framemill::models {

inline constexpr std::string_view defaultHub = "https://huggingface.co";

/// A download that failed, and may succeed another time.
class DownloadError : public Error {
public:
    explicit DownloadError(const std::string& message) : Error(Cause::DownloadFailed, message) {}
};

/// Throws DownloadError if $HF_HUB_OFFLINE forbids the use of the network.
void requireOnline();

/// A request as it is to be sent.
struct Addressed {
    std::string url;
    HttpFields headers;
};

/// An address on the hub moves to $HF_ENDPOINT, and gets $HF_TOKEN, or else the token that Hugging Face's
/// login saved. No other address does.
Addressed addressed(const std::string& url);

/// Gives what `request(headers)` does. If the hub refuses the token, which may have expired, it asks again
/// without, as anybody can for what is public.
auto askWithOrWithoutToken(const HttpFields& headers, const auto& request) {
    constexpr int unauthorised = 401;
    auto failure = request(headers);
    if (failure && failure->status == unauthorised && !headers.empty()) failure = request(HttpFields());
    return failure;
}

/// What to do about a failure with this HTTP status, as a sentence.
std::string remedyFor(int status);

/// "owner/name", from that or from the repository's address.
std::optional<std::string> repositoryNamedBy(std::string_view name);

/// Its files are pinned to the commit that the revision is at now. Throws as findRemoteModel() does.
RemoteModel lookUpRepository(const std::string& repository, const RepositoryChoice& choice,
                             const std::stop_token& stop);

}  // namespace framemill::models
