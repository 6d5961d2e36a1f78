#include "engine/base/files.h"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <sys/stat.h>

#include "engine/base/errors.h"

namespace framemill::inline base {
namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

[[noreturn]] void throwUnreadable(const std::filesystem::path& path) {
    const std::string reason = std::generic_category().message(errno);
    throw InputError(Cause::Unreadable, "Cannot read " + path.string() + ": " + reason +
                                            ". Check the path and its permissions.");
}

}  // namespace

std::string readFile(const std::filesystem::path& path, size_t mostMebibytes) {
    const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rbe"));
    struct stat status{};
    if (!file || fstat(fileno(file.get()), &status) != 0) throwUnreadable(path);

    const auto requireWithinLimit = [&](size_t size) {
        if (size <= mostMebibytes << 20) return;
        throw InputError(Cause::TooLarge, path.string() + " is over the limit of " +
                                              std::to_string(mostMebibytes) +
                                              " MiB. Check that it is the right file, or shorten it.");
    };
    requireWithinLimit(size_t(status.st_size));

    // The size is only a hint: pipes and files under /proc report none.
    std::string bytes(size_t(status.st_size) + 1, '\0');
    size_t filled = std::fread(bytes.data(), 1, bytes.size(), file.get());
    while (filled == bytes.size()) {
        bytes.resize(2 * filled + 4096);
        filled += std::fread(bytes.data() + filled, 1, bytes.size() - filled, file.get());
        requireWithinLimit(filled);
    }
    if (std::ferror(file.get())) throwUnreadable(path);
    bytes.resize(filled);
    return bytes;
}

}  // namespace framemill::inline base
