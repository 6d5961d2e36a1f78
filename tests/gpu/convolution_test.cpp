#include <cmath>
#include <cstring>

#include "engine/models/compiler/interpreter.h"
#include "kernels/device_buffer.h"
#include "kernels/device_probe.h"
#include "kernels/network/portable_convolution.h"
#include "kernels/stream.h"
#include "tests/support/gpu.h"
#include "tests/support/seeds.h"

namespace framemill::network {
namespace {

/// A convolution of small whole numbers, whose sums are exact in any order. Its maps have gaps between
/// pixels, rows and images, and all that is no input is NaN.
class RandomConvolution {
public:
    explicit RandomConvolution(Dice& dice) : m_dice(dice) {
        // Some have more tiles than the GPU has room for blocks, with few channels to spare the twin.
        const bool isLarge = dice.between(0, 7) == 0;
        const bool isPointwise = dice.between(0, 2) == 0;
        const int longestSide = isLarge ? 200 : 24;
        const int mostChannels = isLarge ? 12 : isPointwise ? 300 : 100;
        m_images = dice.between(1, isLarge ? 16 : 5);
        const Axis y = pickAxis(longestSide, isPointwise);
        const Axis x = pickAxis(longestSide, isPointwise);
        Convolution convolution{{y.slide, x.slide}, {}};

        size_t depth = 0;
        for (int sources = dice.between(1, 2); sources > 0; --sources)
            depth += addInput(dice.between(1, mostChannels), y.input, x.input).channels();
        const int channels =
            dice.toss() ? dice.between(1, mostChannels) : channelGroup * dice.between(1, mostChannels / 4);
        if (channels % channelGroup == 0 && dice.toss()) {
            convolution.residual = Residual::AfterActivation;
            convolution.residualShift = dice.between(0, 1);
            addInput(channels, y.output, x.output);
        }
        m_operands.output = addMap(channels, y.output, x.output);
        m_operation.parameters = convolution;
        pickWeights(channels, depth * convolution.window.taps());
    }

    ConvolutionProblem problem() const {
        return {std::get<Convolution>(m_operation.parameters), m_operands, m_operation.weights,
                m_operation.bias};
    }

    /// All of the memory afterwards.
    std::vector<uint16_t> run(const ConvolutionKernel& kernel, Direction direction,
                              cudaStream_t stream) const {
        const DeviceBuffer<uint16_t> memory(m_memory, stream);
        kernel.prepareLaunch(placedIn(memory.data()), m_images, direction).enqueue(stream);
        return memory.download();
    }

    std::vector<uint16_t> runTwin() const {
        std::vector<uint16_t> memory = m_memory;
        for (int image = 0; image < m_images; ++image)
            execute(m_operation, placedIn(memory.data()), image, {.threads = 8});
        return memory;
    }

private:
    struct Axis {
        Slide slide;
        int input;
        int output;
    };

    Axis pickAxis(int longest, bool isPointwise) {
        const int extent = m_dice.between(1, longest);
        if (isPointwise) return {{}, extent, extent};
        const Slide slide{.size = m_dice.between(1, 4),
                          .stride = m_dice.toss() ? 1 : m_dice.between(2, 3),
                          .dilation = m_dice.between(0, 2) > 0 ? 1 : m_dice.between(2, 12),
                          .padding = m_dice.between(0, 3)};
        const int reach = (slide.size - 1) * slide.dilation + 1;
        const int input = std::max(extent, reach);
        return {slide, input, (slide.padding + input + m_dice.between(0, 3) - reach) / slide.stride + 1};
    }

    int pickGap() { return m_dice.between(0, 4) == 0 ? channelGroup : 0; }

    Tensor addMap(int channels, int height, int width) {
        constexpr uint16_t nan = 0xFFFF;
        const int pixel = ceilDiv(channels, channelGroup) * channelGroup + pickGap();
        const int row = width * pixel + pickGap();
        const int64_t image = height * row + pickGap();
        m_starts.push_back(m_memory.size());
        m_memory.resize(m_memory.size() + m_images * image, nan);
        return {nullptr, 2 * image, DataType::Float16, 4, {1, channels, height, width}, {0, 1, row, pixel}};
    }

    Tensor addInput(int channels, int height, int width) {
        Tensor map = m_operands.inputs[m_operands.inputCount++] = addMap(channels, height, width);
        map.data = reinterpret_cast<std::byte*>(m_memory.data() + m_starts.back());
        std::vector<float> values(map.count());
        for (int image = 0; image < m_images; ++image, map.data += map.imageBytes) {
            for (float& value : values) value = static_cast<float>(m_dice.between(-3, 3));
            writeElements(map, values);
        }
        return map;
    }

    /// Some have runs of zeros, for the kernels to skip, and a few are nothing else.
    void pickWeights(size_t channels, size_t rowLength) {
        const size_t zeros = m_dice.between(0, 3) == 0 ? m_dice.between(16, 64) : 0;
        for (size_t i = 0; i < channels * rowLength; ++i)
            m_operation.weights.push_back(i % rowLength % 64 < zeros ? 0 : float(m_dice.between(-2, 2)));
        // None is whole, so that no sum is zero, which has two signs.
        for (size_t i = 0; i < channels; ++i) m_operation.bias.push_back(float(m_dice.between(-9, 9)) + 0.5F);
    }

    Operands placedIn(uint16_t* memory) const {
        Operands placed = m_operands;
        for (int i = 0; i < placed.inputCount; ++i)
            placed.inputs[i].data = reinterpret_cast<std::byte*>(memory + m_starts[i]);
        placed.output.data = reinterpret_cast<std::byte*>(memory + m_starts.back());
        return placed;
    }

    Dice& m_dice;
    int m_images = 0;
    Operation m_operation;
    Operands m_operands;  ///< Without addresses.
    std::vector<uint16_t> m_memory;
    std::vector<size_t> m_starts;
};

}  // namespace

class ConvolutionTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { qputenv("FRAMEMILL_GPU_PATHS", m_paths); }

    void anyShapeGivesItsTwinsBits() {
        SKIP_WITHOUT_GPU();
        const Stream stream;
        forEachSeed(150, [&](Dice& dice) {
            const RandomConvolution convolution(dice);
            const std::vector<uint16_t> expected = convolution.runTwin();
            const Direction direction = dice.toss() ? Direction::Forwards : Direction::Backwards;
            QVERIFY(convolution.run(*makePortableConvolution(convolution.problem(), stream), direction,
                                    stream) == expected);
            if (const auto hopper = makeHopperConvolution(convolution.problem(), stream))
                QVERIFY(convolution.run(*hopper, direction, stream) == expected);
        });
    }

    void anyShapeFitsASmallCard() {
        forEachSeed(30, [](Dice& dice) {
            const RandomConvolution convolution(dice);
            for (const SharedMemory card : {SharedMemory{64 << 10, 0}, SharedMemory{100 << 10, 1 << 10}}) {
                const portable::Design design = portable::chooseDesign(convolution.problem(), card);
                QCOMPARE_GT(design.blocksPerMultiprocessor, 0);
                QCOMPARE_LE(design.blocksPerMultiprocessor * (design.sharedBytes + card.reservedPerBlock),
                            card.bytes);
            }
        });
    }

    void desktopPathsAreAGeForces() {
        SKIP_WITHOUT_GPU();
        qputenv("FRAMEMILL_GPU_PATHS", "desktop");
        QCOMPARE_LE(sharedMemory().forEachOf(1), 99 << 10);
        const Stream stream;
        forEachSeed(10, [&](Dice& dice) {
            QVERIFY(makeHopperConvolution(RandomConvolution(dice).problem(), stream) == nullptr);
        });
    }

    void unknownPathsAreRefused() {
        qputenv("FRAMEMILL_GPU_PATHS", "laptop");
        VERIFY_CONTAINS(messageOf<Refusal>(takesDesktopPaths), "FRAMEMILL_GPU_PATHS is \"laptop\"");
    }

private:
    QByteArray m_paths = qgetenv("FRAMEMILL_GPU_PATHS");
};

FRAMEMILL_TEST(ConvolutionTest)

}  // namespace framemill::network

#include "convolution_test.moc"
