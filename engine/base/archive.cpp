#include "engine/base/archive.h"

#include <algorithm>
#include <exception>
#include <memory>

#include <archive.h>
#include <archive_entry.h>
#include <sys/stat.h>

#include "engine/base/os/file.h"

namespace framemill::inline base {
namespace {

constexpr int64_t pieceBytes = 1 << 20;

class ArchiveWriter {
public:
    enum class Format { TarGz, Zip };

    ArchiveWriter(const std::filesystem::path& path, Format format) : m_file(path) {
        if (!m_archive) throw std::bad_alloc();
        if (format == Format::Zip) {
            check(archive_write_set_format_zip(m_archive.get()));
        } else {
            check(archive_write_add_filter_gzip(m_archive.get()));
            // GNU's format takes names of any length, and as bytes whatever the locale.
            check(archive_write_set_format_gnutar(m_archive.get()));
        }
        check(archive_write_set_bytes_in_last_block(m_archive.get(), 1));
        check(archive_write_open(m_archive.get(), this, nullptr, write, nullptr));
    }

    void add(const NamedFile& member) {
        const File source(member.path, File::Mode::Read);
        struct stat status{};
        if (fstat(source.descriptor(), &status) != 0) throwStorageError("examine", member.path);
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        if (!entry) throw std::bad_alloc();
        archive_entry_copy_pathname(entry.get(), member.name.c_str());
        archive_entry_copy_stat(entry.get(), &status);
        check(archive_write_header(m_archive.get(), entry.get()));
        for (int64_t offset = 0; offset < status.st_size; offset += pieceBytes) {
            const std::string piece = source.read(offset, std::min(pieceBytes, status.st_size - offset));
            check(archive_write_data(m_archive.get(), piece.data(), piece.size()));
        }
    }

    void commit() {
        check(archive_write_close(m_archive.get()));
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
        const char* reason = archive_error_string(m_archive.get());
        throw StorageError(Cause::StorageFailed, std::string("Cannot compress the results: ") +
                                                     (reason ? reason : "libarchive failed") +
                                                     ". Export them without --keep-archives.");
    }

    ReplacingFile m_file;
    std::exception_ptr m_thrown;
    // Last, since freeing it may still write.
    std::unique_ptr<archive, decltype(&archive_write_free)> m_archive{archive_write_new(),
                                                                      archive_write_free};
};

}  // namespace

void writeArchive(const std::filesystem::path& path, std::span<const NamedFile> files) {
    writeArchive(path, [&](const AddToArchive& add) { std::ranges::for_each(files, add); });
}

void writeArchive(const std::filesystem::path& path, const std::function<void(const AddToArchive&)>& list) {
    ArchiveWriter writer(path, ArchiveWriter::Format::TarGz);
    list([&](const NamedFile& file) { writer.add(file); });
    writer.commit();
}

void writeZip(const std::filesystem::path& path, const std::function<void(const AddToArchive&)>& list) {
    ArchiveWriter writer(path, ArchiveWriter::Format::Zip);
    list([&](const NamedFile& file) { writer.add(file); });
    writer.commit();
}

}  // namespace framemill::inline base
