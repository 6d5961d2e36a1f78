#include "engine/results/wording.h"

#include <map>

#include <pugixml.hpp>

#include "engine/base/errors.h"
#include "engine/base/units.h"

namespace framemill::results {
namespace {

std::string_view inKorean(std::string_view english) {
    static const auto translations = [] {
        pugi::xml_document context;
        context.load_string(
#include "korean_report.inc"
        );
        std::map<std::string, std::string, std::less<>> bySource;
        for (const pugi::xml_node message : context.first_child().children("message"))
            bySource.emplace(message.child_value("source"), message.child_value("translation"));
        return bySource;
    }();
    const auto found = translations.find(english);
    return found == translations.end() || found->second.empty() ? english : found->second;
}

}  // namespace

Wording::Wording(std::string language) : m_language(std::move(language)) {
    if (m_language != "en" && m_language != "ko")
        throw Refusal("There is no language '" + m_language + "'. Choose en (English) or ko (Korean).");
}

std::string Wording::filled(std::string_view text, const std::vector<Blank>& blanks) const {
    constexpr std::string_view ending = "(s)";
    if (m_language == "ko") text = inKorean(text);
    std::string words;
    for (bool isPlural = true; !text.empty();) {
        const size_t number = text.size() > 1 && text[0] == '%' ? size_t(text[1] - '1') : SIZE_MAX;
        if (number < blanks.size()) {
            const auto* count = std::get_if<int64_t>(&blanks[number]);
            if (count) isPlural = *count != 1;
            words += count ? formatCount(*count) : std::get<std::string>(blanks[number]);
            text.remove_prefix(2);
        } else if (text.starts_with(ending)) {
            if (isPlural) words += 's';
            text.remove_prefix(ending.size());
        } else {
            words += text.front();
            text.remove_prefix(1);
        }
    }
    return words;
}

}  // namespace framemill::results
