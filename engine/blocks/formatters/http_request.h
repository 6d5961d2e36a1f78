#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "engine/workflow/value.h"

namespace framemill {

/// Names and values are given as they are, without any encoding.
struct HttpRequest {
    std::string method;
    /// http or https.
    std::string url;
    Named<std::string> query;
    Named<std::string> headers;
    /// The body is multipart if there are files, else a form if that has fields, else `json`.
    Named<std::string> files;
    Named<std::string> form;
    std::optional<std::string> json;
    double timeoutSeconds = 2;
};

/// Waits for the answer and discards it. Gives the reason if the request failed or was answered with an error
/// status; the reason never holds the URL, which may contain a secret. Throws Stopped. Thread-safe.
std::optional<std::string> send(const HttpRequest& request, const std::stop_token& stop);

}  // namespace framemill
