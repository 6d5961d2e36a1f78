#include "engine/base/http.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <exception>

#include <curl/curl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/text.h"

namespace framemill::inline base {
namespace {

constexpr long mostRedirections = 5;
constexpr long secondsOfSilence = 30;

template <auto release>
struct Releaser {
    void operator()(auto* handle) const { release(handle); }
};

template <class T, auto release>
using Owned = std::unique_ptr<T, Releaser<release>>;

template <class T>
T* allocated(T* handle) {
    if (!handle) throw std::bad_alloc();
    return handle;
}

CURL* newHandle() {
    static const CURLcode start = [] {
        // With CURLOPT_NOSIGNAL, which threads need, libcurl leaves this to us.
        std::signal(SIGPIPE, SIG_IGN);
        return curl_global_init(CURL_GLOBAL_DEFAULT);
    }();
    if (start != CURLE_OK)
        throw BadRequest(std::string("libcurl cannot start: ") + curl_easy_strerror(start) + ".");
    return allocated(curl_easy_init());
}

std::string urlEncoded(const HttpFields& fields) {
    std::string text;
    for (const auto& [name, value] : fields)
        text += (text.empty() ? "" : "&") + percentEncoded(name) + "=" + percentEncoded(value);
    return text;
}

std::string withQuery(const std::string& url, const HttpFields& query) {
    if (query.empty()) return url;
    const std::string address = url.substr(0, url.find('#'));
    return address + (address.find('?') == std::string::npos ? "?" : "&") + urlEncoded(query);
}

bool hasContentType(const HttpRequest& request) {
    return std::ranges::any_of(
        request.headers, [](const auto& header) { return toLowerAscii(header.first) == "content-type"; });
}

size_t discard(char*, size_t size, size_t count, void*) {
    return size * count;
}

size_t append(char* bytes, size_t, size_t count, void* body) try {
    static_cast<std::string*>(body)->append(bytes, count);
    return count;
} catch (const std::bad_alloc&) {
    return CURL_WRITEFUNC_ERROR;
}

int isStopped(void* stop, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    return static_cast<const std::stop_token*>(stop)->stop_requested() ? 1 : 0;
}

bool isTemporary(CURLcode code) {
    constexpr CURLcode passing[] = {
        CURLE_COULDNT_RESOLVE_HOST, CURLE_COULDNT_CONNECT,      CURLE_OPERATION_TIMEDOUT,
        CURLE_SSL_CONNECT_ERROR,    CURLE_GOT_NOTHING,          CURLE_PARTIAL_FILE,
        CURLE_SEND_ERROR,           CURLE_RECV_ERROR,           CURLE_HTTP2,
        CURLE_HTTP2_STREAM,         CURLE_COULDNT_RESOLVE_PROXY};
    return std::ranges::count(passing, code) > 0;
}

/// One request on a borrowed handle.
class Transfer {
public:
    Transfer(CURL* handle, const HttpRequest& request, const std::stop_token& stop) : m_curl(handle) {
        if (request.url.find('\0') != std::string::npos)
            throw BadRequest(
                "the address holds a NUL character, at which it would be cut off. Write it as %00.");
        set(CURLOPT_URL, withQuery(request.url, request.query).c_str());
        set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
        set(CURLOPT_PROTOCOLS_STR, "http,https");
        set(CURLOPT_USERAGENT, "framemill");
        set(CURLOPT_TIMEOUT_MS, std::lround(std::ceil(request.timeoutSeconds * 1000)));
        set(CURLOPT_NOSIGNAL, 1L);
        if (const char* authorities = std::getenv("SSL_CERT_FILE"); authorities && *authorities)
            set(CURLOPT_CAINFO, authorities);
        set(CURLOPT_WRITEFUNCTION, discard);
        set(CURLOPT_NOPROGRESS, 0L);
        set(CURLOPT_XFERINFOFUNCTION, isStopped);
        set(CURLOPT_XFERINFODATA, &stop);
        for (const auto& [name, value] : request.headers)
            addHeader(name + (value.empty() ? ";" : ": " + value));
        addHeader("Expect:");  // or libcurl waits for leave to send a large body
        setBody(request);
        set(CURLOPT_HTTPHEADER, m_headers.get());
    }

    void downloadTo(const HttpReceiver& receiver, bool isSecure) {
        m_receiver = &receiver;
        set(CURLOPT_WRITEFUNCTION, receive);
        set(CURLOPT_WRITEDATA, this);
        set(CURLOPT_FAILONERROR, 1L);
        // libcurl keeps Authorization and Cookie from other hosts, but passes on all other headers.
        set(CURLOPT_FOLLOWLOCATION, 1L);
        set(CURLOPT_MAXREDIRS, mostRedirections);
        set(CURLOPT_REDIR_PROTOCOLS_STR, isSecure ? "https" : "http,https");
        set(CURLOPT_CONNECTTIMEOUT, secondsOfSilence);
        set(CURLOPT_LOW_SPEED_LIMIT, 1L);
        set(CURLOPT_LOW_SPEED_TIME, secondsOfSilence);
    }

    void collectIn(std::string& body, size_t mostBytes) {
        set(CURLOPT_WRITEFUNCTION, append);
        set(CURLOPT_WRITEDATA, &body);
        set(CURLOPT_MAXFILESIZE_LARGE, curl_off_t(mostBytes));
    }

    void avoidProxy() { set(CURLOPT_PROXY, ""); }

    std::optional<HttpFailure> perform() {
        const CURLcode code = curl_easy_perform(m_curl.get());
        if (m_thrown) std::rethrow_exception(m_thrown);
        if (code == CURLE_ABORTED_BY_CALLBACK) throw Stopped();
        if (code != CURLE_OK && code != CURLE_HTTP_RETURNED_ERROR)
            return HttpFailure{curl_easy_strerror(code), 0, isTemporary(code)};
        const int status = answeredStatus();
        if (status < 300) return std::nullopt;
        // Following a redirection would send the data to a place that the user did not name.
        return HttpFailure{"The server answered with status " + std::to_string(status) +
                               (status < 400 ? ", a redirection, which is not followed" : ""),
                           status, status == 408 || status == 429 || status >= 500, retryAfter()};
    }

private:
    static size_t receive(char* bytes, size_t, size_t count, void* transfer) {
        Transfer& self = *static_cast<Transfer*>(transfer);
        // FAILONERROR lets through a redirection without a target, and some refusals to authenticate.
        if (self.answeredStatus() >= 300) return count;
        try {
            if (!std::exchange(self.m_hasBegun, true)) self.m_receiver->begin(self.answer());
            self.m_receiver->take({bytes, count});
            return count;
        } catch (...) {
            self.m_thrown = std::current_exception();  // It must not unwind through C.
            return CURL_WRITEFUNC_ERROR;
        }
    }

    int answeredStatus() const {
        long status = 0;
        curl_easy_getinfo(m_curl.get(), CURLINFO_RESPONSE_CODE, &status);
        return int(status);
    }

    std::string answeredHeader(const char* name) const {
        curl_header* header = nullptr;
        const CURLHcode code = curl_easy_header(m_curl.get(), name, 0, CURLH_HEADER, -1, &header);
        return code == CURLHE_OK ? header->value : "";
    }

    int64_t retryAfter() const {
        curl_off_t seconds = 0;
        curl_easy_getinfo(m_curl.get(), CURLINFO_RETRY_AFTER, &seconds);
        // Hugging Face says it as "api";r=0;t=55.
        const std::string limit = answeredHeader("RateLimit");
        if (const size_t at = limit.find(";t=");
            seconds == 0 && answeredStatus() == 429 && at != std::string::npos)
            std::from_chars(limit.data() + at + 3, limit.data() + limit.size(), seconds);
        return seconds;
    }

    HttpAnswer answer() const {
        curl_off_t length = -1;
        curl_easy_getinfo(m_curl.get(), CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
        return {answeredStatus(), length, answeredHeader("ETag"), answeredHeader("Content-Range"),
                answeredHeader("Link")};
    }

    void set(CURLoption option, auto value) {
        if (const CURLcode code = curl_easy_setopt(m_curl.get(), option, value); code != CURLE_OK)
            throw BadRequest(std::string("the request cannot be made: ") + curl_easy_strerror(code) + ".");
    }

    void addHeader(const std::string& line) {
        if (line.find_first_of("\r\n") != std::string::npos || line.find('\0') != std::string::npos)
            throw BadRequest("a header holds a line break or a NUL. Send that value in the body instead.");
        curl_slist* list = allocated(curl_slist_append(m_headers.get(), line.c_str()));
        if (!m_headers) m_headers.reset(list);
    }

    void setBody(const HttpRequest& request) {
        if (!request.files.empty()) {
            m_parts.reset(allocated(curl_mime_init(m_curl.get())));
            for (const auto& [name, content] : request.form) addPart(name, content);
            for (const auto& [name, content] : request.files)
                if (curl_mime_filename(addPart(name, content), name.c_str()) != CURLE_OK)
                    throw std::bad_alloc();
            set(CURLOPT_MIMEPOST, m_parts.get());
        } else if (!request.form.empty()) {
            set(CURLOPT_COPYPOSTFIELDS, urlEncoded(request.form).c_str());
        } else if (request.json) {
            if (!hasContentType(request)) addHeader("Content-Type: application/json");
            set(CURLOPT_COPYPOSTFIELDS, request.json->c_str());
        }
    }

    curl_mimepart* addPart(const std::string& name, const std::string& content) {
        curl_mimepart* part = allocated(curl_mime_addpart(m_parts.get()));
        if (curl_mime_name(part, name.c_str()) != CURLE_OK ||
            curl_mime_data(part, content.data(), content.size()) != CURLE_OK)
            throw std::bad_alloc();
        return part;
    }

    const HttpReceiver* m_receiver = nullptr;
    bool m_hasBegun = false;
    std::exception_ptr m_thrown;
    // The handle points to the headers and parts, so it is reset before they are destroyed.
    Owned<curl_slist, curl_slist_free_all> m_headers;
    Owned<curl_mime, curl_mime_free> m_parts;
    Owned<CURL, curl_easy_reset> m_curl;
};

}  // namespace

std::string percentEncoded(std::string_view bytes) {
    if (bytes.empty()) return "";  // To libcurl, a length of 0 means up to a NUL.
    return Owned<char, curl_free>(allocated(curl_easy_escape(nullptr, bytes.data(), int(bytes.size()))))
        .get();
}

std::string percentEncodedPath(std::string_view path) {
    std::vector<std::string> parts = split(path, '/');
    for (std::string& part : parts) part = percentEncoded(part);
    return fmt::to_string(fmt::join(parts, "/"));
}

std::string percentDecoded(const std::string& text) {
    int length = 0;
    const Owned<char, curl_free> bytes(
        allocated(curl_easy_unescape(nullptr, text.c_str(), int(text.size()), &length)));
    return {bytes.get(), size_t(length)};
}

bool isWebAddress(std::string_view url) {
    return isSecureWebAddress(url) || toLowerAscii(url).starts_with("http://");
}

bool isSecureWebAddress(std::string_view url) {
    return toLowerAscii(url).starts_with("https://");
}

std::optional<HttpFailure> send(const HttpRequest& request, const std::stop_token& stop) {
    const Owned<CURL, curl_easy_cleanup> handle(newHandle());
    return Transfer(handle.get(), request, stop).perform();
}

std::optional<WebServer> webServerOf(const std::string& url) {
    const Owned<CURLU, curl_url_cleanup> parsed(allocated(curl_url()));
    if (!isWebAddress(url) || url.find_first_of(std::string_view("?#\0", 3)) != std::string::npos ||
        curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK)
        return std::nullopt;
    const auto part = [&](CURLUPart which) {
        char* text = nullptr;
        curl_url_get(parsed.get(), which, &text, 0);
        const Owned<char, curl_free> owned(text);
        return toLowerAscii(text ? text : "");
    };
    if (!part(CURLUPART_USER).empty() || !part(CURLUPART_PASSWORD).empty()) return std::nullopt;
    const std::string host = part(CURLUPART_HOST), port = part(CURLUPART_PORT);
    const bool isNumeric = host.find_first_not_of("0123456789.") == std::string::npos;
    return WebServer{port.empty() ? host : host + ":" + port, host == "localhost" || host == "[::1]" ||
                                                                  host == "0.0.0.0" ||
                                                                  (isNumeric && host.starts_with("127."))};
}

HttpReply sendAndRead(const HttpRequest& request, size_t mostBytes, const std::stop_token& stop) {
    const Owned<CURL, curl_easy_cleanup> handle(newHandle());
    HttpReply reply;
    Transfer transfer(handle.get(), request, stop);
    transfer.collectIn(reply.body, mostBytes);
    if (webServerOf(request.url).value_or(WebServer()).isThisComputer) transfer.avoidProxy();
    reply.failure = transfer.perform();
    return reply;
}

HttpClient::HttpClient() : m_handle(allocated(curl_easy_init()), curl_easy_cleanup) {}

std::optional<HttpFailure> HttpClient::get(const std::string& url, const HttpFields& headers,
                                           const HttpReceiver& receiver, const std::stop_token& stop) {
    Transfer transfer(m_handle.get(), {.method = "GET", .url = url, .headers = headers, .timeoutSeconds = 0},
                      stop);
    transfer.downloadTo(receiver, isSecureWebAddress(url));
    return transfer.perform();
}

}  // namespace framemill::inline base
