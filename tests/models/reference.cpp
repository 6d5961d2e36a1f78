#include "tests/models/reference.h"

#include <algorithm>
#include <cmath>
#include <random>

#include <onnxruntime_cxx_api.h>

namespace framemill::models {
namespace {

float usualSize(std::span<const float> values) {
    // ONNX Runtime's sigmoid and softmax are right only to about 1e-7, however small their result.
    constexpr float least = 1e-4F;
    std::vector<float> sizes{least};
    for (const float value : values)
        if (std::abs(value) > 0) sizes.push_back(std::abs(value));
    const auto median = sizes.begin() + std::ssize(sizes) / 2;
    std::ranges::nth_element(sizes, median);
    return std::max(*median, least);
}

}  // namespace

std::vector<float> makePicture(const network::Shape& shape, unsigned seed, float white) {
    constexpr int64_t blockSide = 13;
    std::minstd_rand generator(seed + 1);
    std::vector<unsigned> levels(101);
    for (unsigned& level : levels) level = generator() % 224;
    std::vector<float> picture(network::elementCount(shape));
    for (int64_t index = 0; index < std::ssize(picture); ++index) {
        const int64_t block = index / shape[3] / blockSide * 17 + index % shape[3] / blockSide;
        const auto level = static_cast<float>(levels[block % levels.size()] + generator() % 32);
        picture[index] = static_cast<network::Half>(level / 255 * white);
    }
    return picture;
}

std::vector<network::Half> toInputPixels(const std::vector<float>& picture) {
    const size_t area = picture.size() / 3;
    std::vector<network::Half> pixels(area * 4);
    for (size_t i = 0; i < picture.size(); ++i)
        pixels[i % area * 4 + i / area] = static_cast<network::Half>(picture[i]);
    return pixels;
}

std::vector<std::vector<float>> runReference(const std::filesystem::path& model, std::vector<float> picture,
                                             const network::Shape& shape) {
    static const Ort::Env environment(ORT_LOGGING_LEVEL_ERROR);
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1).SetGraphOptimizationLevel(ORT_DISABLE_ALL);
    Ort::Session session(environment, model.c_str(), options);
    const Ort::Value input =
        Ort::Value::CreateTensor(Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault),
                                 picture.data(), picture.size(), shape.data(), shape.size());
    Ort::IoBinding binding(session);
    binding.BindInput(session.GetInputNames().front().c_str(), input);
    for (const std::string& name : session.GetOutputNames())
        binding.BindOutput(name.c_str(), input.GetTensorMemoryInfo());
    session.Run(Ort::RunOptions{}, binding);

    std::vector<std::vector<float>> outputs;
    for (const Ort::Value& output : binding.GetOutputValues()) {
        const auto* elements = output.GetTensorData<float>();
        outputs.emplace_back(elements, elements + output.GetTensorTypeAndShapeInfo().GetElementCount());
    }
    return outputs;
}

Difference differenceOf(std::span<const float> actual, std::span<const float> expected) {
    if (actual.size() != expected.size()) return {INFINITY, INFINITY};
    constexpr size_t neighbourhood = 512;
    Difference difference;
    float floor = 0;
    for (size_t i = 0; i < actual.size(); ++i) {
        if (i % neighbourhood == 0)
            floor = usualSize(expected.subspan(i, std::min(neighbourhood, expected.size() - i)));
        if (actual[i] == expected[i]) continue;
        const double error = std::abs(actual[i] - expected[i]) / (std::abs(expected[i]) + floor);
        if (std::isnan(error)) return {INFINITY, INFINITY};
        difference.typical += error * error;
        difference.worst = std::max(difference.worst, error);
    }
    difference.typical = std::sqrt(difference.typical / static_cast<double>(actual.size()));
    return difference;
}

}  // namespace framemill::models
