#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/models/compiler/view.h"
#include "engine/models/onnx/graph.h"

namespace framemill::network {

class Lowering;

/// Compiles a file whose batch is fixed above 1 for its first image alone. Exporters write the batch into
/// shapes and constants, and attention merges it with other axes. So this follows it from the input through
/// every node. A value that depends on the image is *narrow*: it holds only the first image's elements.
/// Constants keep the file's shapes, and are cut down where they meet a narrow value.
class FixedBatch {
public:
    FixedBatch(int64_t images, const std::string& input);

    /// Throws UnsupportedModel if the node lets one image influence another.
    void lower(Lowering& context, const onnx::Node& node);

private:
    /// In the file, that axis counts through something outer, then the images, then `inner` elements.
    struct Place {
        size_t axis = 0;
        int64_t inner = 1;

        bool operator==(const Place&) const = default;
    };

    std::optional<Place> placeOf(const onnx::Node& node, size_t input) const;
    /// Makes a constant input narrow, unless it is broadcast along that axis.
    void narrow(Lowering& context, onnx::Node& node, size_t input, Place place) const;
    /// Defines the node's result as it is in the file, but with no data behind it.
    View lowerInFull(Lowering& context, onnx::Node node, Place place) const;

    // Each lowers the node, and gives the place of the batch in its results.
    Place lowerReshaping(Lowering& context, const onnx::Node& node, Place place) const;
    Place lowerExpansion(Lowering& context, const onnx::Node& node, Place place) const;
    Place lowerUnary(Lowering& context, onnx::Node node, Place place) const;
    Place lowerAligned(Lowering& context, onnx::Node node) const;
    Place lowerGather(Lowering& context, const onnx::Node& node) const;
    Place lowerScatter(Lowering& context, onnx::Node node) const;
    Place lowerEinsum(Lowering& context, onnx::Node node) const;

    int64_t m_images;
    std::map<std::string, Place> m_places;  ///< Of each narrow value.
};

}  // namespace framemill::network
