#include "engine/results/seen_files.h"

#include <fstream>

#include <fmt/format.h>

namespace framemill::results {

// A name may hold any byte but NUL.
void writeSeenFile(ReplacingFile& list, const std::string& input, const SeenFile& file) {
    const auto& [size, contents, stamp, checksum, modified] = file.fingerprint;
    list.write(fmt::format("{} {} {} {} {} {} {}", size, contents, stamp, checksum, modified,
                           file.header.empty() ? "{}" : file.header, input) +
               '\0');
}

SeenFiles readSeenFiles(const std::filesystem::path& list) {
    SeenFiles files;
    if (!pathExists(list)) return files;
    std::ifstream text(list, std::ios::binary);
    SeenFile seen;
    auto& [size, contents, stamp, checksum, modified] = seen.fingerprint;
    for (std::string input;
         std::getline((text >> size >> contents >> stamp >> checksum >> modified >> seen.header).ignore(),
                      input, '\0');)
        files.emplace_hint(files.end(), input, seen);
    if (!text.eof()) throwStorageError("read", list);
    return files;
}

}  // namespace framemill::results
