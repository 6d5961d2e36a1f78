#include "engine/media/input_listing.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

#include <dirent.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace framemill::media {
namespace {

namespace fs = std::filesystem;

constexpr auto imageExtensions =
    std::to_array<std::string_view>({"jpg", "jpeg", "jpe", "jfif", "mpo", "png", "tif", "tiff", "bmp", "dib",
                                     "jp2", "webp", "avif", "heic", "heif", "hif"});
constexpr auto videoExtensions = std::to_array<std::string_view>(
    {"mp4", "m4v", "mov",  "mkv", "webm", "avi", "wmv", "asf",  "flv",  "mpg", "mpeg",
     "ts",  "mts", "m2ts", "3gp", "mxf",  "ogv", "dav", "h264", "h265", "hevc"});

/// Besides dot files, the folders where Windows and Synology keep deleted files and thumbnails.
bool isHidden(std::string_view name) {
    return name.starts_with('.') || name == "$RECYCLE.BIN" || name == "System Volume Information" ||
           name == "@eaDir" || name == "lost+found";
}

struct FolderIdentity {
    dev_t device;
    ino_t inode;

    bool operator==(const FolderIdentity&) const = default;
};

InputFile describe(std::string relativePath, MediaKind kind, const struct stat& status) {
    return {std::move(relativePath), kind, status.st_size,
            status.st_mtim.tv_sec * 1'000'000 + status.st_mtim.tv_nsec / 1000, status.st_ino};
}

struct CloseFolder {
    void operator()(DIR* folder) const { closedir(folder); }
};

class FolderWalk {
public:
    FolderWalk(InputListing& listing, std::span<const fs::path> excluded, const std::stop_token& stop,
               EntryTest isPassedOver)
        : m_listing(listing), m_stop(stop), m_isPassedOver(isPassedOver) {
        for (const fs::path& folder : excluded)
            if (struct stat status{}; stat(folder.c_str(), &status) == 0)
                m_barred.push_back({status.st_dev, status.st_ino});
    }

    /// `prefix` is empty or ends in a slash.
    void enter(const std::string& prefix, FolderIdentity identity) {
        if (std::ranges::find(m_barred, identity) != m_barred.end()) return;
        m_barred.push_back(identity);
        for (const Subfolder& folder : list(prefix)) enter(folder.prefix, folder.identity);
        m_barred.pop_back();
    }

private:
    struct Subfolder {
        std::string prefix;
        FolderIdentity identity;
    };

    /// Adds the files, and leaves the subfolders until this one is closed: depth costs no descriptors.
    std::vector<Subfolder> list(const std::string& prefix) {
        std::vector<Subfolder> subfolders;
        const fs::path path = m_listing.root / prefix;
        const std::unique_ptr<DIR, CloseFolder> folder(opendir(path.c_str()));
        while (folder) {
            if (m_stop.stop_requested()) throw Stopped();
            errno = 0;
            const dirent* entry = readdir(folder.get());
            if (!entry) break;
            if (!prefix.empty() && m_isPassedOver && m_isPassedOver(path, entry->d_name))
                ++m_listing.skipped;
            else
                add(dirfd(folder.get()), prefix, *entry, subfolders);
        }
        if (const int error = errno; error != 0)
            m_listing.unreadableFolders.push_back(
                {prefix.substr(0, prefix.size() - 1),
                 fmt::format("Cannot list {}: {}. Check the folder's permissions and its disk.",
                             path.string(), std::generic_category().message(error))});
        return subfolders;
    }

    void add(int folder, const std::string& prefix, const dirent& entry, std::vector<Subfolder>& subfolders) {
        const std::string_view name = entry.d_name;
        if (name == "." || name == "..") return;
        const std::optional<MediaKind> kind = mediaKindOf(name);
        if (isHidden(name) || (!kind && entry.d_type == DT_REG)) {
            ++m_listing.skipped;
            return;
        }
        struct stat status{};
        const bool isKnown = fstatat(folder, entry.d_name, &status, 0) == 0;
        if (isKnown ? S_ISDIR(status.st_mode) : entry.d_type == DT_DIR)
            subfolders.push_back({prefix + entry.d_name + '/', {status.st_dev, status.st_ino}});
        else if (kind && (!isKnown || S_ISREG(status.st_mode)))
            m_listing.files.push_back(describe(prefix + entry.d_name, *kind, status));
        else
            ++m_listing.skipped;
    }

    InputListing& m_listing;
    const std::stop_token& m_stop;
    EntryTest m_isPassedOver;
    /// The excluded folders, then those being walked.
    std::vector<FolderIdentity> m_barred;
};

[[noreturn]] void refuseEmpty(const fs::path& input, const InputListing& listing) {
    if (!listing.unreadableFolders.empty()) throw Refusal(listing.unreadableFolders.front().message);
    throw Refusal(
        fmt::format("No images or videos in {} ({} other files skipped). Images end in .{}; videos in .{}.",
                    input.string(), listing.skipped, fmt::join(imageExtensions, ", ."),
                    fmt::join(videoExtensions, ", .")));
}

std::optional<MediaKind> kindByExtension(std::string_view fileName) {
    const size_t dot = fileName.rfind('.');
    if (dot == std::string_view::npos) return {};
    const std::string extension = toLowerAscii(fileName.substr(dot + 1));
    if (std::ranges::count(imageExtensions, extension) > 0) return MediaKind::Image;
    if (std::ranges::count(videoExtensions, extension) > 0) return MediaKind::Video;
    return {};
}

}  // namespace

std::optional<MediaKind> mediaKindOf(std::string_view fileName) {
    return isHidden(fileName) ? std::nullopt : kindByExtension(fileName);
}

InputFile examineFile(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
    return describe("", MediaKind::Image, status);
}

InputListing listInputs(const fs::path& input, std::span<const fs::path> excludedFolders,
                        const std::stop_token& stop, EntryTest isPassedOver) {
    struct stat status{};
    if (stat(input.c_str(), &status) != 0) {
        const std::string reason = std::generic_category().message(errno);
        throw Refusal(fmt::format("Cannot read the input {}: {}. Check the path.", input.string(), reason));
    }

    InputListing listing;
    if (S_ISDIR(status.st_mode)) {
        listing.root = fs::canonical(input);
        FolderWalk(listing, excludedFolders, stop, isPassedOver).enter("", {status.st_dev, status.st_ino});
    } else {
        listing.root = fs::canonical(fs::absolute(input).parent_path());
        const std::optional<MediaKind> kind = kindByExtension(input.filename().string());
        if (kind && S_ISREG(status.st_mode))
            listing.files.push_back(describe(input.filename(), *kind, status));
        else
            listing.skipped = 1;
    }
    if (listing.files.empty()) refuseEmpty(input, listing);
    std::ranges::sort(listing.files, {}, &InputFile::relativePath);
    std::ranges::sort(listing.unreadableFolders, {}, &UnreadableFolder::relativePath);
    return listing;
}

}  // namespace framemill::media
