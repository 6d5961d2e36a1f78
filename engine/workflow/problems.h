#pragma once

#include <string>
#include <vector>

#include "engine/base/errors.h"

namespace framemill::inline workflow {

/// Something wrong with a definition, and where.
struct Problem {
    enum class Place { Document, Input, Step, Output };

    Place place = Place::Document;
    /// Of the input, step or output.
    std::string name;
    /// Empty if no single field is at fault.
    std::string field;
    std::string message;
    /// The field is required, and has no value.
    bool isUnset = false;

    /// "Step 'slicer', field 'slice_width': expected at least 1, but got the number 0."
    std::string text() const;
};

/// Everything that is wrong with a definition, found in one pass.
class DefinitionError : public Refusal {
public:
    explicit DefinitionError(std::vector<Problem> problems);

    const std::vector<Problem>& problems() const { return m_problems; }

private:
    std::vector<Problem> m_problems;
};

}  // namespace framemill::inline workflow
