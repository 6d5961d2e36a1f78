#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace framemill::inline workflow {

/// A set of Roboflow's kinds. A link between an output and a field is valid if their sets intersect.
/// Kinds that differ only in name (`top_class`, `parent_id`, `string`) share a bit here.
using Kinds = uint32_t;

namespace kind {

constexpr Kinds image = 1 << 0;
constexpr Kinds videoMetadata = 1 << 1;
constexpr Kinds boxes = 1 << 2;
constexpr Kinds masks = 1 << 3;
/// An output that declares this kind is written with run lengths instead of polygons.
constexpr Kinds runLengthMasks = 1 << 4;
constexpr Kinds keypoints = 1 << 5;
constexpr Kinds codes = 1 << 6;
constexpr Kinds classification = 1 << 7;
constexpr Kinds boolean = 1 << 8;
constexpr Kinds number = 1 << 9;
constexpr Kinds string = 1 << 10;
constexpr Kinds list = 1 << 11;
constexpr Kinds dictionary = 1 << 12;
constexpr Kinds bytes = 1 << 13;
constexpr Kinds timestamp = 1 << 14;

constexpr Kinds detections = boxes | masks | keypoints | codes;
constexpr Kinds any = ~Kinds{0};

}  // namespace kind

/// The kind of that name in a definition; kind::any for `*` and for names that we do not know.
Kinds kindNamed(std::string_view name);

/// Roboflow's names, joined by "or".
std::string describeKinds(Kinds kinds);

}  // namespace framemill::inline workflow
