#include "engine/models/migrations/names_file.h"

#include "engine/base/errors.h"
#include "engine/base/files.h"
#include "engine/base/text_file.h"

namespace framemill::models {

std::optional<std::string> undecodedLibraryNames(const std::filesystem::path& file) {
    if (!std::filesystem::exists(file.parent_path() / "origin.json")) return std::nullopt;
    try {
        readTextFile(file);
        return std::nullopt;
    } catch (const InputError& error) {
        return error.cause() == Cause::Undecodable ? std::optional(readFile(file)) : std::nullopt;
    }
}

}  // namespace framemill::models
