#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/models/networks/tensor.h"
#include "engine/models/onnx/part.h"
#include "kernels/network_input.h"

namespace framemill::models {

/// How a file orders the axes of a picture, where ours are [batch, channels, height, width].
struct PictureAxes {
    bool hasBatch = true;
    bool isChannelsLast = false;

    /// Told by where the file's shape has room for one or three channels.
    static PictureAxes of(const Shape& stated);

    /// These two take shapes of three or four axes.
    Shape toOurs(Shape stated) const;
    Shape toFile(Shape ours) const;
};

/// How one input of a network is fed: with a tensor from each item, unless it is a picture or a constant.
struct InputSpec {
    std::string name;
    /// If empty, the file's, with 1 for a dynamic first extent.
    Shape shape;
    /// Each item gives a picture, which is resized and normalised straight into [batch, channels, height,
    /// width]. The batch is 1, unless the file insists on more.
    std::optional<InputColors> picture;
    /// The same for every item, and repeated along the first axes. The GPU computes what follows from it
    /// once.
    std::vector<float> constant;
    /// As the file states it.
    onnx::ElementType type = onnx::ElementType::Undefined;
    PictureAxes axes = {};

    /// `shape` with the axes that the file wants.
    Shape fileShape() const { return picture ? axes.toFile(shape) : shape; }
};

/// An ONNX file, with all that it leaves open decided.
struct NetworkSpec {
    /// Its name in messages.
    std::string id;
    std::filesystem::path file;
    std::vector<InputSpec> inputs;
    /// The names of those that are read. If empty, all.
    std::vector<std::string> outputs;
    /// A back end may stop before the graph's own suppression: see NetworkBatch::suppressionLeft.
    bool mayLeaveSuppression = false;
    /// The file's outputs have no batch axis, so the back end puts one before theirs.
    bool lacksBatchAxis = false;
    /// If set, only this of the graph runs. Then `inputs` and `outputs` are those of the part.
    std::optional<onnx::Part> part = {};

    /// The items that the file takes at once. Only a network of a single picture takes more than 1.
    int fileBatch() const;
};

/// Adds what `signature` states and `spec` leaves out, and puts the inputs in the file's order. Back ends
/// take only such specs. Throws UnsupportedModel where the two disagree, or an extent is still open.
NetworkSpec completeSpec(NetworkSpec spec, const ModelSignature& signature);

}  // namespace framemill::models
