#include <QTemporaryDir>
#include <future>

#include "engine/cuda/layer_stepper.h"
#include "engine/cuda/network_runner.h"
#include "engine/models/compiler/interpreter.h"
#include "tests/models/hard_logits.h"
#include "tests/models/picture_plan.h"
#include "tests/models/reference.h"
#include "tests/models/sample_networks.h"
#include "tests/support/gpu.h"

using namespace framemill;
using namespace framemill::cuda;
using namespace framemill::network;

namespace {

using Outputs = std::vector<std::vector<float>>;

std::vector<Half> makePixels(const models::SampleNetwork& sample, unsigned seed) {
    return models::toInputPixels(models::makePicture(sample.shape(), seed, sample.white));
}

void upload(const std::vector<Half>& pixels, void* input, int image, cudaStream_t stream) {
    checkCuda(cudaMemcpyAsync(static_cast<Half*>(input) + image * pixels.size(), pixels.data(),
                              pixels.size() * sizeof(Half), cudaMemcpyHostToDevice, stream));
}

Program load(const models::SampleNetwork& sample) {
    return Program(models::compileForPictures(sample.path, sample.width, sample.height));
}

void* inputOf(const NetworkRunner& runner) {
    return runner.bind(runner.plan().inputs[0]).data;
}

Outputs download(const NetworkRunner& runner, int image, const Stream& stream) {
    Outputs outputs;
    for (const PlanPort& port : runner.plan().outputs) {
        Tensor output = runner.bind(port);
        std::vector<std::byte> bytes(output.imageBytes - port.view.offset * byteSize(output.type));
        checkCuda(cudaMemcpyAsync(bytes.data(), output.elements<std::byte>(image), bytes.size(),
                                  cudaMemcpyDeviceToHost, stream));
        stream.wait();
        output.data = bytes.data();
        outputs.push_back(readElements<float>(output, 0));
    }
    return outputs;
}

Outputs runAlone(const Program& network, const std::vector<Half>& pixels) {
    const Stream stream;
    NetworkRunner runner(network, 1, stream);
    upload(pixels, inputOf(runner), 0, stream);
    runner.run(1);
    return download(runner, 0, stream);
}

std::unique_ptr<ConvolutionKernel> makeWithoutHopper(const ConvolutionProblem& problem, cudaStream_t stream) {
    return (problem.convolution.depthwise ? makeDepthwiseConvolution : makePortableConvolution)(problem,
                                                                                                stream);
}

}  // namespace

class NetworkTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_scratch;
    std::vector<models::SampleNetwork> m_samples;

    void addEveryNetwork() const {
        QTest::addColumn<models::SampleNetwork>("sample");
        for (const auto& samples : {m_samples, models::fixtureNetworks(testData("conformance/models")),
                                    models::realNetworks(sharedData("models"))})
            for (const models::SampleNetwork& sample : samples) QTest::newRow(sample.name.c_str()) << sample;
    }

private slots:
    void initTestCase() {
        SKIP_WITHOUT_GPU();
        m_samples = models::writeSampleNetworks(m_scratch.path().toStdString());
    }

    void eachKernelMatchesItsTwin_data() {
        QTest::addColumn<models::SampleNetwork>("sample");
        QTest::addColumn<bool>("portable");
        for (const models::SampleNetwork& sample : m_samples) {
            QTest::addRow("%s", sample.name.c_str()) << sample << false;
            QTest::addRow("%s, portable", sample.name.c_str()) << sample << true;
        }
    }
    /// Kernel and twin start each operation from the same memory, in which all else is NaN at first.
    void eachKernelMatchesItsTwin() {
        QFETCH(models::SampleNetwork, sample);
        QFETCH(bool, portable);
        constexpr int images = 2;
        constexpr int capacity = images + 1;
        const Plan plan = models::compileForPictures(sample.path, sample.width, sample.height);
        const Program program(plan, portable ? makeWithoutHopper : makeConvolution);
        const Stream stream;
        const DeviceBuffer<std::byte> arena(std::vector(plan.arenaBytes * capacity, std::byte{0xFF}), stream);
        const Memory device = program.memory(arena.data(), capacity);
        for (int image = 0; image < images; ++image)
            upload(makePixels(sample, image), plan.bind(plan.inputs[0].view, device).data, image, stream);

        std::vector<std::byte> constants = plan.packConstants();
        const std::vector<Launch> launches = program.prepareLaunches(device, images);
        for (size_t index = 0; index < launches.size(); ++index) {
            const Operation& operation = plan.operations[index];
            std::vector<std::byte> expected = arena.download();
            launches[index].enqueue(stream);
            std::vector<std::byte> actual = arena.download();
            const Operands twin = plan.bind(operation, {expected.data(), capacity, constants.data()});
            const Tensor made = plan.bind(operation.output, {actual.data(), capacity, constants.data()});
            for (int image = 0; image < images; ++image) {
                execute(operation, twin, image);
                const double error = models::differenceOf(readElements<float>(made, image),
                                                          readElements<float>(twin.output, image))
                                         .worst;
                // A step of FP16 is up to 1e-3; indices must be exact.
                const double tolerance = made.type == DataType::Float16   ? 3e-3
                                         : made.type == DataType::Float32 ? 2e-4
                                                                          : 0;
                QVERIFY2(error <= tolerance,
                         (describe(operation) + " is off by " + std::to_string(error)).c_str());
                execute(Operation{}, {.inputs = {made}, .inputCount = 1, .output = twin.output}, image);
            }
            QVERIFY2(std::memcmp(actual.data(), expected.data(), actual.size()) == 0,
                     (describe(operation) + " wrote outside its output").c_str());
        }
    }

    void agreesWithOnnxRuntime_data() { addEveryNetwork(); }
    void agreesWithOnnxRuntime() {
        QFETCH(models::SampleNetwork, sample);
        const Outputs outputs = runAlone(load(sample), makePixels(sample, 0));
        const double error = sample.errorOf(outputs, models::makePicture(sample.shape(), 0, sample.white));
        QCOMPARE_LE(error, sample.tolerance);
    }

    void givesTheSameBitsInAnyBatch_data() { addEveryNetwork(); }
    void givesTheSameBitsInAnyBatch() {
        QFETCH(models::SampleNetwork, sample);
        const Program network = load(sample);
        const std::array pictures{makePixels(sample, 1), makePixels(sample, 2)};
        const std::array alone{runAlone(network, pictures[0]), runAlone(network, pictures[1])};
        const Stream stream;
        NetworkRunner runner(network, 37, stream);
        const auto pictureAt = [](int image) { return image % 3 == 0 ? 0 : 1; };
        for (int image = 0; image < runner.capacity(); ++image)
            upload(pictures[pictureAt(image)], inputOf(runner), image, stream);
        for (const int count : {0, 2, 9, 37}) {
            runner.run(count);
            for (int image = count - 1; image >= 0; image -= 7)
                QVERIFY(download(runner, image, stream) == alone[pictureAt(image)]);
        }
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, runner.run(38));
    }

    void softmaxIsStable() {
        for (const auto& [length, tolerance] : models::softmaxTolerances)
            QCOMPARE_LE(models::worstSoftmaxError(length, stepThroughKernels,
                                                  m_scratch.filePath("softmax.onnx").toStdString()),
                        tolerance);
    }

    void threadsShareANetwork() {
        const models::SampleNetwork& sample = m_samples.front();
        const Program network = load(sample);
        const std::vector<Half> pixels = makePixels(sample, 0);
        std::vector<std::future<Outputs>> results(8);
        for (std::future<Outputs>& result : results) {
            result = std::async(std::launch::async, [&] {
                checkCuda(cudaDeviceSynchronize());  // would spoil another thread's stream capture
                return runAlone(network, pixels);
            });
        }
        const Outputs expected = runAlone(network, pixels);
        for (std::future<Outputs>& result : results) QVERIFY(result.get() == expected);
    }
};

FRAMEMILL_TEST(NetworkTest)
#include "network_test.moc"
