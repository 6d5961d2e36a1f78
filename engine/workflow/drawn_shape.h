#pragma once

// The value of a line or a zone. It is its points in pixels, as Roboflow writes them, or else
// {"points": ..., "size": [width, height]}: the pixels of a picture of that size, which are stretched to fit
// any other.

#include <span>

#include "engine/workflow/codec.h"

namespace framemill::inline workflow {

Value withDrawingSize(const Value& points, Size size);
/// Empty for plain pixels. Throws StepError if the value is an object of another form.
Size drawingSizeOf(const Value& shape);
/// The points alone, in the pixels of `picture`. Throws StepError.
Value fittedPoints(const Value& shape, Size picture);

/// Whether no part of a line, or of the zone with these corners, lies in the picture.
bool missesPicture(std::span<const PointF> points, Size picture);

/// A field that takes both forms.
template <class Points>
struct DrawnShape {
    /// Before they are fitted.
    Points points;
    Value given;

    /// Throws StepError.
    Points on(Size picture) const { return Codec<Points>::decode(fittedPoints(given, picture)); }

    struct Conversion;
};

template <class Points>
struct DrawnShape<Points>::Conversion {
    static constexpr TypeTraits traits{.kinds = kind::list | kind::dictionary,
                                       .elementKinds = Codec<Points>::traits.elementKinds};
    static DrawnShape<Points> decode(const Value& value) {
        return {Codec<Points>::decode(fittedPoints(value, drawingSizeOf(value))), value};
    }
};

}  // namespace framemill::inline workflow
