#pragma once

// The library on disk, in format 1:
//
//     library.json      {"format": 1}
//     ID/               a model: a package as a models folder holds it, and origin.json
//     .work/            locks, downloads and models on their way in or out; may be deleted when nothing runs

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

#include "engine/base/os/file_lock.h"

namespace framemill::models {

/// What a model's own files do not say.
struct ModelOrigin {
    std::string source;
    std::string licence;
};

/// A folder for one task, which no other thread or process uses meanwhile. It outlasts this object.
struct Workplace {
    std::filesystem::path folder;
    FileLock lock;
};

/// Throws Refusal and StorageError.
class LibraryFolder {
public:
    /// Refuses a format that this release does not know.
    explicit LibraryFolder(std::filesystem::path root);

    /// The network under this id or one of its aliases.
    std::optional<std::filesystem::path> find(const std::string& id) const;
    /// Refuses an id that is not valid, that collides with another, or that is taken unless it `replaces`.
    void requireRoomFor(const std::string& id, bool replaces) const;
    /// Waits for whoever has the one of this name. Throws Stopped.
    Workplace workplace(const std::string& name, const std::stop_token& stop = {}) const;

    /// Copies `network`, which must be usable with the JSON object `settings`, and all that belongs to it.
    void install(const std::filesystem::path& network, const std::string& settings, const ModelOrigin& origin,
                 const std::string& id, bool replaces) const;
    void remove(const std::string& id) const;

    /// Nothing for a file that the library did not put there.
    static std::optional<ModelOrigin> originOf(const std::filesystem::path& network);

private:
    void removeBareFile(const std::string& id) const;

    std::filesystem::path m_root;
};

}  // namespace framemill::models
