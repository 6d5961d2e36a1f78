#include "engine/base/waits.h"

#include <utility>

namespace framemill::inline base {
namespace {

std::function<void(const std::string&)>& waitListener() {
    static std::function<void(const std::string&)> listener;
    return listener;
}

}  // namespace

void announceWait(const std::string& message) {
    if (waitListener()) waitListener()(message);
}

void setWaitListener(std::function<void(const std::string&)> listener) {
    waitListener() = std::move(listener);
}

}  // namespace framemill::inline base
