#include "engine/base/archive.h"

#include <algorithm>
#include <exception>
#include <memory>

#include <archive.h>
#include <archive_entry.h>
#include <sys/stat.h>

#include "engine/base/os/file.h"
#include "engine/base/os/on_demand_library.h"

namespace framemill::inline base {
namespace {

constexpr int64_t pieceBytes = 1 << 20;

/// Loaded at the first use, since it brings libxml2 and ICU with it.
struct LibArchive {
    OnDemandLibrary library{"libarchive.so.13"};
    decltype(&archive_write_new) newWriter = FIND_FUNCTION(library, archive_write_new);
    decltype(&archive_write_free) freeWriter = FIND_FUNCTION(library, archive_write_free);
    decltype(&archive_write_add_filter_gzip) useGzip = FIND_FUNCTION(library, archive_write_add_filter_gzip);
    decltype(&archive_write_set_format_gnutar) useTar =
        FIND_FUNCTION(library, archive_write_set_format_gnutar);
    decltype(&archive_write_set_bytes_in_last_block) setPadding =
        FIND_FUNCTION(library, archive_write_set_bytes_in_last_block);
    decltype(&archive_write_open) open = FIND_FUNCTION(library, archive_write_open);
    decltype(&archive_write_header) writeHeader = FIND_FUNCTION(library, archive_write_header);
    decltype(&archive_write_data) writeData = FIND_FUNCTION(library, archive_write_data);
    decltype(&archive_write_close) close = FIND_FUNCTION(library, archive_write_close);
    decltype(&archive_error_string) describe = FIND_FUNCTION(library, archive_error_string);
    decltype(&archive_entry_new) newEntry = FIND_FUNCTION(library, archive_entry_new);
    decltype(&archive_entry_free) freeEntry = FIND_FUNCTION(library, archive_entry_free);
    decltype(&archive_entry_copy_pathname) setName = FIND_FUNCTION(library, archive_entry_copy_pathname);
    decltype(&archive_entry_copy_stat) setStatus = FIND_FUNCTION(library, archive_entry_copy_stat);
};

const LibArchive& lib() {
    static const LibArchive functions;
    return functions;
}

class ArchiveWriter {
public:
    explicit ArchiveWriter(const std::filesystem::path& path) : m_file(path) {
        if (!m_archive) throw std::bad_alloc();
        check(lib().useGzip(m_archive.get()));
        // GNU's format takes names of any length, and as bytes whatever the locale.
        check(lib().useTar(m_archive.get()));
        check(lib().setPadding(m_archive.get(), 1));
        check(lib().open(m_archive.get(), this, nullptr, write, nullptr));
    }

    void add(const NamedFile& member) {
        const File source(member.path, File::Mode::Read);
        struct stat status{};
        if (fstat(source.descriptor(), &status) != 0) throwStorageError("examine", member.path);
        const std::unique_ptr<archive_entry, decltype(lib().freeEntry)> entry(lib().newEntry(),
                                                                              lib().freeEntry);
        if (!entry) throw std::bad_alloc();
        lib().setName(entry.get(), member.name.c_str());
        lib().setStatus(entry.get(), &status);
        check(lib().writeHeader(m_archive.get(), entry.get()));
        for (int64_t offset = 0; offset < status.st_size; offset += pieceBytes) {
            const std::string piece = source.read(offset, std::min(pieceBytes, status.st_size - offset));
            check(lib().writeData(m_archive.get(), piece.data(), piece.size()));
        }
    }

    void commit() {
        check(lib().close(m_archive.get()));
        m_file.commit();
    }

private:
    static la_ssize_t write(archive*, void* writer, const void* bytes, size_t count) {
        ArchiveWriter& self = *static_cast<ArchiveWriter*>(writer);
        try {
            self.m_file.write({static_cast<const char*>(bytes), count});
            return la_ssize_t(count);
        } catch (...) {
            self.m_thrown = std::current_exception();  // It must not unwind through C.
            return -1;
        }
    }

    void check(la_ssize_t result) const {
        if (m_thrown) std::rethrow_exception(m_thrown);
        if (result >= 0) return;
        const char* reason = lib().describe(m_archive.get());
        throw StorageError("storage_failed", std::string("Cannot compress the results: ") +
                                                 (reason ? reason : "libarchive failed") +
                                                 ". Export them without --keep-archives.");
    }

    ReplacingFile m_file;
    std::exception_ptr m_thrown;
    // Last, since freeing it may still write.
    std::unique_ptr<archive, decltype(LibArchive::freeWriter)> m_archive{lib().newWriter(), lib().freeWriter};
};

}  // namespace

void writeArchive(const std::filesystem::path& path, std::span<const NamedFile> files) {
    writeArchive(path, [&](const AddToArchive& add) { std::ranges::for_each(files, add); });
}

void writeArchive(const std::filesystem::path& path, const std::function<void(const AddToArchive&)>& list) {
    ArchiveWriter writer(path);
    list([&](const NamedFile& file) { writer.add(file); });
    writer.commit();
}

}  // namespace framemill::inline base
