#pragma once

#include <string>
#include <vector>

#include "engine/blocks/color.h"
#include "engine/workflow/fields.h"

namespace framemill::blocks {

/// The fields with which an annotator gives each object a colour.
struct Palette {
    enum class Axis { Index, Class, Track };

    std::string name = "DEFAULT";
    int size = 10;
    std::vector<Color> customColors;
    Axis axis = Axis::Class;

    void fields(Fields& f);
    /// Throws FieldError.
    void check() const;

    /// One for each row. Throws StepError if colours go by track and a row has none.
    std::vector<Color> colorsOf(const Detections& rows) const;
};

/// Throws StepError for a row that no tracker has seen. `need` completes "... needs tracker ids".
int64_t requireTrackerId(const Detection& row, const char* need);

}  // namespace framemill::blocks
