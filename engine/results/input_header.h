#pragma once

// What an input's file says beside its pixels. A job records it with the rows, since counts depend on times
// and places, and users take their memory cards out.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/media/capture_info.h"
#include "engine/results/objects/ground.h"

namespace framemill::results {

class ResultSet;

struct InputHeader {
    /// A record has only its time, position and altitude.
    media::CaptureInfo capture;
    /// It has the size of a video too.
    objects::Ground ground;
    /// The seconds that a video claims; 0 if unknown.
    double statedLength = 0;
    /// Only a record has these, for recognising the file later. See media/fingerprint.h.
    int64_t picture = 0;
    int64_t folder = 0;
};

/// JSON without spaces.
std::string encodeHeader(const InputHeader& header);
/// Nothing unless encodeHeader() could have given it.
std::optional<InputHeader> decodeHeader(std::string_view text);

// These read the file that the job saw, since a world file may have been put beside it, and otherwise the
// job's record. They throw InputError if there is neither.

InputHeader headerOf(const ResultSet& results, const std::string& input, media::MediaKind kind);
/// That part alone, which is quicker.
media::CaptureInfo captureOf(const ResultSet& results, const std::string& input, media::MediaKind kind);

}  // namespace framemill::results
