#pragma once

// HTTP through libcurl. Certificates are always verified, against $SSL_CERT_FILE if that is set.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/base/errors.h"

namespace framemill::inline base {

/// Names and values as they are, without any encoding.
using HttpFields = std::vector<std::pair<std::string, std::string>>;

struct HttpRequest {
    std::string method;
    /// http or https.
    std::string url;
    HttpFields query;
    HttpFields headers;
    /// The body is multipart if there are files, else a form if that has fields, else `json`.
    HttpFields files;
    HttpFields form;
    std::optional<std::string> json;
    /// 0 is no limit.
    double timeoutSeconds = 2;
};

/// A request that cannot be put into HTTP.
class BadRequest : public Error {
public:
    explicit BadRequest(const std::string& message) : Error(Cause::BadRequest, message) {}
};

/// A server that steps need cannot be used for now. It fails the job, where an input's failure would soon be
/// that of all.
class ServiceUnusable : public Error {
public:
    explicit ServiceUnusable(const std::string& message) : Error(Cause::StepFailed, message) {}
};

struct HttpFailure {
    /// Never holds the URL, which may contain a secret.
    std::string reason;
    /// 0 unless the server's answer was the failure.
    int status = 0;
    /// The same request may succeed later.
    bool isTemporary = false;
    /// How long the server asks to be left alone; 0 if it does not say.
    int64_t retryAfterSeconds = 0;
};

/// Every byte but ASCII letters, digits and -._~ becomes %XX.
std::string percentEncoded(std::string_view bytes);
/// The same, but slashes stay.
std::string percentEncodedPath(std::string_view path);
std::string percentDecoded(const std::string& text);

/// Whether it starts with http:// or https://.
bool isWebAddress(std::string_view url);
bool isSecureWebAddress(std::string_view url);

/// The server that an address names.
struct WebServer {
    /// With the port, if the address names one.
    std::string host;
    bool isThisComputer = false;
};

/// Nothing unless `url` is a web address without a user, a query or a fragment.
std::optional<WebServer> webServerOf(const std::string& url);

/// Waits for the answer and discards it. Follows no redirection. Throws BadRequest and Stopped. Thread-safe.
std::optional<HttpFailure> send(const HttpRequest& request, const std::stop_token& stop);

struct HttpReply {
    std::optional<HttpFailure> failure;
    /// Also that of a failure.
    std::string body;
};

/// Like send(), but keeps the answer, and fails if that is longer than `mostBytes`. What is meant for this
/// computer goes through no proxy.
HttpReply sendAndRead(const HttpRequest& request, size_t mostBytes, const std::stop_token& stop);

/// What precedes the body of a successful answer. A missing header is empty.
struct HttpAnswer {
    int status = 0;
    /// Of the body, in bytes; -1 if the server does not say.
    int64_t length = -1;
    std::string entityTag;
    std::string contentRange;
    std::string link;
};

/// Neither is called for an empty body. What they throw ends the transfer, and reaches the caller.
struct HttpReceiver {
    std::function<void(const HttpAnswer&)> begin;
    std::function<void(std::string_view)> take;
};

/// Keeps its connections open from one download to the next. For one thread at a time.
class HttpClient {
public:
    HttpClient();

    /// Follows redirections, from an https address only to https, and gives up after 30 seconds of silence.
    /// Throws BadRequest and Stopped.
    std::optional<HttpFailure> get(const std::string& url, const HttpFields& headers,
                                   const HttpReceiver& receiver, const std::stop_token& stop);

private:
    std::shared_ptr<void> m_handle;
};

}  // namespace framemill::inline base
