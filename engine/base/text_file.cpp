#include "engine/base/text_file.h"

#include "engine/base/errors.h"
#include "engine/base/files.h"

namespace framemill::inline base {

std::string readTextFile(const std::filesystem::path& path, size_t mostMebibytes) {
    std::string bytes = readFile(path, mostMebibytes);
    if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
    const bool isBigEndian = bytes.starts_with("\xFE\xFF");
    if (!isBigEndian && !bytes.starts_with("\xFF\xFE")) return bytes;

    std::u16string units;
    for (size_t i = 2; i + 1 < bytes.size(); i += 2) {
        const auto first = uint8_t(bytes[i]), second = uint8_t(bytes[i + 1]);
        units += char16_t(isBigEndian ? first << 8 | second : second << 8 | first);
    }
    try {
        // The standard library's one conversion from UTF-16 that is not deprecated.
        return std::filesystem::path(units).string();
    } catch (const std::filesystem::filesystem_error&) {
        throw InputError("unreadable", path.string() + " begins as UTF-16, but is not. Save it as UTF-8.");
    }
}

}  // namespace framemill::inline base
