#include "engine/base/text_file.h"

#include <algorithm>

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include "engine/base/errors.h"
#include "engine/base/files.h"

namespace framemill::inline base {

std::string decodeText(std::string_view bytes, std::string_view name) {
    if (bytes.empty()) return "";
    if (bytes.size() > 1 << 30)
        throw InputError(Cause::TooLarge, fmt::format("{} is over 1 GiB. Shorten it.", name));
    UErrorCode status = U_ZERO_ERROR;
    int32_t mark = 0;
    // Without a mark this opens ICU's default, which is UTF-8 in any locale.
    const icu::LocalUConverterPointer converter(
        ucnv_open(ucnv_detectUnicodeSignature(bytes.data(), int32_t(bytes.size()), &mark, &status), &status));
    // A replacement character would change a name in silence.
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    bytes.remove_prefix(mark);
    std::u16string units(bytes.size(), u'\0');
    const int32_t length = ucnv_toUChars(converter.getAlias(), units.data(), int32_t(units.size()),
                                         bytes.data(), int32_t(bytes.size()), &status);
    std::string text;
    icu::UnicodeString(false, units.data(), length).toUTF8String(text);
    if (U_SUCCESS(status)) return text;
    const auto [line, column] = placeAfter(text);
    throw InputError(Cause::Undecodable,
                     fmt::format("{} is neither UTF-8 nor UTF-16 at line {}, column {}. Save it as UTF-8.",
                                 name, line, column));
}

std::string readTextFile(const std::filesystem::path& path, size_t mostMebibytes) {
    return decodeText(readFile(path, mostMebibytes), path.native());
}

TextPlace placeAfter(std::string_view text) {
    const auto beginsCharacter = [](uint8_t byte) { return !U8_IS_TRAIL(byte); };
    return {size_t(std::ranges::count(text, '\n')) + 1,
            size_t(std::ranges::count_if(text.substr(text.rfind('\n') + 1), beginsCharacter)) + 1};
}

}  // namespace framemill::inline base
