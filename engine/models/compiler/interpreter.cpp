#include "engine/models/compiler/interpreter.h"

#include <algorithm>
#include <numeric>
#include <thread>

#include "kernels/network/row_operations.h"

namespace framemill::network {
namespace {

float asFactor(float value, const TwinOptions& options) {
    return options.roundsFactors ? static_cast<float>(static_cast<Half>(value)) : value;
}

class ConvolutionTwin {
public:
    ConvolutionTwin(const Operation& operation, const Operands& operands, int image,
                    const TwinOptions& options)
        : m_convolution(std::get<Convolution>(operation.parameters)),
          m_operands(operands),
          m_image(image),
          m_bias(operation.bias),
          m_weights(operation.weights.size()) {
        const size_t depth = m_weights.size() / m_bias.size();
        for (size_t i = 0; i < m_weights.size(); ++i)
            m_weights[i % depth * m_bias.size() + i / depth] = asFactor(operation.weights[i], options);
        readSources();
    }

    void run(int threads) const {
        const int width = m_operands.output.width(), pixels = m_operands.output.height() * width;
        const auto runShare = [&](int64_t share) {
            for (auto pixel = int(pixels * share / threads); pixel < pixels * (share + 1) / threads; ++pixel)
                finish(accumulate(pixel / width, pixel % width), pixel / width, pixel % width);
        };
        std::vector<std::jthread> helpers;
        for (int share = 1; share < threads; ++share) helpers.emplace_back(runShare, share);
        runShare(0);
    }

private:
    void readSources() {
        const Tensor& first = m_operands.inputs[0];
        for (int y = 0; y < first.height(); ++y) {
            for (int x = 0; x < first.width(); ++x) {
                for (int source = 0; source < m_convolution.sourceCount(m_operands); ++source) {
                    const Tensor& map = m_operands.inputs[source];
                    for (int channel = 0; channel < map.channels(); ++channel)
                        m_pixels.push_back(map.load(m_image, map.offset(channel, y, x)));
                }
            }
        }
        m_channels = std::ssize(m_pixels) / first.height() / first.width();
    }

    std::vector<float> accumulate(int y, int x) const {
        std::vector<float> sums = m_bias;
        const Window& window = m_convolution.window;
        const Tensor& first = m_operands.inputs[0];
        for (int tap = 0; tap < window.taps(); ++tap) {
            const int row = window.y.source(y, tap / window.x.size);
            const int column = window.x.source(x, tap % window.x.size);
            if (!first.contains(row, column)) continue;
            const float* pixel = m_pixels.data() + (row * first.width() + column) * m_channels;
            const float* weight = m_weights.data() + tap * std::ssize(m_weights) / window.taps();
            if (m_convolution.depthwise) {
                for (float& sum : sums) sum += *pixel++ * *weight++;
                continue;
            }
            for (const float value : std::span(pixel, pixel + m_channels))
                for (float& sum : sums) sum += value * *weight++;
        }
        return sums;
    }

    void finish(const std::vector<float>& sums, int y, int x) const {
        const Tensor& map = m_operands.inputs[m_operands.inputCount - 1];
        const int shift = m_convolution.residualShift;
        int channel = 0;
        const auto residual = [&](Residual when) {
            return m_convolution.residual == when
                       ? map.load(m_image, map.offset(channel, y >> shift, x >> shift))
                       : 0.F;
        };
        for (const float sum : sums) {
            const float result = apply(m_convolution.activation, sum + residual(Residual::BeforeActivation)) +
                                 residual(Residual::AfterActivation);
            m_operands.output.store(m_image, m_operands.output.offset(channel, y, x), result);
            ++channel;
        }
    }

    const Convolution& m_convolution;
    const Operands& m_operands;
    int m_image;
    const std::vector<float>& m_bias;
    std::vector<float> m_weights;  ///< [y][x][input channel][output channel]
    std::vector<float> m_pixels;   ///< [y][x][input channel]
    int64_t m_channels = 0;
};

struct Twins {
    const Operation& operation;
    const Operands& operands;
    int image;
    TwinOptions options;

    template <class Parameters>
    void operator()(const Parameters& parameters) const {
        const int count = operands.output.count();
        for (int index = 0; index < count; ++index) computeElement(parameters, operands, image, index);
    }

    void operator()(const Convolution& /*convolution*/) const {
        ConvolutionTwin(operation, operands, image, options).run(options.threads);
    }

    void operator()(const RowWise& rowWise) const {
        for (int row = 0; row < rowCount(operands); ++row)
            Row(operands, image, row, TeamOfOne{}).compute(rowWise);
    }

    void operator()(const TopK& /*topK*/) const {
        const Tensor& input = operands.inputs[0];
        const int axis = input.rank - 1;
        std::vector<int> order(static_cast<size_t>(input.shape[axis]));
        for (int row = 0; row < rowCount(operands); ++row) {
            const Offsets start = locate(operands, axis, row);
            std::iota(order.begin(), order.end(), 0);
            std::ranges::stable_sort(order, std::greater{}, [&](int index) {
                const float value = input.load(image, start.first + index * input.strides[axis]);
                return std::isnan(value) ? std::pair(true, 0.F) : std::pair(false, value);
            });
            for (int place = 0; place < operands.output.shape[axis]; ++place) {
                operands.output.store(image, start.output + place * operands.output.strides[axis],
                                      order[static_cast<size_t>(place)]);
            }
        }
    }

    void operator()(const Attention& attention) const {
        const Tensor& output = operands.output;
        const std::vector<float> queries = readElements<float>(operands.inputs[0], image);
        const std::vector<float> keys = readElements<float>(operands.inputs[1], image);
        const std::vector<float> values = readElements<float>(operands.inputs[2], image);
        const int rows = output.shape[output.rank - 2];
        const int columns = output.shape[output.rank - 1];
        const int keyCount = operands.inputs[1].shape[output.rank - 2];
        const int depth = operands.inputs[1].shape[output.rank - 1];
        std::vector<float> logits(keyCount);
        for (int row = 0; row < output.count() / columns; ++row) {
            const int firstKey = row / rows * keyCount;
            const auto query = queries.begin() + row * depth;
            for (int key = 0; key < keyCount; ++key)
                logits[key] =
                    attention.scale *
                    std::inner_product(query, query + depth, keys.begin() + (firstKey + key) * depth, 0.F);
            const float top = std::ranges::max(logits);
            std::vector<float> sums(columns);
            float total = 0;
            for (int key = 0; key < keyCount; ++key) {
                const float weight = std::exp(logits[key] - top);
                total += weight;
                for (int column = 0; column < columns; ++column)
                    sums[column] += weight * values[(firstKey + key) * columns + column];
            }
            for (int column = 0; column < columns; ++column)
                output.store(image, locate(operands, output.rank, row * columns + column).output,
                             sums[column] / total);
        }
    }

    void operator()(const MatrixProduct& product) const {
        const Tensor& output = operands.output;
        const int rank = output.rank;
        const auto matrices = [&](const Tensor& tensor) {
            std::vector<float> elements = readElements<float>(tensor, image);
            for (float& element : elements) element = asFactor(element, options);
            return elements;
        };
        const std::vector<float> left = matrices(operands.inputs[0]);
        const std::vector<float> right = matrices(operands.inputs[1]);
        const int64_t rows = output.shape[rank - 2];
        const int64_t columns = output.shape[rank - 1];
        const int64_t depth = operands.inputs[0].shape[rank - 1];
        for (int index = 0; index < output.count(); ++index) {
            const float* row = left.data() + index / columns * depth;
            const float* column = right.data() + index / columns / rows * depth * columns + index % columns;
            float sum = 0;
            for (int64_t k = 0; k < depth; ++k) sum += row[k] * column[k * columns];
            output.store(image, locate(operands, rank, index).output, sum * product.scale);
        }
    }
};

}  // namespace

void execute(const Operation& operation, const Operands& operands, int image, const TwinOptions& options) {
    std::visit(Twins{operation, operands, image, options}, operation.parameters);
}

void writeElements(const Tensor& tensor, std::span<const float> elements) {
    require(std::ssize(elements) == tensor.count(), "an input has not the plan's size");
    const Operands operands{.output = tensor};
    int index = 0;
    for (const float value : elements) tensor.store(0, locate(operands, tensor.rank, index++).output, value);
}

std::vector<std::vector<float>> interpret(const Plan& plan, const std::vector<std::vector<float>>& inputs) {
    // All ones is NaN, so that reading what was never written shows.
    std::vector<std::byte> arena(static_cast<size_t>(plan.arenaBytes), std::byte{0xFF});
    std::vector<std::byte> constants = plan.packConstants();
    const Memory memory{arena.data(), 1, constants.data()};

    for (size_t index = 0; index < plan.inputs.size(); ++index) {
        const Tensor input = plan.bind(plan.inputs[index].view, memory);
        std::fill_n(input.data, input.imageBytes, std::byte{0});
        writeElements(input, inputs.at(index));
    }

    for (const Operation& operation : plan.operations) execute(operation, plan.bind(operation, memory), 0);
    std::vector<std::vector<float>> outputs;
    outputs.reserve(plan.outputs.size());
    for (const PlanPort& output : plan.outputs)
        outputs.push_back(readElements<float>(plan.bind(output.view, memory), 0));
    return outputs;
}

}  // namespace framemill::network
