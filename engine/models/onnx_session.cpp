#include "engine/models/onnx_session.h"

#include <fmt/format.h>
#include <onnxruntime_cxx_api.h>

#include "engine/base/errors.h"

namespace framemill::models {
namespace {

/// Never destroyed: sessions may end after static objects do. Its errors reach us as exceptions.
const Ort::Env& environment() {
    static const Ort::Env& shared = *new Ort::Env(ORT_LOGGING_LEVEL_FATAL, "framemill");
    return shared;
}

Ort::Session openSession(const std::filesystem::path& file) {
    const Ort::Env& shared = environment();
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1);
    options.SetInterOpNumThreads(1);
    return {shared, file.c_str(), options};
}

/// ONNX Runtime has no error code for it.
void throwIfOutOfMemory(const ModelSpec& spec, std::string_view message) {
    if (message.find("bad_alloc") != std::string::npos || message.find("to allocate") != std::string::npos)
        throw OutOfMemory(fmt::format("Memory ran out in model '{}'. Use fewer workers.", spec.id));
}

template <class T>
Ort::Value newTensor(const std::vector<int64_t>& shape) {
    return Ort::Value::CreateTensor<T>(Ort::AllocatorWithDefaultOptions(), shape.data(), shape.size());
}

template <class To, class From>
Ort::Value converted(const Ort::Value& tensor) {
    const auto type = tensor.GetTensorTypeAndShapeInfo();
    Ort::Value result = newTensor<To>(type.GetShape());
    std::transform(tensor.GetTensorData<From>(), tensor.GetTensorData<From>() + type.GetElementCount(),
                   result.GetTensorMutableData<To>(), [](From value) { return To(float(value)); });
    return result;
}

/// The inputs beside the image: D-FINE's size to scale boxes to, and DETR's mask of real pixels.
Ort::Value companionInput(const std::string& name, std::vector<int64_t> shape, int batch, Size size) {
    const bool isMask = name == "pixel_mask";
    const std::vector<int64_t> wanted =
        isMask ? std::vector<int64_t>{batch, size.height, size.width} : std::vector<int64_t>{batch, 2};
    shape.resize(wanted.size());
    for (size_t axis = 0; axis < shape.size(); ++axis)
        if (shape[axis] <= 0) shape[axis] = wanted[axis];
    Ort::Value tensor = newTensor<int64_t>(shape);
    const std::span values(tensor.GetTensorMutableData<int64_t>(),
                           tensor.GetTensorTypeAndShapeInfo().GetElementCount());
    for (size_t i = 0; i < values.size(); ++i) values[i] = isMask ? 1 : i % 2 == 0 ? size.width : size.height;
    return tensor;
}

/// Whole numbers, such as labels, are replaced by FP32.
OutputTensor viewOf(Ort::Value& tensor) {
    const ONNXTensorElementDataType type = tensor.GetTensorTypeAndShapeInfo().GetElementType();
    const bool isHalf = type == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16;
    if (type == ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64)
        tensor = converted<float, int64_t>(tensor);
    else if (type == ONNX_TENSOR_ELEMENT_DATA_TYPE_INT32)
        tensor = converted<float, int32_t>(tensor);
    else if (type != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT && !isHalf)
        throw Ort::Exception("an output is neither float32, float16, int32 nor int64", ORT_INVALID_GRAPH);
    return OutputTensor::contiguous(tensor.GetTensorRawData(), isHalf,
                                    tensor.GetTensorTypeAndShapeInfo().GetShape());
}

}  // namespace

struct OnnxSession::State {
    explicit State(const ModelSpec& modelSpec)
        : spec(modelSpec),
          session(openSession(spec.info.file)),
          inputNames(session.GetInputNames()),
          outputNames(session.GetOutputNames()) {
        const Ort::TypeInfo image = session.GetInputTypeInfo(0);
        takesHalf =
            image.GetTensorTypeAndShapeInfo().GetElementType() == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16;
        batchSize = int(std::max<int64_t>(image.GetTensorTypeAndShapeInfo().GetShape().at(0), 1));
    }

    std::vector<Ort::Value> inputs(std::span<float> image) const {
        const Size size = spec.info.inputSize;
        const std::array<int64_t, 4> shape{batchSize, spec.colors.channels, size.height, size.width};
        std::vector<Ort::Value> values;
        values.push_back(Ort::Value::CreateTensor(Ort::AllocatorWithDefaultOptions().GetInfo(), image.data(),
                                                  image.size(), shape.data(), shape.size()));
        if (takesHalf) values[0] = converted<Ort::Float16_t, float>(values[0]);
        for (size_t i = 1; i < inputNames.size(); ++i)
            values.push_back(companionInput(
                inputNames[i], session.GetInputTypeInfo(i).GetTensorTypeAndShapeInfo().GetShape(), batchSize,
                size));
        return values;
    }

    std::vector<Ort::Value> run(std::span<float> image, const std::stop_token& stop) {
        std::vector<const char*> given, wanted;
        for (const std::string& name : inputNames) given.push_back(name.c_str());
        for (const int index : spec.outputs) wanted.push_back(outputNames.at(index).c_str());
        Ort::RunOptions options;
        const std::stop_callback interrupt(stop, [&] { options.SetTerminate(); });
        return session.Run(options, given.data(), inputs(image).data(), given.size(), wanted.data(),
                           wanted.size());
    }

    const ModelSpec& spec;
    Ort::Session session;
    std::vector<std::string> inputNames;
    std::vector<std::string> outputNames;
    bool takesHalf = false;
    int batchSize = 1;
};

OnnxSession::OnnxSession(const ModelSpec& spec) {
    try {
        m_state = std::make_unique<State>(spec);
    } catch (const Ort::Exception& error) {
        throwIfOutOfMemory(spec, error.what());
        throw UnsupportedModel(
            fmt::format("ONNX Runtime cannot load model '{}' from {}. Export it again. ({})", spec.id,
                        spec.info.file.string(), error.what()));
    }
}

OnnxSession::~OnnxSession() = default;

int OnnxSession::batchSize() const {
    return m_state->batchSize;
}

OnnxSession::Outputs OnnxSession::run(std::span<float> input, const std::stop_token& stop) const {
    try {
        const auto values = std::make_shared<std::vector<Ort::Value>>(m_state->run(input, stop));
        Outputs outputs{.owner = values};
        for (Ort::Value& value : *values) outputs.tensors.push_back(viewOf(value));
        return outputs;
    } catch (const Ort::Exception& error) {
        if (stop.stop_requested()) throw Stopped();
        throwIfOutOfMemory(m_state->spec, error.what());
        throw StepError(
            fmt::format("ONNX Runtime cannot run model '{}'. Check its \"input_size\", or export it "
                        "again. ({})",
                        m_state->spec.id, error.what()));
    }
}

}  // namespace framemill::models
