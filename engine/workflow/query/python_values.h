#pragma once

#include <compare>
#include <optional>
#include <string>
#include <unordered_map>

#include "engine/workflow/value.h"

// Definitions were written against Python, so values behave as Python's do. What would be a TypeError
// there is a StepError here.

namespace framemill::query {

/// A number or a boolean, which Python counts as 0 or 1.
bool isNumeric(const Value& value);
double toFloat(const Value& numeric);

/// False for null, zero, and anything with a length of 0.
bool isTruthy(const Value& value);

/// `1 == 1.0 == true`; values of unlike types are unequal.
bool areEqual(const Value& left, const Value& right);

/// Orders two numbers, texts, lists or timestamps.
std::partial_ordering compare(const Value& left, const Value& right);

/// Whole numbers give a whole number, or a float if that is too large.
Value add(const Value& left, const Value& right);
Value multiply(const Value& left, const Value& right);

/// Of a list, a text (in characters), an object, bytes or detections.
std::optional<int64_t> findLength(const Value& value);
int64_t lengthOf(const Value& value);

/// What a loop over `value` sees, as a list: elements, characters, keys or single detections.
Value elementsOf(const Value& value);

/// Counts values, in the order in which they are first seen.
class Tally {
public:
    struct Entry {
        Value value;
        int64_t count = 0;
    };

    void add(const Value& value, int64_t count = 1);
    const std::vector<Entry>& entries() const { return m_entries; }
    /// From each value's text to its count.
    Value::Object toObject() const;

private:
    std::vector<Entry> m_entries;
    std::unordered_map<std::string, size_t> m_places;
};

}  // namespace framemill::query
