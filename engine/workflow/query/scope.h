#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "engine/workflow/call.h"
#include "engine/workflow/value.h"

namespace framemill::query {

/// The name of the detection that a filter is deciding on.
constexpr std::string_view subjectName = "_";

/// A value's size: 1 for it and for each thing inside it, and 1 for every 8 bytes of text.
/// Throws StepError above Scope::maxSize.
int64_t sizeOf(const Value& value);

/// Throws StepError if a value of that size would be above Scope::maxSize.
void requireSize(int64_t size);

/// What the queries of one block call can see, and the work that they may still do.
class Scope {
public:
    static constexpr int64_t bytesPerUnit = 8;
    /// Of any value that a query reads or makes: 64 MB of text.
    static constexpr int64_t maxSize = 8'000'000;
    /// A unit is one element read or made.
    static constexpr int64_t maxWork = 100'000'000;
    /// The least that an operation or a statement costs.
    static constexpr int64_t workPerNode = 20;

    explicit Scope(Call& call, Value::Object variables = {})
        : m_call(call), m_variables(std::move(variables)) {}

    Call& call() const { return m_call; }
    /// Throws StepError for a name that the block does not declare.
    const Value& variable(std::string_view name);

    /// Lets `_` name `subject`, which must stay alive until the next call, and gives the previous one.
    const Value* exchangeSubject(const Value* subject) { return std::exchange(m_subject, subject); }

    /// Throws StepError once maxWork is spent.
    void spend(int64_t work);

private:
    Call& m_call;
    Value::Object m_variables;
    const Value* m_subject = nullptr;
    int64_t m_workLeft = maxWork;
};

}  // namespace framemill::query
