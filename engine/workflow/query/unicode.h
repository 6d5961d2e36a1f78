#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Text as Python sees it: a sequence of code points. All text is UTF-8; a stray byte counts as one character.

namespace framemill::query {

/// Removes the first character from `text`, which must not be empty, and gives it.
std::string_view takeCharacter(std::string_view& text);

/// The code point of one character. A stray byte gives U+DC80 to U+DCFF, as in Python.
int32_t codePointOf(std::string_view character);

int64_t countCharacters(std::string_view text);

/// Python's `text[start:end]`: a negative position counts from the end.
std::string_view sliceCharacters(std::string_view text, int64_t start, int64_t end);

std::string toLower(std::string_view text);
std::string toUpper(std::string_view text);

/// Whether Python's `repr` shows the character itself, and not an escape.
bool isPrintable(int32_t codePoint);

}  // namespace framemill::query
