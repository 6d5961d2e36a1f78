#pragma once

#include <string>

#include "engine/workflow/value.h"

// The text that Python makes of a value. Detections and classifications appear as their JSON's object.

namespace framemill::query {

/// Python's `str`: True, None, 1.0, ['a', 1].
std::string toText(const Value& value);

/// Python's `repr`: like toText(), with quotes around a text.
std::string toRepr(const Value& value);

/// Python's `json.dumps`: a space after commas and colons, and nothing but ASCII.
std::string toSpacedJson(const Value& value);

/// `value` in JSON's types alone, as it would be written to the results in its own coordinates.
Value toPlain(const Value& value);

}  // namespace framemill::query
