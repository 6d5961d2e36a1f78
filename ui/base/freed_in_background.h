#pragma once

#include <QThreadPool>
#include <memory>

namespace framemill::ui {

/// Whoever lets go of it last does not wait while its many parts are freed and its files are closed.
template <class Large>
std::shared_ptr<const Large> freedInBackground(Large value) {
    return {new Large(std::move(value)),
            [](const Large* old) { QThreadPool::globalInstance()->start([old] { delete old; }); }};
}

}  // namespace framemill::ui
