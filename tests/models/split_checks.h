#pragma once

// For any Gpu: the real one, and the one that interprets its plans.

#include "tests/models/model_folder.h"
#include "tests/support/test.h"

namespace framemill::models {

/// A channels-last detector of bytes that lists, as YOLOv7's end-to-end export does, its cells that are red.
inline ModelBuilder listOfRedCells() {
    using Integers = ModelBuilder::Integers;
    ModelBuilder model({1, 16, 16, 3}, 17, onnx::ElementType::UInt8);
    const std::string picture =
        model.add("Transpose", {model.add("Cast", {ModelBuilder::image}, {{"to", 1}})},
                  {{"perm", Integers{0, 3, 1, 2}}});
    const std::string redness = model.add("Conv", {picture, model.floats({1.F / 256, 0, 0}, {1, 3, 1, 1})});
    const std::string cells =
        model.add("AveragePool", {redness}, {{"kernel_shape", Integers{8, 8}}, {"strides", Integers{8, 8}}});
    const std::string scores = model.add("Reshape", {cells, model.integers({1, 1, 4})});
    const std::string boxes = model.floats({0, 0, 8, 8, 8, 0, 16, 8, 0, 8, 8, 16, 8, 8, 16, 16}, {1, 4, 4});
    // The limit is a feature map's number of channels, which only the first part can know.
    const std::string limit = model.add("Gather", {model.add("Shape", {picture}), model.integers({1})});
    const std::string kept = model.add(
        "NonMaxSuppression", {boxes, scores, limit, model.floats({0.5}, {1}), model.floats({0.1}, {1})});
    const std::string chosen = model.add("Gather", {kept, model.integers({2}, {})}, {{"axis", 1}});
    const std::string rows = model.add(
        "Concat",
        {model.floats({0, 0, 0, 0}, {4, 1}), model.add("Reshape", {boxes, model.integers({4, 4})}),
         model.floats({0, 1, 2, 3}, {4, 1}), model.add("Reshape", {scores, model.integers({4, 1})})},
        {{"axis", 1}});
    model.namedOutput("output", model.add("Gather", {rows, chosen}), {-1, 7});
    return model;
}

inline void checkGraphEndsOnCpu(Gpu& gpu) {
    ModelBuilder model = listOfRedCells();
    ModelFolder folder;
    folder.save(model, "m", {});
    folder.write("m.json", "{'layout': 'yolov7-list'}");
    cv::Mat red = cv::Mat::zeros(32, 32, CV_8UC3);
    red({16, 0, 16, 16}) = cv::Scalar(0, 0, 192);
    red({0, 16, 16, 16}) = cv::Scalar(0, 0, 128);
    // More than pass between the parts at a time.
    std::vector<Image> images(70, blankImage({32, 32}));
    images.back() = toImage(red);
    for (Gpu* device : {static_cast<Gpu*>(nullptr), &gpu}) {
        const std::vector<Detections> found = folder.store(device).load("m").detect(images, {}, {});
        QCOMPARE(summary(found.front()), "");
        QCOMPARE(summary(found.back()), "1 0.75 16 0 32 16; 2 0.50 0 16 16 32");
    }
    VERIFY_CONTAINS(folder.notes,
                    "ends on the CPU, because the GPU back end has no operator NonMaxSuppression");
}

}  // namespace framemill::models
