#pragma once

// What a set of networks must do on any GPU: the real one, and the compiler's interpreter in its place.

#include "engine/models/networks/network.h"
#include "tests/models/model_folder.h"
#include "tests/models/reference.h"
#include "tests/support/test.h"

namespace framemill::models {

/// A folder with the model "set". Its "encoder" and "decoder" are SAM 2's in small.
class SetFolder : public ModelFolder {
public:
    static constexpr int side = 32, features = 40, prompts = 2;

    SetFolder() {
        write("set/framemill-model.json",
              "{'networks': {'encoder': 'onnx/encoder.onnx', 'decoder': 'decoder.onnx', 'comparer': "
              "'comparer.onnx', 'amplifier': 'amplifier.onnx', 'odd': 'odd.onnx'}, 'files': ['words.txt']}");
        write("set/words.txt", "cat");
        addEncoder();
        addDecoder();
        addComparer();
        addAmplifier();
        ModelBuilder odd;
        odd.namedOutput("area", odd.add("Det", {odd.floatInput("matrix", {1, 2, 2})}), {1});
        save(odd, "set/odd", {});
    }

    static InputSpec picture(const std::string& name) { return {.name = name, .picture = InputColors()}; }

private:
    static std::string convolve(ModelBuilder& model, const std::string& map, int64_t channels) {
        return model.add("Conv", {map, model.random({features, channels, 3, 3}, 0, 0.1F)},
                         {{"pads", Shape{1, 1, 1, 1}}});
    }

    void addEncoder() const {
        ModelBuilder model({-1, 3, side, side});
        model.namedOutput("features", model.add("Relu", {convolve(model, ModelBuilder::image, 3)}),
                          {-1, features, side, side});
        save(model, "set/onnx/encoder", {});
    }

    void addDecoder() const {
        ModelBuilder model;
        const std::string map =
            convolve(model, model.floatInput("features", {-1, features, side, side}), features);
        const std::string places =
            model.add("MatMul", {model.floatInput("boxes", {-1, -1, 4}), model.random({4, features}, 0, 1)});
        model.integerInput("labels", {-1, -1});
        const std::string queries =
            model.add("Add", {places, model.add("Gather", {model.random({5, features}, 0, 2), "labels"})});
        const std::string pixels = model.add("Reshape", {map, model.integers({0, features, -1})});
        model.namedOutput("masks", model.add("MatMul", {queries, pixels}), {-1, -1, side * side});
        model.namedOutput("quality", model.add("ReduceMax", {queries}, {{"axes", Shape{2}}}), {-1, -1, 1});
        save(model, "set/decoder", {});
    }

    void addComparer() const {
        ModelBuilder model;
        const std::string before = convolve(model, model.floatInput("before", {1, 3, side, side}), 3);
        const std::string after = convolve(model, model.floatInput("after", {1, 3, side, side}), 3);
        const std::string both = model.add("Concat", {before, after}, {{"axis", 1}});
        model.namedOutput("means", model.add("GlobalAveragePool", {both}), {1, 2 * features, 1, 1});
        save(model, "set/comparer", {});
    }

    /// It multiplies by 100, by way of a million.
    void addAmplifier() const {
        ModelBuilder model;
        std::string value = model.floatInput("small", {1, 1});
        for (const float factor : {1000.F, 1000.F, 0.0001F})
            value = model.add("Relu", {model.add("MatMul", {value, model.floats({factor}, {1, 1})})});
        model.namedOutput("large", value, {1, 1});
        save(model, "set/amplifier", {});
    }
};

inline Image noisyImage(Size size, unsigned seed) {
    cv::Mat pixels(size.height, size.width, CV_8UC3);
    const std::vector<float> levels = makePicture({1, 1, size.height, 3 * size.width}, seed, 255);
    std::ranges::transform(levels, pixels.data, [](float level) { return uint8_t(level); });
    return toImage(pixels);
}

/// Three boxes on each of three pictures. The features pass from one network to the other where they lie.
inline std::vector<NetworkOutputs> segmentBoxes(ModelStore& encoding, ModelStore& decoding,
                                                const std::vector<float>& constantLabels = {}) {
    constexpr int side = SetFolder::side, prompts = SetFolder::prompts;
    const std::vector images{noisyImage({50, 40}, 1), noisyImage({32, 32}, 2), noisyImage({20, 70}, 3)};
    std::vector<NetworkInputs> pictures, boxes;
    pictures.reserve(images.size());
    for (const Image& image : images)
        pictures.push_back({{"image", PlacedPicture{&image, {0, 0, side, side}}}});
    const auto encoded =
        encoding.loadNetwork("set", "encoder", {SetFolder::picture("image")})->run(pictures, {});
    for (const NetworkOutputs& outputs : encoded) {
        for (const float box : {0.F, 1.F, 2.F}) {
            boxes.push_back({{"features", outputs.at("features")},
                             {"boxes", Tensor({1, prompts, 4}, {box, 0, 1, 0.5, 0.25, box, 0, 1})}});
            if (constantLabels.empty()) boxes.back().emplace("labels", Tensor({1, prompts}, {box, 4 - box}));
        }
    }
    const std::vector<InputSpec> shapes{
        {.name = "boxes", .shape = {1, prompts, 4}},
        {.name = "labels", .shape = {1, prompts}, .constant = constantLabels}};
    return decoding.loadNetwork("set", "decoder", shapes)->run(boxes, {});
}

inline std::vector<NetworkOutputs> comparePictures(ModelStore& store) {
    const Image noisy = noisyImage({40, 40}, 4), black = blankImage({9, 9});
    const InputWindow whole{0, 0, SetFolder::side, SetFolder::side};
    const std::vector<NetworkInputs> pairs{
        {{"before", PlacedPicture{&noisy, whole}}, {"after", PlacedPicture{&black, whole}}},
        {{"before", PlacedPicture{&black, whole}}, {"after", PlacedPicture{&noisy, {4, 8, 20, 10}}}}};
    return store.loadNetwork("set", "comparer", {SetFolder::picture("before"), SetFolder::picture("after")})
        ->run(pairs, {});
}

/// Infinite unless they have the same items, names and shapes.
inline double worstDifference(const std::vector<NetworkOutputs>& found,
                              const std::vector<NetworkOutputs>& expected) {
    double worst = found.size() == expected.size() && !found.empty() ? 0 : INFINITY;
    for (size_t item = 0; item < expected.size(); ++item) {
        for (const auto& [name, tensor] : expected[item]) {
            const Tensor& other = found.at(item).at(name);
            if (other.shape() != tensor.shape()) return INFINITY;
            worst = std::max(worst, differenceOf(other.values(), tensor.values()).worst);
        }
    }
    return worst;
}

inline void checkSetAgainstCpu(Gpu& gpu) {
    constexpr double tolerance = 3e-3;
    SetFolder folder;
    ModelStore onCpu({.folders = {folder.path()}});
    ModelStore& onGpu = folder.store(&gpu);
    const std::vector<NetworkOutputs> expected = segmentBoxes(onCpu, onCpu),
                                      found = segmentBoxes(onGpu, onGpu);
    QCOMPARE(found.at(8).at("masks").shape(),
             (Shape{1, SetFolder::prompts, SetFolder::side * SetFolder::side}));
    QCOMPARE_GT(worstDifference({expected[0]}, {expected[1]}), 10 * tolerance);
    QCOMPARE_GT(worstDifference({expected[0]}, {expected[3]}), 10 * tolerance);
    QCOMPARE_LE(worstDifference(found, expected), tolerance);
    QCOMPARE_LE(worstDifference(segmentBoxes(onGpu, onCpu), expected), tolerance);
    QCOMPARE_LE(worstDifference(segmentBoxes(onCpu, onGpu), expected), tolerance);
    QCOMPARE_LE(worstDifference(segmentBoxes(onGpu, onGpu, {3, 1}), segmentBoxes(onCpu, onCpu, {3, 1})),
                tolerance);
    QCOMPARE_LE(worstDifference(comparePictures(onGpu), comparePictures(onCpu)), tolerance);
    onGpu.setMaxBatch(2);
    QCOMPARE(worstDifference(segmentBoxes(onGpu, onGpu), found), 0.0);
    QCOMPARE(folder.notes, "");
}

inline void checkSetFallsBackToCpu(Gpu& gpu) {
    SetFolder folder;
    ModelStore& store = folder.store(&gpu);
    const std::unique_ptr<Network> amplifier = store.loadNetwork("set", "amplifier", {});
    const std::vector<NetworkInputs> items{{{"small", Tensor({1, 1}, {0.01F})}},
                                           {{"small", Tensor({1, 1}, {2})}}};
    amplifier->run(std::span(items).first(1), {});
    QCOMPARE(folder.notes, "");
    const std::vector<NetworkOutputs> amplified = amplifier->run(items, {});
    QCOMPARE_LT(std::abs(amplified[0].at("large").values().at(0) - 1), 0.003);
    QCOMPARE(amplified[1].at("large").values().at(0), 200.F);
    VERIFY_CONTAINS(folder.notes, "'set (amplifier)' overflows");

    const NetworkInputs matrix{{"matrix", Tensor({1, 2, 2}, {3, 1, 2, 4})}};
    QCOMPARE(store.loadNetwork("set", "odd", {})->run({&matrix, 1}, {}).at(0).at("area").values().at(0),
             10.F);
    VERIFY_CONTAINS(folder.notes, "'set (odd)' runs on the CPU");
    VERIFY_CONTAINS(folder.notes, "Det");
}

}  // namespace framemill::models
