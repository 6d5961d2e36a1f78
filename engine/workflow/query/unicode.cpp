#include "engine/workflow/query/unicode.h"

#include <algorithm>
#include <array>

#include <utf8proc.h>

#include "engine/base/text.h"

namespace framemill::query {
namespace {

constexpr int32_t strayBytes = 0xDC00;

void append(std::string& text, int32_t codePoint) {
    std::array<utf8proc_uint8_t, 4> bytes{uint8_t(codePoint)};
    const bool isStray = utf8proc_category(codePoint) == UTF8PROC_CATEGORY_CS;
    text.append(bytes.begin(), bytes.begin() + (isStray ? 1 : utf8proc_encode_char(codePoint, bytes.data())));
}

bool hasCase(int32_t codePoint) {
    const utf8proc_category_t category = utf8proc_category(codePoint);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LT;
}

bool startsWithCasedLetter(std::string_view text) {
    return !text.empty() && hasCase(codePointOf(takeCharacter(text)));
}

}  // namespace

std::string_view takeCharacter(std::string_view& text) {
    const std::string_view character = text.substr(0, std::max<size_t>(utf8CharacterLength(text), 1));
    text.remove_prefix(character.size());
    return character;
}

int32_t codePointOf(std::string_view character) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(character.data());
    int32_t codePoint = 0;
    return utf8proc_iterate(bytes, std::ssize(character), &codePoint) > 0 ? codePoint : strayBytes + *bytes;
}

int64_t countCharacters(std::string_view text) {
    int64_t count = 0;
    for (; !text.empty(); takeCharacter(text)) ++count;
    return count;
}

std::string_view sliceCharacters(std::string_view text, int64_t start, int64_t end) {
    const int64_t length = countCharacters(text);
    const auto offsetOf = [&](int64_t position) {
        std::string_view rest = text;
        for (int64_t left = position < 0 ? position + length : position; left > 0 && !rest.empty(); --left)
            takeCharacter(rest);
        return text.size() - rest.size();
    };
    const size_t first = offsetOf(start);
    return text.substr(first, std::max(offsetOf(end), first) - first);
}

std::string toLower(std::string_view text) {
    constexpr int32_t capitalSigma = 0x3A3, finalSigma = 0x3C2, dottedCapitalI = 0x130, dotAbove = 0x307;
    std::string lower;
    for (bool followsLetter = false; !text.empty();) {
        const int32_t codePoint = codePointOf(takeCharacter(text));
        const bool endsWord = codePoint == capitalSigma && followsLetter && !startsWithCasedLetter(text);
        append(lower, endsWord ? finalSigma : utf8proc_tolower(codePoint));
        if (codePoint == dottedCapitalI) append(lower, dotAbove);
        followsLetter = hasCase(codePoint);
    }
    return lower;
}

std::string toUpper(std::string_view text) {
    std::string upper;
    while (!text.empty()) {
        // Some small letters have several capitals (ß is SS), and folding their case spells those out.
        std::array<int32_t, 4> letters{codePointOf(takeCharacter(text))};
        utf8proc_ssize_t count = 1;
        if (utf8proc_category(letters[0]) == UTF8PROC_CATEGORY_LL)
            count = utf8proc_decompose_char(letters[0], letters.data(), letters.size(), UTF8PROC_CASEFOLD,
                                            nullptr);
        for (utf8proc_ssize_t i = 0; i < count; ++i) append(upper, utf8proc_toupper(letters.at(i)));
    }
    return upper;
}

bool isPrintable(int32_t codePoint) {
    const utf8proc_category_t category = utf8proc_category(codePoint);
    // The categories from ZS on are the separators and the controls.
    return codePoint == ' ' || (category != UTF8PROC_CATEGORY_CN && category < UTF8PROC_CATEGORY_ZS);
}

}  // namespace framemill::query
