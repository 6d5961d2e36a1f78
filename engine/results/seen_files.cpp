#include "engine/results/seen_files.h"

#include <fstream>

#include <fmt/format.h>

namespace framemill::results {

// A name may hold any byte but NUL.
void writeSeenFile(ReplacingFile& list, const std::string& input, const media::Fingerprint& fingerprint) {
    list.write(fmt::format("{} {} {} {} {} {}", fingerprint.size, fingerprint.contents, fingerprint.stamp,
                           fingerprint.checksum, fingerprint.modified, input) +
               '\0');
}

SeenFiles readSeenFiles(const std::filesystem::path& list) {
    SeenFiles files;
    if (!pathExists(list)) return files;
    std::ifstream text(list, std::ios::binary);
    media::Fingerprint seen;
    for (std::string input; std::getline(
             (text >> seen.size >> seen.contents >> seen.stamp >> seen.checksum >> seen.modified).ignore(),
             input, '\0');)
        files.emplace_hint(files.end(), input, seen);
    if (!text.eof()) throwStorageError("read", list);
    return files;
}

}  // namespace framemill::results
