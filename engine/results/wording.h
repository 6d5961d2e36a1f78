#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/base/translation.h"

namespace framemill::results {

/// Our own words in the reader's language, for what is handed to people:
///
///     say(FM_TR("report", "%1 has %2 object(s)."), name, count)
///
/// The translations are the context "report" of the window's, built in so that the command line has them too.
class Wording {
public:
    Wording() = default;
    /// "en" or "ko". Throws Refusal.
    explicit Wording(std::string language);

    const std::string& language() const { return m_language; }

    /// The values are texts or counts. "(s)" follows the count before it.
    std::string operator()(std::string_view text, const auto&... values) const {
        return filled(text, {Blank(values)...});
    }

private:
    using Blank = std::variant<std::string, int64_t>;

    std::string filled(std::string_view text, const std::vector<Blank>& blanks) const;

    std::string m_language = "en";
};

}  // namespace framemill::results
