#pragma once

#include <string>

namespace framemill::media {

/// Something the user should know about an input that was read all the same.
struct InputWarning {
    /// A string literal, to group like warnings by: "truncated", "damaged", "more_pages", "bands_guessed" or
    /// "software_decoding".
    const char* cause;
    /// Names the file.
    std::string message;
};

}  // namespace framemill::media
