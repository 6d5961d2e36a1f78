#include "engine/results/export/draft.h"

#include <cerrno>

#include <fmt/format.h>
#include <unistd.h>

#include "engine/base/ids.h"
#include "engine/base/os/folders.h"
#include "engine/base/text.h"
#include "engine/media/media_file.h"
#include "engine/results/folded_name.h"
#include "engine/results/output_names.h"

namespace fs = std::filesystem;

namespace framemill::results {
namespace {

constexpr size_t longestName = 200;

}  // namespace

Draft::Draft(fs::path destination, bool isFolder)
    : m_destination(std::move(destination)),
      m_folder(
          m_destination.parent_path() /
          fmt::format(".framemill-export-{:016x}", Seed().with(m_destination.filename().native()).bits())) {
    createFolders(m_folder);
    m_lock = FileLock::acquire(m_folder / "lock");
    if (!m_lock)
        throw Refusal("Another export is writing " + m_destination.string() +
                      ". Wait for it, or choose another place.");
    removePath(path().parent_path());
    createFolders(isFolder ? path() : path().parent_path());
}

Draft::~Draft() {
    std::error_code error;
    fs::remove_all(m_folder, error);
}

std::string Draft::claim(std::string_view stem, std::string_view extension) {
    std::string portable;
    for (const std::string& part : split(stem, '/'))
        portable += (portable.empty() ? "" : "/") + portableName(part, longestName);
    if (portable.empty()) portable = "_";
    const auto hashOf = [&](const std::string& name) {
        return Seed().with(foldedName(name + std::string(extension))).bits();
    };
    // Going on from the last number keeps this quick where thousands of long names were cut to one.
    int& number = m_claimedNames[hashOf(portable)];
    if (++number == 1) return portable;
    for (;; ++number) {
        std::string name = fmt::format("{}~{}", portable, number);
        if (m_claimedNames.emplace(hashOf(name), 1).second) return name;
    }
}

/// Unlike createFolders() it syncs nothing, since commit() syncs all at once.
fs::path Draft::prepare(const std::string& name) const {
    fs::path target = path() / name;
    std::error_code error;
    fs::create_directories(target.parent_path(), error);
    errno = error.value();
    if (error) throwStorageError("create", target.parent_path());
    return target;
}

void Draft::write(const std::string& name, std::string_view bytes) const {
    File(prepare(name), File::Mode::Replace).write(0, bytes);
}

void Draft::copy(const std::string& name, const fs::path& source) const {
    const media::MediaFile isReadable(source);
    const fs::path target = prepare(name);
    File(target, File::Mode::Replace).copy(0, File(source, File::Mode::Read), 0, sizeOfFile(source));
    // A disk that keeps no times is no reason to fail.
    std::error_code error;
    fs::last_write_time(target, fs::last_write_time(source, error), error);
}

void Draft::link(const std::string& name, const fs::path& source) const {
    const media::MediaFile isReadable(source);
    if (symlink(source.c_str(), prepare(name).c_str()) != 0)
        throwStorageError("make a link in", m_destination);
}

void Draft::commit() {
    if (std::error_code error; fs::is_directory(path(), error)) syncContents(path());
    moveFile(path(), m_destination);
}

}  // namespace framemill::results
