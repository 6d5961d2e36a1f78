#pragma once

// The file in which an output folder says by itself what its rows were made of. Throws StorageError.

#include <filesystem>
#include <map>
#include <string>

#include "engine/base/os/file.h"
#include "engine/media/fingerprint.h"

namespace framemill::results {

struct SeenFile {
    media::Fingerprint fingerprint;
    /// From encodeHeader(), or empty.
    std::string header;
};

/// By the names that rows give their inputs.
using SeenFiles = std::map<std::string, SeenFile>;

void writeSeenFile(ReplacingFile& list, const std::string& input, const SeenFile& file);
/// None if there is no list, as in a folder of release 0.1.0.
SeenFiles readSeenFiles(const std::filesystem::path& list);

}  // namespace framemill::results
