#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace framemill::inline base {

/// Appends the shortest text that reads back as `number`, as Python prints it: 1.0, 0.25, 1e-05, nan.
void appendFloat(std::string& text, double number);

/// The number that the whole of `text` spells, give or take surrounding white space.
std::optional<double> parseNumber(std::string_view text);

/// Changes ASCII letters only.
std::string toLowerAscii(std::string_view text);

/// Without leading and trailing ASCII white space.
std::string_view trimmed(std::string_view text);

/// The pieces between separators; none for empty text.
std::vector<std::string> split(std::string_view text, char separator);

/// `bytes` in the standard Base64 alphabet, padded.
std::string toBase64(std::string_view bytes);

/// " Did you mean 'x'?" for the candidate nearest to a mistyped `name`, or "" if none is near.
std::string didYouMean(std::string_view name, std::span<const std::string> candidates);

/// The length of the well-formed UTF-8 character that starts `text`, or 0 if there is none.
size_t utf8CharacterLength(std::string_view text);

}  // namespace framemill::inline base
