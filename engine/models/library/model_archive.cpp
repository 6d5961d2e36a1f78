#include "engine/models/library/model_archive.h"

#include <algorithm>
#include <clocale>
#include <memory>
#include <ranges>

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/os/file.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/models/model_files.h"

namespace fs = std::filesystem;

namespace framemill::models {
namespace {

constexpr int mostMembers = 2000;
constexpr ptrdiff_t mostLevels = 16;
constexpr size_t pieceBytes = 1 << 20;

/// Weights hardly compress, so an archive that grows twentyfold holds something else.
int64_t mostBytesFrom(const fs::path& archive) {
    constexpr int64_t least = int64_t{64} << 20, most = int64_t{16} << 30;
    return std::clamp(20 * sizeOfFile(archive), least, most);
}

/// libarchive gives names in the thread's encoding, and none for those that do not fit it.
class Utf8Names {
public:
    Utf8Names() = default;
    Utf8Names(const Utf8Names&) = delete;
    ~Utf8Names() {
        uselocale(m_before);
        if (m_locale) freelocale(m_locale);
    }

private:
    locale_t m_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    locale_t m_before = uselocale(m_locale);
};

class Unpacker {
public:
    Unpacker(fs::path archive, fs::path folder) : m_path(std::move(archive)), m_folder(std::move(folder)) {
        if (!m_reader) throw std::bad_alloc();
        check(archive_read_support_format_zip_seekable(m_reader.get()));
        check(archive_read_open_filename(m_reader.get(), m_path.c_str(), pieceBytes));
    }

    fs::path run() {
        archive_entry* entry = nullptr;
        for (int members = 1; check(archive_read_next_header(m_reader.get(), &entry)) != ARCHIVE_EOF;
             ++members) {
            if (members > mostMembers) refuse(fmt::format("has more than {} members", mostMembers));
            const fs::path name = safeName(entry);
            // macOS adds a twin of each file, which holds its attributes.
            if (archive_entry_filetype(entry) == AE_IFDIR || name.filename().string().starts_with("._"))
                continue;
            if (archive_entry_filetype(entry) != AE_IFREG)
                refuse(fmt::format("holds the link '{}'", name.string()));
            if (modelFileKind(m_folder / name) == ModelFileKind::Checkpoint) m_checkpoint = name;
            write(name);
        }
        return onlyNetwork();
    }

private:
    [[noreturn]] void refuse(const std::string& fault) const {
        throw Refusal(
            fmt::format("The archive {} {}. If you trust it, unpack it, and add the model's folder or file.",
                        m_path.string(), fault));
    }

    la_ssize_t check(la_ssize_t result) const {
        if (result >= 0) return result;
        const char* reason = archive_error_string(m_reader.get());
        throw Refusal(
            fmt::format("{} cannot be read as a ZIP archive ({}). Check the path, or download it again.",
                        m_path.string(), trimmed(reason ? reason : "it is damaged")));
    }

    fs::path safeName(archive_entry* entry) const {
        const char* stated = archive_entry_pathname(entry);
        const fs::path name(stated ? stated : "");
        if (name.empty() || name.is_absolute() || std::find(name.begin(), name.end(), "..") != name.end())
            refuse(fmt::format("has a member outside its folder, '{}'", name.string()));
        if (std::distance(name.begin(), name.end()) > mostLevels) refuse("has folders nested too deeply");
        return name.lexically_normal();
    }

    /// The bytes that come count, whatever the archive says of their number.
    void write(const fs::path& name) {
        const fs::path path = m_folder / name;
        std::error_code error;
        fs::create_directories(path.parent_path(), error);
        if (pathExists(path) || error == std::errc::not_a_directory || error == std::errc::file_exists)
            refuse(fmt::format("has two members in the place of '{}'", name.string()));
        const File file(path, File::Mode::Replace);
        int64_t offset = 0;
        while (const la_ssize_t bytes =
                   check(archive_read_data(m_reader.get(), m_piece.data(), m_piece.size()))) {
            m_bytes += bytes;
            if (m_bytes > m_mostBytes) refuse("unpacks to more than " + formatBytes(m_mostBytes));
            file.write(offset, {m_piece.data(), size_t(bytes)});
            offset += bytes;
        }
    }

    fs::path onlyNetwork() const {
        if (const std::optional<fs::path> network = mainFileOf(m_folder)) return *network;
        const std::map<std::string, fs::path> models = listModelFiles(m_folder);
        if (models.size() > 1)
            refuse(fmt::format("holds several models: {}", fmt::join(std::views::keys(models), ", ")));
        if (!models.empty()) return models.begin()->second;
        if (!m_checkpoint.empty()) refuse("holds no ONNX file, but the checkpoint " + m_checkpoint.string());
        throw Refusal("The archive " + m_path.string() +
                      " holds no ONNX file. Check that it is the model's.");
    }

    Utf8Names m_names;
    fs::path m_path;
    fs::path m_folder;
    fs::path m_checkpoint;
    int64_t m_mostBytes = mostBytesFrom(m_path);
    int64_t m_bytes = 0;
    std::string m_piece = std::string(pieceBytes, '\0');
    std::unique_ptr<archive, decltype(&archive_read_free)> m_reader{archive_read_new(), archive_read_free};
};

}  // namespace

fs::path unpackModel(const fs::path& archive, const fs::path& folder) {
    removePath(folder);
    createFolders(folder);
    return Unpacker(archive, folder).run();
}

}  // namespace framemill::models
