#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace framemill::inline base {

/// Text that a person saved, as UTF-8 without a byte order mark. It may also be UTF-16 with one, as Notepad
/// and PowerShell write it. For anything else, throws InputError (Undecodable) with `name` and the place.
std::string decodeText(std::string_view bytes, std::string_view name);

/// The same of a file. Also throws as readFile() does.
std::string readTextFile(const std::filesystem::path& path, size_t mostMebibytes = 16);

/// Both from 1. Columns count characters.
struct TextPlace {
    size_t line;
    size_t column;
};

/// Of whatever follows `text`.
TextPlace placeAfter(std::string_view text);

}  // namespace framemill::inline base
