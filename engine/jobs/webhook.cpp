#include "engine/jobs/webhook.h"

#include <cstdlib>

#include "engine/base/errors.h"
#include "engine/base/http.h"

namespace framemill::jobs {
namespace {

constexpr const char* urlLabel = "notifications_url";
constexpr const char* workspaceLabel = "notifications_workspace";

}  // namespace

Webhook Webhook::at(const std::string& url) {
    if (!url.empty() && !isWebAddress(url))
        throw Refusal("--notifications-url must start with https:// or http://.");
    const char* workspace = std::getenv("FRAMEMILL_WORKSPACE_ID");
    return {url, workspace && *workspace ? workspace : "local"};
}

Webhook Webhook::of(JobSettings settings) {
    return {settings.labels[urlLabel], settings.labels[workspaceLabel]};
}

void Webhook::subscribeTo(JobSettings& settings) const {
    if (url.empty()) return;
    settings.labels[urlLabel] = url;
    settings.labels[workspaceLabel] = workspace;
}

}  // namespace framemill::jobs
