#pragma once

#include <memory>
#include <string_view>

#include "engine/workflow/query/scope.h"

namespace re2 {
class RE2;
}

namespace framemill::query {

/// A regular expression in Python's syntax, without the parts that need backtracking: a search takes time
/// linear in the text. Cheap to copy and thread-safe.
class Pattern {
public:
    /// In bytes.
    static constexpr size_t maxLength = 10'000;

    /// Throws StepError.
    explicit Pattern(std::string_view expression);

    /// Whether it matches anywhere in `text`.
    bool isFoundIn(std::string_view text, Scope& scope) const;

private:
    std::shared_ptr<const re2::RE2> m_program;
};

}  // namespace framemill::query
