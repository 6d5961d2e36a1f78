#include "engine/blocks/formatters/http_request.h"

#include <algorithm>
#include <cmath>

#include <curl/curl.h>
#include <dlfcn.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace framemill {
namespace {

void* findInLibrary(const char* name) {
    static void* const library = dlopen("libcurl.so.4", RTLD_NOW | RTLD_LOCAL);
    void* function = library ? dlsym(library, name) : nullptr;
    if (!function) throw StepError("libcurl cannot be loaded. Install Framemill again.");
    return function;
}

/// libcurl, loaded at the first request: linking it would add about 10 ms to the start of every process.
struct Curl {
#define FIND(function) reinterpret_cast<decltype(&(function))>(findInLibrary(#function))
    CURLcode started = FIND(curl_global_init)(CURL_GLOBAL_DEFAULT);
    decltype(&curl_easy_escape) escape = FIND(curl_easy_escape);
    decltype(&curl_free) freeText = FIND(curl_free);
    decltype(&curl_easy_init) newTransfer = FIND(curl_easy_init);
    decltype(&curl_easy_cleanup) freeTransfer = FIND(curl_easy_cleanup);
    decltype(&curl_easy_setopt) setOption = FIND(curl_easy_setopt);
    decltype(&curl_easy_perform) perform = FIND(curl_easy_perform);
    decltype(&curl_easy_getinfo) getInfo = FIND(curl_easy_getinfo);
    decltype(&curl_easy_strerror) describe = FIND(curl_easy_strerror);
    decltype(&curl_slist_append) appendToList = FIND(curl_slist_append);
    decltype(&curl_slist_free_all) freeList = FIND(curl_slist_free_all);
    decltype(&curl_mime_init) newParts = FIND(curl_mime_init);
    decltype(&curl_mime_free) freeParts = FIND(curl_mime_free);
    decltype(&curl_mime_addpart) addPart = FIND(curl_mime_addpart);
    decltype(&curl_mime_name) setPartName = FIND(curl_mime_name);
    decltype(&curl_mime_filename) setPartFileName = FIND(curl_mime_filename);
    decltype(&curl_mime_data) setPartData = FIND(curl_mime_data);
#undef FIND
};

const Curl& curl() {
    static const Curl functions;
    return functions;
}

template <auto release>
struct Releaser {
    void operator()(auto* handle) const { (curl().*release)(handle); }
};

template <class T, auto release>
using Owned = std::unique_ptr<T, Releaser<release>>;

template <class T>
T* allocated(T* handle) {
    if (!handle) throw std::bad_alloc();
    return handle;
}

std::string escaped(const std::string& text) {
    return Owned<char, &Curl::freeText>(allocated(curl().escape(nullptr, text.data(), int(text.size()))))
        .get();
}

std::string urlEncoded(const Named<std::string>& fields) {
    std::string text;
    for (const auto& [name, value] : fields)
        text += (text.empty() ? "" : "&") + escaped(name) + "=" + escaped(value);
    return text;
}

std::string withQuery(const std::string& url, const Named<std::string>& query) {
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

int isStopped(void* stop, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    return static_cast<const std::stop_token*>(stop)->stop_requested() ? 1 : 0;
}

class Transfer {
public:
    Transfer(const HttpRequest& request, const std::stop_token& stop) {
        set(CURLOPT_URL, withQuery(request.url, request.query).c_str());
        set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
        set(CURLOPT_PROTOCOLS_STR, "http,https");
        set(CURLOPT_USERAGENT, "framemill");
        set(CURLOPT_TIMEOUT_MS, std::lround(std::ceil(request.timeoutSeconds * 1000)));
        set(CURLOPT_NOSIGNAL, 1L);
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

    std::optional<std::string> perform() {
        const CURLcode code = curl().perform(m_curl.get());
        if (code == CURLE_ABORTED_BY_CALLBACK) throw Stopped();
        if (code != CURLE_OK) return curl().describe(code);
        long status = 0;
        curl().getInfo(m_curl.get(), CURLINFO_RESPONSE_CODE, &status);
        if (status < 300) return std::nullopt;
        // Following a redirection would send the data to a place that the Workflow does not name.
        return "The server answered with status " + std::to_string(status) +
               (status < 400 ? ", a redirection, which is not followed" : "");
    }

private:
    void set(CURLoption option, auto value) {
        if (const CURLcode code = curl().setOption(m_curl.get(), option, value); code != CURLE_OK)
            throw StepError(std::string("the request cannot be made: ") + curl().describe(code) + ".");
    }

    void addHeader(const std::string& line) {
        if (line.find_first_of("\r\n") != std::string::npos)
            throw StepError("a header holds a line break. Send that value in the body instead.");
        curl_slist* list = allocated(curl().appendToList(m_headers.get(), line.c_str()));
        if (!m_headers) m_headers.reset(list);
    }

    void setBody(const HttpRequest& request) {
        if (!request.files.empty()) {
            m_parts.reset(allocated(curl().newParts(m_curl.get())));
            for (const auto& [name, content] : request.form) addPart(name, content);
            for (const auto& [name, content] : request.files)
                curl().setPartFileName(addPart(name, content), name.c_str());
            set(CURLOPT_MIMEPOST, m_parts.get());
        } else if (!request.form.empty()) {
            set(CURLOPT_COPYPOSTFIELDS, urlEncoded(request.form).c_str());
        } else if (request.json) {
            if (!hasContentType(request)) addHeader("Content-Type: application/json");
            set(CURLOPT_COPYPOSTFIELDS, request.json->c_str());
        }
    }

    curl_mimepart* addPart(const std::string& name, const std::string& content) {
        curl_mimepart* part = allocated(curl().addPart(m_parts.get()));
        if (curl().setPartName(part, name.c_str()) != CURLE_OK ||
            curl().setPartData(part, content.data(), content.size()) != CURLE_OK)
            throw std::bad_alloc();
        return part;
    }

    // The transfer points to the headers and parts, so it is destroyed first.
    Owned<curl_slist, &Curl::freeList> m_headers;
    Owned<curl_mime, &Curl::freeParts> m_parts;
    Owned<CURL, &Curl::freeTransfer> m_curl{allocated(curl().newTransfer())};
};

}  // namespace

std::optional<std::string> send(const HttpRequest& request, const std::stop_token& stop) {
    return Transfer(request, stop).perform();
}

}  // namespace framemill
