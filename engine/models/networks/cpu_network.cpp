#include "engine/models/networks/cpu_network.h"

#include <fmt/format.h>
#include <onnxruntime_cxx_api.h>
#include <opencv2/core.hpp>

#include "engine/base/errors.h"
#include "engine/models/networks/cpu_pool.h"
#include "engine/models/networks/host_batch.h"

namespace framemill::models {
namespace {

/// Never destroyed: sessions may end after static objects do. Its errors reach us as exceptions.
const Ort::Env& environment() {
    static const Ort::Env& shared = *new Ort::Env(ORT_LOGGING_LEVEL_FATAL, "framemill");
    return shared;
}

/// ONNX Runtime has no error code for it.
void throwIfOutOfMemory(const NetworkSpec& spec, std::string_view message) {
    if (message.find("bad_alloc") != std::string::npos || message.find("to allocate") != std::string::npos)
        throw OutOfMemory(fmt::format("Memory ran out in model '{}'. Use fewer workers.", spec.id));
}

Ort::Session openSession(const NetworkSpec& spec) try {
    const Ort::Env& shared = environment();
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1);
    options.SetInterOpNumThreads(1);
    if (!spec.part) return {shared, spec.file.c_str(), options};
    options.AddConfigEntry("session.model_external_initializers_file_folder_path",
                           std::filesystem::absolute(spec.file).parent_path().c_str());
    const std::string bytes = onnx::serializedPart(spec.file, *spec.part);
    return {shared, bytes.data(), bytes.size(), options};
} catch (const Ort::Exception& error) {
    throwIfOutOfMemory(spec, error.what());
    throw UnsupportedModel(fmt::format("ONNX Runtime cannot load model '{}' from {}. Export it again. ({})",
                                       spec.id, spec.file.string(), error.what()));
}

template <class To, class From>
Ort::Value converted(const Ort::Value& tensor) {
    const auto type = tensor.GetTensorTypeAndShapeInfo();
    const Shape shape = type.GetShape();
    Ort::Value result =
        Ort::Value::CreateTensor<To>(Ort::AllocatorWithDefaultOptions(), shape.data(), shape.size());
    std::transform(tensor.GetTensorData<From>(), tensor.GetTensorData<From>() + type.GetElementCount(),
                   result.GetTensorMutableData<To>(), [](From value) { return To(float(value)); });
    return result;
}

/// In the input's own type. FP32 values are borrowed.
Ort::Value toInput(const InputSpec& input, std::span<float> values) {
    const Shape shape = input.fileShape();
    Ort::Value floats = Ort::Value::CreateTensor(Ort::AllocatorWithDefaultOptions().GetInfo(), values.data(),
                                                 values.size(), shape.data(), shape.size());
    switch (input.type) {
    case onnx::ElementType::Float16: return converted<Ort::Float16_t, float>(floats);
    case onnx::ElementType::UInt8: return converted<uint8_t, float>(floats);
    case onnx::ElementType::Int32: return converted<int32_t, float>(floats);
    case onnx::ElementType::Int64: return converted<int64_t, float>(floats);
    case onnx::ElementType::Bool: return converted<bool, float>(floats);
    default: return floats;
    }
}

/// Whole numbers, such as labels, and truth values are replaced by FP32.
OutputTensor viewOf(Ort::Value& tensor, bool lacksBatchAxis) {
    const ONNXTensorElementDataType type = tensor.GetTensorTypeAndShapeInfo().GetElementType();
    const bool isHalf = type == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16;
    if (type == ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64)
        tensor = converted<float, int64_t>(tensor);
    else if (type == ONNX_TENSOR_ELEMENT_DATA_TYPE_INT32)
        tensor = converted<float, int32_t>(tensor);
    else if (type == ONNX_TENSOR_ELEMENT_DATA_TYPE_BOOL)
        tensor = converted<float, bool>(tensor);
    else if (type != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT && !isHalf)
        throw Ort::Exception("an output is neither float32, float16, int32, int64 nor bool",
                             ORT_INVALID_GRAPH);
    Shape shape = tensor.GetTensorTypeAndShapeInfo().GetShape();
    if (lacksBatchAxis) shape.insert(shape.begin(), 1);
    return OutputTensor::contiguous(tensor.GetTensorRawData(), isHalf, std::move(shape));
}

void putChannelsLast(std::span<float> picture, int channels) {
    const cv::Mat planes(channels, int(picture.size() / channels), CV_32F, picture.data());
    cv::Mat pixels(planes.cols, channels, CV_32F, picture.data());
    cv::transpose(planes.clone(), pixels);
}

/// Slots without an item are zero.
void fillPictures(const InputSpec& input, const InputColors& colors, std::span<const NetworkInputs> items,
                  std::span<float> values) {
    const size_t length = values.size() / input.shape[0];
    for (const NetworkInputs& item : items) {
        const auto& [image, window] = std::get<PlacedPicture>(item.at(input.name));
        const cv::Mat pixels = image->readBgr();
        fillNetworkInputOnCpu({pixels.data, pixels.step, pixels.cols, pixels.rows, window}, colors,
                              int(input.shape[3]), int(input.shape[2]), values.data());
        if (input.axes.isChannelsLast) putChannelsLast(values.first(length), colors.channels);
        values = values.subspan(length);
    }
    std::ranges::fill(values, 0.0F);
}

void fillInput(const InputSpec& input, std::span<const NetworkInputs> items, std::vector<float>& values) {
    values.resize(elementsIn(input.shape));
    if (input.picture)
        fillPictures(input, *input.picture, items, values);
    else if (input.constant.empty())
        values = std::get<Tensor>(items.front().at(input.name)).values();
    else
        for (size_t i = 0; i < values.size(); ++i) values[i] = input.constant[i % input.constant.size()];
}

class CpuNetwork : public Network {
public:
    CpuNetwork(const NetworkSpec& spec, CpuPool& pool)
        : Network(spec), m_session(openSession(spec)), m_pool(pool) {}

private:
    void runBatches(std::span<const NetworkInputs> items, const Reader& read,
                    const std::stop_token& stop) const override {
        const size_t slots = spec().fileBatch();
        const auto runBatch = [&](size_t index) {
            const size_t first = index * slots;
            HostBatch batch{int(slots)};
            batch.items = int(std::min(slots, items.size() - first));
            const std::vector<Ort::Value> owners = compute(items.subspan(first, batch.items), batch, stop);
            for (const OutputTensor& output : batch.outputs)
                if (output.shape.empty() || output.shape[0] != int64_t(slots)) failNotBatched();
            read(batch, first);
            if (!batch.rejected.empty()) failNotFinite(batch.rejected.begin()->second);
        };
        m_pool.forEach((items.size() + slots - 1) / slots, runBatch, stop);
    }

    /// Sets the batch's outputs, and returns what owns them.
    std::vector<Ort::Value> compute(std::span<const NetworkInputs> items, HostBatch& batch,
                                    const std::stop_token& stop) const try {
        // Kept, because fresh pages for every picture would cost more than filling them.
        thread_local std::vector<std::vector<float>> buffers;
        buffers.resize(std::max(buffers.size(), spec().inputs.size()));
        std::vector<Ort::Value> inputs;
        std::vector<const char*> given, wanted;
        for (const InputSpec& input : spec().inputs) {
            std::vector<float>& values = buffers[inputs.size()];
            fillInput(input, items, values);
            inputs.push_back(toInput(input, values));
            given.push_back(input.name.c_str());
        }
        for (const std::string& name : spec().outputs) wanted.push_back(name.c_str());

        Ort::RunOptions options;
        const std::stop_callback interrupt(stop, [&] { options.SetTerminate(); });
        std::vector<Ort::Value> outputs =
            m_session.Run(options, given.data(), inputs.data(), given.size(), wanted.data(), wanted.size());
        for (Ort::Value& output : outputs) batch.outputs.push_back(viewOf(output, spec().lacksBatchAxis));
        return outputs;
    } catch (const Ort::Exception& error) {
        if (stop.stop_requested()) throw Stopped();
        throwIfOutOfMemory(spec(), error.what());
        throw StepError(fmt::format(
            "ONNX Runtime cannot run model '{}'. Check its \"input_size\", or export it again. ({})",
            spec().id, error.what()));
    }

    [[noreturn]] void failNotFinite(std::string_view part) const {
        throw StepError(
            fmt::format("Model '{}' gave NaN or infinity in its {} for this image. Its weights may be "
                        "damaged, or its pre-processing settings wrong. `framemill models check` names the "
                        "first layer at fault.",
                        spec().id, part));
    }

    [[noreturn]] void failNotBatched() const {
        throw UnsupportedModel(fmt::format(
            "The outputs of model '{}' do not start with the batch dimension. Export it again without "
            "post-processing.",
            spec().id));
    }

    /// Its Run() is thread-safe.
    mutable Ort::Session m_session;
    CpuPool& m_pool;
};

}  // namespace

std::unique_ptr<Network> loadCpuNetwork(const NetworkSpec& spec, CpuPool& pool) {
    return std::make_unique<CpuNetwork>(spec, pool);
}

}  // namespace framemill::models
